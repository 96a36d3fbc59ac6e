import { createHash } from 'node:crypto';
import type { Database } from '../../../db/database.ts';
import { recordsTakenBy, type TakenRecord } from '../../../db/runs/hits.ts';
import { type Listing, listingsOf } from '../../../db/runs/listings.ts';
import type { Run } from '../../../db/runs/runs.ts';
import type { StoredRequest } from '../../crawl/plan/request.ts';
import { groupBy } from '../../paper/group-by.ts';
import { say, word } from '../../words/message.ts';
import { type CrawledPart, crawledParts } from './crawled-parts.ts';
import type { ReportedSearch } from './report.ts';

export interface GatheredSearch {
  search: ReportedSearch;
  /** The `taken` records. */
  records: TakenRecord[];
}

interface Part extends CrawledPart {
  isImport: boolean;
  timeZone?: string;
  /** Further imports of the same file. */
  copies: Part[];
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

/** A file is known by its bytes, and by its records, which outlast saving it in another encoding or format. */
function fingerprintsOf({ listing, records }: Part): string[] {
  const ids = Float64Array.from(records, ({ observationId }) => observationId).sort();
  const byRecords = records.length > 0 && listing.source + createHash('sha1').update(ids).digest('hex');
  const { sha256 } = JSON.parse(listing.cursor ?? '{}');
  return [sha256 && listing.source + sha256, byRecords, sha256].filter(Boolean);
}

/** A file that holds records of several sources has a listing for each, and none is a copy of another. */
function areSiblings({ listing: a }: Part, { listing: b }: Part): boolean {
  return a.runId === b.runId && a.source !== b.source;
}

/** Of the imports of one file, the fullest stands for the others; among equals, the one that states its search, then the newest. */
function withoutCopies(parts: Part[]): Part[] {
  const stated = ({ listing }: Part): number => Number(listing.query !== null);
  const originals = new Map<string, Part>();
  return parts
    .toSorted((a, b) => b.records.length - a.records.length || stated(b) - stated(a) || b.listing.id - a.listing.id)
    .filter((part) => {
      const fingerprints = part.isImport ? fingerprintsOf(part) : [];
      const original = fingerprints
        .map((one) => originals.get(one))
        .find((other) => other && !areSiblings(other, part));
      for (const one of fingerprints) originals.set(one, original ?? part);
      original?.copies.push(part);
      return !original;
    })
    .sort((a, b) => a.listing.id - b.listing.id);
}

/** A copy adds only the papers that the original lacks, so that the report and an export have the same papers. */
function recordsOf({ records, copies }: Part): TakenRecord[] {
  const papers = new Set(records.map(({ paperId }) => paperId));
  const others = copies.flatMap((copy) => copy.records);
  return records.concat(others.filter(({ paperId }) => !papers.has(paperId) && papers.add(paperId)));
}

function searchKeyOf({ listing: { source, query, sent, field, runId }, isImport }: Part): string {
  return JSON.stringify(isImport ? ['import', source, query ?? runId] : ['crawl', source, query, sent, field]);
}

/** Each record as often as the run that had it most often: a file may hold one twice, and that is a duplicate. */
function pool(runs: Part[][]): TakenRecord[] {
  const most = new Map<number, number>();
  return runs.flatMap((parts) => {
    const times = new Map<number, number>();
    return parts.flatMap(recordsOf).filter(({ observationId }) => {
      const time = (times.get(observationId) ?? 0) + 1;
      times.set(observationId, time);
      return time > (most.get(observationId) ?? 0) && most.set(observationId, time);
    });
  });
}

function localDate(time: string | null, timeZone: string | undefined): string | null {
  // Sweden writes dates as ISO 8601 does.
  return time?.includes('T') ? new Date(time).toLocaleDateString('sv', { timeZone }) : time;
}

/** The listing that speaks for a crawled search: its last whole run, or failing that the last that searched. */
function crawlOutcome(listings: Listing[]): Listing {
  const whole = listings.findLast(({ state }) => state === 'complete');
  const searched = listings.findLast(({ state }) => state !== 'skipped');
  return whole ?? listings.findLast(({ listed }) => listed > 0) ?? searched ?? (listings[0] as Listing);
}

function importOutcome(parts: Part[], taken: number): Omit<Listing, 'state'> & Pick<ReportedSearch, 'state'> {
  const listings = parts.map(({ listing }) => listing);
  // Downloads that overlap may add up to the total and still lack records.
  const entries = pool(parts.map((part) => [part])).length;
  const total = listings.findLast((listing) => listing.total !== null)?.total ?? null;
  const searchedAt = listings.findLast((listing) => listing.searchedAt)?.searchedAt ?? null;
  const faulty = listings.find(({ state }) => state !== 'complete');
  const state = faulty?.state ?? (total === null ? 'unstated' : entries < total ? 'short' : 'complete');
  const listing = { ...(faulty ?? (listings[0] as Listing)), total, searchedAt, state } as const;
  if (state !== 'short' || entries >= taken) return listing;
  const reason = say('filesOverlap', { count: entries });
  return { ...listing, reason: word(reason), said: { ...listing.said, reason } };
}

function gather(parts: Part[]): GatheredSearch {
  const runs = [...groupBy(parts, ({ listing }) => listing.runId).values()];
  const records = pool(runs);
  const listings = parts.map(({ listing }) => listing);
  const everyPart = parts.flatMap((part) => [part, ...part.copies]);
  const isImport = parts.some((part) => part.isImport);
  // Rows that left no record cannot be told apart. A crawl meets the same ones again; another file has others.
  const lost = (kind: 'filtered' | 'unreadable'): number =>
    listings.reduce((count, listing) => (isImport ? count + listing[kind] : Math.max(count, listing[kind])), 0);
  const { runId, source, query, sent, field, sort, searchedAt, total, state, reason, said } = isImport
    ? importOutcome(parts, records.length)
    : crawlOutcome(listings);
  const missingDetails = new Set(parts.flatMap(({ undetailed }) => undetailed)).size;
  const notes = new Map(
    listings.flatMap((listing) => listing.said.notes.filter(Boolean).map((note) => [word(note), note])),
  );
  const search: ReportedSearch = {
    source,
    kind: isImport ? 'import' : 'crawl',
    runIds: [...new Set(everyPart.map(({ listing }) => listing.runId))].sort((a, b) => a - b),
    files: [...new Set(everyPart.flatMap(({ listing }) => listing.file ?? []))],
    query,
    sent,
    field,
    sort,
    date: localDate(searchedAt, parts.find(({ listing }) => listing.runId === runId)?.timeZone),
    total,
    taken: records.length,
    filtered: lost('filtered'),
    unreadable: lost('unreadable'),
    repeated: sum(everyPart.map((part) => part.records.length)) - records.length,
    missingDetails,
    unchecked: new Set(parts.flatMap(({ unchecked }) => unchecked)).size,
    inferred: new Set(parts.flatMap(({ inferred = [] }) => inferred)).size,
    state: state === 'complete' && missingDetails > 0 ? 'details' : state,
    reason,
    notes: [...notes.keys()],
    said: { ...said, notes: [...notes.values()] },
  };
  return { search, records };
}

/** The distinct searches of these runs, oldest first. A search that was run again, or a file imported again, is one. */
export async function gatherSearches(db: Database, runs: Run[]): Promise<GatheredSearch[]> {
  const parts: Part[] = [];
  for (const run of runs) {
    const { id, kind, options } = run;
    const { recordSources = [], timeZone } = (options as Partial<StoredRequest> | null) ?? {};
    const listings = (await listingsOf(db, [id])).filter(({ source }) => !recordSources.includes(source));
    if (kind === 'import') {
      for (const listing of listings) {
        const records = await recordsTakenBy(db, listing.id);
        parts.push({ listing, records, undetailed: [], unchecked: [], isImport: true, copies: [] });
      }
    } else
      for (const part of await crawledParts(db, run, listings))
        parts.push({ ...part, timeZone, isImport: false, copies: [] });
  }
  return [...groupBy(withoutCopies(parts), searchKeyOf).values()].map(gather);
}
