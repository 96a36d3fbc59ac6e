import { setMaxListeners } from 'node:events';
import { type Listing, listingsOf } from '../../db/runs/listings.ts';
import type { Hit } from '../../scrapers/contract.ts';
import { Lane } from '../access/lane.ts';
import type { SourceSettings } from '../access/settings.ts';
import { homePath } from '../home-folder.ts';
import type { RunContext } from '../run/context.ts';
import { updateIndex } from '../search/index/update-index.ts';
import { BlankFields } from './blank-fields.ts';
import { Details } from './details/details.ts';
import { Exports } from './details/exports.ts';
import { coveredRows } from './details/tasks.ts';
import { FallBack } from './fall-back.ts';
import { Lister } from './listing/lister.ts';
import { siftRows } from './listing/sift-rows.ts';
import type { CrawlRun } from './plan/prepare.ts';
import type { StoredRequest } from './plan/request.ts';
import { byQuery, isAsAsked, runReport } from './run-report.ts';
import { SeenFilter } from './seen-filter.ts';
import { type Rival, SourceWorker } from './source-worker.ts';

const PROGRESS_MS = 250;
/** No page loads faster than this, whatever the interval. */
const LEAST_REQUEST_MS = 100;

/** What one source works with. It lasts from one search to the next. */
export interface SourceContext extends CrawlRun {
  lane: Lane;
  blanks: BlankFields;
  seen: SeenFilter;
  details: Details;
  /** Where its site has an export. */
  exports?: Exports;
  limit: number;
  /** Asked once of each row that passes the query. One that it turns down counts as filtered out. */
  wants?(source: string, hit: Hit, key: string): boolean;
}

/** Each source's requests a second. */
export const ratesOf = (settings: SourceSettings[]): Map<string, number> =>
  new Map(settings.map(({ source, pace }) => [source.name, 1000 / Math.max(pace.intervalMs, LEAST_REQUEST_MS)]));

/** A run's sources at work in this process, for one round of searches or for many. */
export interface Engine {
  sources: SourceContext[];
  /** Runs them all at once. It throws what is no fault of a site, such as a full disk, which stops every one. */
  work(workers: SourceWorker[], rivals: Rival[], options?: { keepsLane: boolean }): Promise<void>;
  close(): Promise<void>;
}

interface EngineOptions extends Pick<SourceContext, 'limit' | 'details'> {
  /** Whether the user chose a source, so that a login wall is worth a window. */
  isNamed(source: string): boolean;
  /** Whether to use the sites' exports. Without it, they are not even offered. */
  fast?: boolean;
}

/** Takes up a run's details where it left them. */
export async function openEngine(
  run: CrawlRun,
  settings: SourceSettings[],
  { limit, isNamed, details, fast }: EngineOptions,
): Promise<Engine> {
  details.acceptsExports = fast === true;
  await details.load(run.db, (name) => settings.some(({ source }) => source.name === name && source.linksExpire));
  const seen = await SeenFilter.open(run.db, run.leaveNoTrace ? undefined : homePath('bloom'));
  const failure = new AbortController();
  const context = { ...run, seen, details, limit, signal: AbortSignal.any([run.signal, failure.signal]) };
  setMaxListeners(0, context.signal);
  return {
    sources: settings.map((one) => ({
      ...context,
      lane: new Lane(context, one, isNamed(one.source.name), new FallBack(context, one).controller),
      blanks: new BlankFields(),
      exports: fast === undefined ? undefined : one.source.export && new Exports(one.source.export, fast),
    })),
    async work(workers, rivals, options) {
      await Promise.all(
        workers.map((worker) => worker.run(rivals, options).catch((error: unknown) => failure.abort(error))),
      );
      failure.signal.throwIfAborted();
    },
    async close() {
      await details.close(run.db);
      // It is rebuilt when it is missing, so it must not fail a run whose work is stored.
      await seen.save().catch(() => {});
    },
  };
}

/** The listings of one query share a limit. */
export async function workerFor(
  context: SourceContext,
  queries: Listing[][],
  fetchedBefore = 0,
): Promise<SourceWorker> {
  const listers = queries.flatMap((same) => {
    // In a recording of format 1, each search has the whole limit.
    const queryRows = context.recording?.replay?.isFormat1 ? undefined : new Set<string>();
    return same.map((listing) => new Lister(context, listing, queryRows));
  });
  for (const lister of listers) await lister.load();
  return new SourceWorker(context, listers, fetchedBefore);
}

/** Gives a function that tells of each source's progress, where it has changed. */
function progressTeller({ emit }: RunContext, workers: SourceWorker[]): () => void {
  const told = new Map<string, string>();
  return () => {
    for (const { name: source, progress } of workers) {
      if (told.get(source) !== JSON.stringify(progress)) emit({ type: 'progress', source, progress });
      told.set(source, JSON.stringify(progress));
    }
  };
}

/** Works some of a crawl's sources in this process. `rivalsOf` is told of them, and gives those that details wait for. */
export async function workSources(
  run: CrawlRun,
  request: StoredRequest,
  settings: SourceSettings[],
  { details, rivalsOf }: { details: Details; rivalsOf(own: SourceWorker[]): Rival[] },
): Promise<void> {
  const { db, runId, signal } = run;
  const engine = await openEngine(run, settings, {
    details,
    limit: request.limit === 'all' ? Infinity : request.limit,
    fast: request.fast ?? false,
    isNamed: (name) => request.sources !== undefined || name in (request.verbatim ?? {}),
  });
  const [listings, before] = [await listingsOf(db, [runId]), await runReport(db, runId)];
  const workers: SourceWorker[] = [];
  for (const context of engine.sources) {
    const { name } = context.lane.source;
    const queries = byQuery(listings.filter(({ source }) => source === name));
    workers.push(await workerFor(context, queries, before.sources[name]?.details));
  }

  const tellProgress = progressTeller(run, workers);
  const ticker = setInterval(tellProgress, PROGRESS_MS);
  const rivals = rivalsOf(workers);
  try {
    await engine.work(workers, rivals);
    // A source may have finished before another's record left one of its rows in need of a detail.
    while (!signal.aborted && (await details.takeBackUncovered(db)))
      await engine.work(
        workers.filter(({ name }) => details.holds(name)),
        rivals,
      );
  } finally {
    clearInterval(ticker);
    tellProgress();
  }
  await engine.close();
}

/** Once every source has stopped. True if the run did all that was asked. */
export async function closeSources(
  { db, runId, recording }: RunContext,
  request: StoredRequest,
  settings: SourceSettings[],
): Promise<boolean> {
  const sources = settings.map(({ source }) => source);
  if (!recording?.replay?.isFormat1) await siftRows(db, runId, sources, request.observationsBefore);
  await updateIndex(db);
  const isDone = Object.values((await runReport(db, runId)).sources).every(({ state }) => isAsAsked(state));
  if (isDone) await coveredRows(runId).clear(db);
  return isDone;
}

/** Runs every source at once, each at its own pace. True if the run did all that was asked. */
export async function runSources(run: CrawlRun, request: StoredRequest, settings: SourceSettings[]): Promise<boolean> {
  const details = new Details(run.runId, ratesOf(settings), run.recording);
  await workSources(run, request, settings, { details, rivalsOf: (all) => all });
  return closeSources(run, request, settings);
}
