import type { Database } from '../../db/database.ts';
import { countRunItems, countRunPapers, listedItems, listedRows } from '../../db/runs/crawled.ts';
import { fillsOf } from '../../db/runs/fills.ts';
import { filteredRows, inferredRows, uncheckedRows } from '../../db/runs/hits.ts';
import { type Listing, listingsOf } from '../../db/runs/listings.ts';
import { getRun } from '../../db/runs/runs.ts';
import type { TaskCount } from '../../db/runs/tasks.ts';
import type { ListingState } from '../../db/schema/runs.ts';
import { DEFAULT_SOURCES } from '../../scrapers/facts.ts';
import { groupBy } from '../paper/group-by.ts';
import type { RunReport, SourceReport } from '../run/events.ts';
import { say, word } from '../words/message.ts';
import { detailTasks } from './details/tasks.ts';
import { fillRates } from './fill-rates.ts';
import type { StoredRequest } from './plan/request.ts';

export type RowCounts = Pick<Listing, 'total' | 'listed' | 'filtered'>;

/** A crawl's listings, with the searches that one query was split into at a source together. */
export const byQuery = (listings: Listing[]): Listing[][] => [
  ...groupBy(listings, ({ source, query }) => JSON.stringify([source, query])).values(),
];

/** The counts of one query's searches, with each row once. Rows that were not read may still be twice in the total. */
export async function distinctCounts(db: Database, listings: Listing[]): Promise<RowCounts> {
  if (listings.length === 1) return listings[0] as Listing;
  const [taken, dropped] = [new Set<string>(), new Set<string>()];
  let [read, stated] = [0, 0];
  for (const listing of listings) {
    read += listing.listed + listing.filtered;
    stated += listing.total ?? Number.NaN;
    if (listing.listed > 0)
      for (const rowsOf of [listedRows, listedItems])
        for (const { key } of await rowsOf(db, listing.id)) taken.add(key);
    if (listing.filtered > 0) for (const { key } of await filteredRows(db, listing.id)) dropped.add(key);
  }
  const filtered = [...dropped].filter((key) => !taken.has(key)).length;
  const repeats = read - taken.size - filtered;
  return { total: Number.isNaN(stated) ? null : stated - repeats, listed: taken.size, filtered };
}

/** The states in which a source did what was asked, the least notable first. */
const AS_ASKED: ListingState[] = ['complete', 'limit', 'skipped'];
export const isAsAsked = (state: ListingState): boolean => AS_ASKED.includes(state);

/** The listing that says most of how a source stands: the first that went wrong, else one that was cut or skipped. */
export function worstOf<Some extends Pick<Listing, 'state'>>(listings: Some[]): Some | undefined {
  const rank = ({ state }: Some): number => (isAsAsked(state) ? AS_ASKED.indexOf(state) : state === 'pending' ? 3 : 4);
  return listings.reduce<Some | undefined>(
    (worst, listing) => (!worst || rank(listing) > rank(worst) ? listing : worst),
    undefined,
  );
}

const STOPPED = say('runStopped');
const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

function sourceReport(
  listings: Listing[],
  counts: RowCounts[],
  tasks: TaskCount[],
  papers: number,
  isRunning: boolean,
): Omit<SourceReport, 'unchecked'> {
  const missing = tasks.filter(({ state }) => state !== 'done');
  const missingDetails = sum(missing.map(({ count }) => count));
  const failure = missing.find((tasks) => tasks.failure)?.failure;
  const worst = worstOf(listings) as Listing;
  let [state, reason] = [worst.state, worst.said.reason];
  if (isAsAsked(state) && missingDetails > 0) {
    state = failure?.state ?? 'pending';
    const cause = failure?.said ?? (isRunning ? undefined : STOPPED);
    reason = cause
      ? say(papers > 0 ? 'papersLackDetails' : 'itemsLackDetails', { count: missingDetails, cause })
      : null;
  }
  if (state === 'pending' && !isRunning) [state, reason] = ['interrupted', (missingDetails > 0 && reason) || STOPPED];
  const totals = counts.flatMap(({ total }) => total ?? []);
  return {
    state,
    reason: reason && word(reason),
    ...(reason && { said: reason }),
    total: totals.length > 0 ? sum(totals) : null,
    listed: sum(counts.map(({ listed }) => listed)),
    filtered: sum(counts.map(({ filtered }) => filtered)),
    details: sum(tasks.map(({ count }) => count)) - missingDetails,
    missingDetails,
    papers,
    ...(listings.length > counts.length && { searches: listings.length }),
    sort: listings[0]?.sort ?? null,
  };
}

const BEYOND_SIKU: ListingState[] = ['challenge', 'login', 'unknown-layout'];

/** What the user can search for by hand, at a site that stopped Siku. */
function queriesToPaste(source: string, state: ListingState, listings: Listing[]): Pick<SourceReport, 'toPaste'> {
  if (!DEFAULT_SOURCES.includes(source) || !BEYOND_SIKU.includes(state)) return {};
  const unfinished = listings.filter((listing) => !isAsAsked(listing.state));
  // With every list read, it was a paper's page that stopped it.
  return { toPaste: [...new Set((unfinished.length > 0 ? unfinished : listings).flatMap(({ sent }) => sent ?? []))] };
}

/** How a run stands, read from the library alone, so it is the same during the run, after it, and after a crash. */
export async function runReport(db: Database, runId: number): Promise<RunReport> {
  const { kind, state, options } = await getRun<Partial<StoredRequest> | null>(db, runId);
  const listings = await listingsOf(db, [runId]);
  const tasks = await detailTasks(runId).counts(db);
  const unchecked = await uncheckedRows(db, runId);
  const inferred = await inferredRows(db, runId);
  const before = options?.observationsBefore ?? Number.MAX_SAFE_INTEGER;
  const { papers, added, bySource } = await countRunPapers(db, runId, before);
  const fills = new Map(Object.entries(await fillsOf(db, runId)));
  const sources: RunReport['sources'] = {};
  for (const name of new Set(listings.map(({ source }) => source))) {
    const isOwn = ({ source }: { source: string }): boolean => source === name;
    const own = listings.filter(isOwn);
    const counts: RowCounts[] = [];
    for (const same of kind === 'crawl' ? byQuery(own) : own.map((one) => [one]))
      counts.push(await distinctCounts(db, same));
    const fill = fills.get(name);
    const standing = sourceReport(own, counts, tasks.filter(isOwn), bySource.get(name) ?? 0, state === 'running');
    sources[name] = {
      ...standing,
      ...(kind === 'crawl' && queriesToPaste(name, standing.state, own)),
      unchecked: unchecked.filter(isOwn).length,
      ...(fill && { fields: fillRates(fill) }),
      ...(inferred.some(isOwn) && { inferred: inferred.filter(isOwn).length }),
    };
  }
  const searched = Object.values(sources).filter((source) => source.state !== 'skipped');
  // Every file of an import bears the total that the user stated for them all.
  const isShort = (kind === 'import' ? [listings] : listings.map((listing) => [listing])).some(
    (same) => (same[0]?.total ?? 0) > sum(same.map(({ listed, filtered }) => listed + filtered)),
  );
  // A watch does not read again the rows that it has.
  const complete =
    // Only its last step shows that a crawl's rows have all been checked.
    (kind !== 'crawl' || state === 'done') &&
    searched.length > 0 &&
    (!isShort || kind === 'watch') &&
    searched.every((source) => source.state === 'complete');
  const records = await countRunItems(db, runId);
  const counts = { papers, added, ...(options?.recordSources?.[0] && { records }) };
  return { run: runId, kind, state, complete, ...counts, limit: options?.limit ?? 'all', sources };
}
