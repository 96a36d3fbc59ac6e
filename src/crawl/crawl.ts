import type { Database } from '../../db/database.ts';
import { countObservations } from '../../db/papers/store.ts';
import { createListing, type ListingChange } from '../../db/runs/listings.ts';
import { claimRun, createRun, getRun } from '../../db/runs/runs.ts';
import type { RunKind } from '../../db/schema/runs.ts';
import type { SourceSettings } from '../access/settings.ts';
import { InputError } from '../errors.ts';
import { groupBy } from '../paper/group-by.ts';
import type { RunOptions } from '../run/context.ts';
import type { RunReport } from '../run/events.ts';
import { withRun } from '../run/life-cycle.ts';
import { Parts } from './listing/parts.ts';
import { withRecipePaths } from './plan/choose-sources.ts';
import { type Explanation, explainFor } from './plan/explain.ts';
import { prepare } from './plan/prepare.ts';
import { type CrawlRequest, DEFAULT_LIMIT, type StoredRequest } from './plan/request.ts';
import { runReport } from './run-report.ts';
import { runSources } from './run-sources.ts';

/** A search that has yet to be run, as its run stores it. */
export function listingFor({
  source,
  query,
  text,
  where,
  field,
  sort,
  search,
}: Explanation): ListingChange & { source: string } {
  return { source, query, sent: text, field: `${field} (${where})`, sort, cursor: Parts.newCursor(search) };
}

async function carryOut(
  db: Database,
  runId: number,
  request: StoredRequest,
  settings: SourceSettings[],
  options: RunOptions,
): Promise<RunReport> {
  const loopbackOnly = settings.every(({ loopback, source }) => loopback || source.kind === 'api');
  await withRun(db, runId, { ...options, headed: request.headed, loopbackOnly }, (context) =>
    (options.shareSources ?? runSources)({ ...context, recheckOf: options.recheckOf }, request, settings),
  );
  return runReport(db, runId);
}

/**
 * Searches the sources, and stores each paper once. A source that fails makes the report partial; it does not throw.
 * @example await crawl(db, { searches: [{ kind: 'keywords', keywords: ['循环神经网络'], field: 'subject' }] });
 */
export async function crawl(
  database: Database,
  request: CrawlRequest,
  options: RunOptions & { kind?: RunKind } = {},
): Promise<RunReport> {
  const { config = {}, kind = 'crawl', onEvent } = options;
  const settings = await prepare(request, options);
  const explanations = settings.flatMap(({ source }) => explainFor(source, request, options.recording));
  const limit = request.limit ?? config.limit ?? DEFAULT_LIMIT;
  const stored = {
    ...withRecipePaths(request, config),
    limit,
    observationsBefore: await countObservations(database),
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    recordSources: settings.flatMap(({ source }) => (source.yields === 'records' ? source.name : [])),
    isReplay: options.recording?.replay && true,
  };
  const runId = await database.write(async (db) => {
    const id = await createRun(db, { kind, project: request.project, options: stored });
    for (const explanation of explanations) await createListing(db, id, listingFor(explanation));
    return id;
  });
  for (const [source, own] of groupBy(explanations, ({ source }) => source))
    for (const message of new Set(own.flatMap(({ notes }) => notes))) onEvent?.({ type: 'notice', source, message });
  return carryOut(database, runId, stored, settings, options);
}

/** How a source is reached may change on the way; what is searched for may not. */
export type ResumeChanges = Pick<CrawlRequest, 'baseUrls' | 'intervalSeconds' | 'headed'>;

/** Finishes a run that was stopped, with the options that it began with. */
export async function resume(
  db: Database,
  runId: number,
  options: RunOptions & { changes?: ResumeChanges } = {},
): Promise<RunReport> {
  const run = await getRun<StoredRequest>(db, runId);
  if (run.kind === 'watch') throw new InputError(`Run ${runId} is a watch's check; "siku watch run" checks again.`);
  if (!run.options?.searches)
    throw new InputError(`Run ${runId} is of kind "${run.kind}", which cannot be resumed here.`);
  if (run.options.isReplay) throw new InputError(`Run ${runId} replayed a recording; replay that again instead.`);
  const {
    baseUrls,
    intervalSeconds = run.options.intervalSeconds,
    headed = run.options.headed,
  } = options.changes ?? {};
  const request = { ...run.options, intervalSeconds, headed, baseUrls: { ...run.options.baseUrls, ...baseUrls } };
  const settings = await prepare(request, options);
  await claimRun(db, runId);
  return carryOut(db, runId, request, settings, options);
}
