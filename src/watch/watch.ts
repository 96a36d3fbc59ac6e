import type { Database } from '../../db/database.ts';
import { createWatch, type StoredWatch } from '../../db/watches/watches.ts';
import { withRecipePaths } from '../crawl/plan/choose-sources.ts';
import { explainFor } from '../crawl/plan/explain.ts';
import { prepare } from '../crawl/plan/prepare.ts';
import { termsOf } from '../crawl/plan/read-terms.ts';
import type { CrawlRequest } from '../crawl/plan/request.ts';
import { InputError } from '../errors.ts';
import type { RunOptions } from '../run/context.ts';
import { say } from '../words/message.ts';
import { DEFAULT_SCHEDULE, readSchedule } from './schedule.ts';
import { readWebhook } from './webhook.ts';

export type WatchRequest = Omit<CrawlRequest, 'limit' | 'sort' | 'headed'>;
export type Watch = StoredWatch<WatchRequest>;

/** A watch has no limit. Where a source has no date order, its own is used. */
export const crawlOf = (request: WatchRequest): CrawlRequest => ({ ...request, limit: 'all', sort: 'date' });

export interface NewWatch extends Omit<WatchRequest, 'searches'> {
  /** In the library's query language. It may be empty where `verbatim` has a query for each source. */
  query: string;
  schedule?: string;
  webhook?: string;
}

/**
 * Saves a watch, and gives its id and what its user should know. Whatever a check would refuse is refused here.
 * @example await addWatch(db, { query: '数字人文', schedule: 'weekly' });
 */
export async function addWatch(
  db: Database,
  { query, schedule = DEFAULT_SCHEDULE, webhook, ...reach }: NewWatch,
  options: Pick<RunOptions, 'config' | 'sources'> = {},
): Promise<{ id: number; notes: string[] }> {
  const verbatim = Object.values(reach.verbatim ?? {});
  const searches = !query.trim() && verbatim.length > 0 ? [] : [termsOf(query)];
  const request = withRecipePaths({ ...reach, searches }, options.config ?? {});
  const notes = (await prepare(crawlOf(request), options)).flatMap(({ source }) => {
    if (source.yields === 'records')
      throw new InputError(say('watchNeedsPapers', { source: source.labels ?? source.label }));
    return explainFor(source, request).flatMap((explanation) => explanation.notes);
  });
  const id = await createWatch(db, {
    query: query.trim() || verbatim.join(' | '),
    request,
    schedule: readSchedule(schedule),
    webhook: webhook === undefined ? null : readWebhook(webhook),
  });
  return { id, notes: [...new Set(notes)] };
}
