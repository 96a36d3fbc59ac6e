import { setMaxListeners } from 'node:events';
import { listingsOf } from '../../db/runs/listings.ts';
import { Lane } from '../access/lane.ts';
import type { SourceSettings } from '../access/settings.ts';
import { homePath } from '../home-folder.ts';
import type { RunContext } from '../run/context.ts';
import { updateIndex } from '../search/index/update-index.ts';
import { coveredRows, Details } from './details/details.ts';
import type { CrawlContext } from './listing/intake.ts';
import { Lister } from './listing/lister.ts';
import { siftRows } from './listing/sift-rows.ts';
import type { StoredRequest } from './plan/request.ts';
import { byQuery, isAsAsked, runReport } from './run-report.ts';
import { SeenFilter } from './seen-filter.ts';
import { type Rival, SourceWorker } from './source-worker.ts';

const PROGRESS_MS = 250;
/** No page loads faster than this, whatever the interval. */
const LEAST_REQUEST_MS = 100;

async function workersFor(
  context: CrawlContext,
  request: StoredRequest,
  all: SourceSettings[],
): Promise<Map<string, SourceWorker>> {
  const listings = await listingsOf(context.db, [context.runId]);
  const before = await runReport(context.db, context.runId);
  const workers = new Map<string, SourceWorker>();
  for (const settings of all) {
    const { name } = settings.source;
    const lane = new Lane(context, settings, request.sources !== undefined || name in (request.verbatim ?? {}));
    const listers = byQuery(listings.filter(({ source }) => source === name)).flatMap((same) => {
      // In a recording of format 1, each search has the whole limit.
      const queryRows = context.recording?.replay?.isFormat1 ? undefined : new Set<string>();
      return same.map((listing) => new Lister(context, lane, listing, queryRows));
    });
    for (const lister of listers) await lister.load();
    workers.set(name, new SourceWorker(context, lane, listers, before.sources[name]?.details ?? 0));
  }
  return workers;
}

/** Gives a function that tells of each source's progress, where it has changed. */
function progressTeller({ emit }: RunContext, workers: Map<string, SourceWorker>): () => void {
  const told = new Map<string, string>();
  return () => {
    for (const [source, { progress }] of workers) {
      if (told.get(source) !== JSON.stringify(progress)) emit({ type: 'progress', source, progress });
      told.set(source, JSON.stringify(progress));
    }
  };
}

/** Each source's requests a second. */
export const ratesOf = (settings: SourceSettings[]): Map<string, number> =>
  new Map(settings.map(({ source, pace }) => [source.name, 1000 / Math.max(pace.intervalMs, LEAST_REQUEST_MS)]));

/** Takes up a run's details where it left them, and opens the Bloom filter. */
export async function openStores(run: RunContext, settings: SourceSettings[], details: Details): Promise<SeenFilter> {
  await details.load(run.db, (name) => settings.some(({ source }) => source.name === name && source.linksExpire));
  return SeenFilter.open(run.db, run.leaveNoTrace ? undefined : homePath('bloom'));
}

/** Works some of a run's sources in this process. `rivalsOf` is told of them, and gives those that details wait for. */
export async function workSources(
  run: RunContext,
  request: StoredRequest,
  settings: SourceSettings[],
  { details, rivalsOf }: { details: Details; rivalsOf(own: SourceWorker[]): Rival[] },
): Promise<void> {
  const { db } = run;
  const seen = await openStores(run, settings, details);
  // What is no fault of a site, such as a full disk, stops every source.
  const failure = new AbortController();
  const signal = AbortSignal.any([run.signal, failure.signal]);
  setMaxListeners(0, signal);
  const context = { ...run, signal, seen, details, limit: request.limit === 'all' ? Infinity : request.limit };
  const workers = await workersFor(context, request, settings);

  const tellProgress = progressTeller(run, workers);
  const ticker = setInterval(tellProgress, PROGRESS_MS);
  const all = [...workers.values()];
  const rivals = rivalsOf(all);
  const work = (some: SourceWorker[]): Promise<unknown> =>
    Promise.all(some.map((worker) => worker.run(rivals).catch((error: unknown) => failure.abort(error))));
  try {
    await work(all);
    // A source may have finished before another's record left one of its rows in need of a detail.
    while (!signal.aborted && (await details.takeBackUncovered(db)))
      await work([...workers].flatMap(([name, worker]) => (details.holds(name) ? worker : [])));
  } finally {
    clearInterval(ticker);
  }
  tellProgress();
  failure.signal.throwIfAborted();

  await details.close(db);
  // It is rebuilt when it is missing, so it must not fail a run whose work is stored.
  await seen.save().catch(() => {});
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
export async function runSources(
  run: RunContext,
  request: StoredRequest,
  settings: SourceSettings[],
): Promise<boolean> {
  const details = new Details(run.runId, ratesOf(settings), run.recording);
  await workSources(run, request, settings, { details, rivalsOf: (all) => all });
  return closeSources(run, request, settings);
}
