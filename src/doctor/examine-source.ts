import type { Database } from '../../db/database.ts';
import { explainFor } from '../crawl/plan/explain.ts';
import { prepare } from '../crawl/plan/prepare.ts';
import type { CrawlRequest } from '../crawl/plan/request.ts';
import { InputError } from '../errors.ts';
import { type RunOptions, withContext } from '../run/context.ts';
import { SourceWalk, type Step, type WalkWatcher } from './source-walk.ts';

export interface Examination {
  source: string;
  ok: boolean;
  /** The selectors that the config overrides. */
  overridden: string[];
  steps: Step[];
}

/** Walks a request's one source. It stores no paper; the library is there for the source's pace and budget. */
export async function examineSource(
  db: Database,
  request: CrawlRequest,
  options: RunOptions & WalkWatcher,
): Promise<Examination> {
  const [settings, ...others] = await prepare(request, options);
  if (!settings || others.length > 0) throw new InputError('Name one source to examine.');
  const { source, loopback } = settings;
  const keywords = [source.canary ?? (source.language === 'zh' ? '研究' : 'research')];
  const isUnsaid = request.searches.length === 0 && !request.verbatim?.[source.name] && !source.needsNoQuery;
  const searches = isUnsaid ? [{ kind: 'keywords' as const, keywords, field: 'subject' as const }] : request.searches;
  const [first] = explainFor(source, { ...request, searches }, options.recording);
  if (!first) throw new InputError(`There is nothing to search ${source.name} for.`);
  const steps = await withContext(db, { ...options, loopbackOnly: loopback }, (context) =>
    new SourceWalk(context, settings, options).run(source.translate(first.search)),
  );
  const overridden = Object.keys(options.config?.sources?.[source.name]?.selectors ?? {});
  return { source: source.name, ok: steps.every(({ state }) => state !== 'failed'), overridden, steps };
}
