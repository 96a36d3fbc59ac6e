import { chunks } from '../../../db/chunks.ts';
import type { Database } from '../../../db/database.ts';
import { discardPapers } from '../../../db/papers/save.ts';
import { type ListedRow, listedRows, recordsAndPapersOf } from '../../../db/runs/crawled.ts';
import { filterOutHits, setUncheckedRows } from '../../../db/runs/hits.ts';
import { type Listing, listingsOf, updateListing } from '../../../db/runs/listings.ts';
import type { Source } from '../../../scrapers/contract.ts';
import { matchRecord } from '../../search/query/match-record.ts';
import { coveredRows, detailTasks } from '../details/tasks.ts';
import { Parts } from './parts.ts';

interface Judged extends Pick<ListedRow, 'key' | 'position'> {
  source: string;
  observationId: number;
  paperId: number;
  /** `undefined`: neither the source's record nor the merged paper says. */
  matches: boolean | undefined;
}

async function judged(db: Database, listing: Listing, source: Source): Promise<Judged[]> {
  const { filter } = new Parts(source, listing.cursor as string).plan;
  const rows: Judged[] = [];
  for (const some of chunks(await listedRows(db, listing.id))) {
    const ids = some.map(({ observationId }) => observationId);
    const known = await recordsAndPapersOf(db, filter.parts.length > 0 ? ids : []);
    for (const { key, position, observationId, paperId } of some) {
      const said = known.get(observationId);
      // A paper whose type is not known has the type `other`.
      const paper = said && { ...said.paper, type: said.paper.type === 'other' ? undefined : said.paper.type };
      const matches = !paper || (matchRecord(said.record, filter, source) ?? matchRecord(paper, filter, source));
      rows.push({ key, position, source: source.name, observationId, paperId, matches });
    }
  }
  return rows;
}

/**
 * Once the details are in, judges each kept row again on the conditions that its site was not asked for. One that
 * fails is filtered out as if its row had shown that, and one that still cannot be judged is noted as unchecked.
 */
export function siftRows(
  database: Database,
  runId: number,
  sources: Source[],
  lastObservationBefore: number,
): Promise<void> {
  return database.write(async (db) => {
    const all: Judged[][] = [];
    for (const listing of await listingsOf(db, [runId])) {
      const source = sources.find(({ name, yields }) => name === listing.source && yields !== 'records');
      const rows = source ? await judged(db, listing, source) : [];
      const failing = rows.filter(({ matches }) => matches === false);
      all.push(rows);
      if (failing.length === 0) continue;
      await filterOutHits(db, listing.id, failing);
      await updateListing(db, listing.id, { filtered: listing.filtered + failing.length });
    }
    const rowsThat = (verdict: Judged['matches']): Judged[] => all.flat().filter(({ matches }) => matches === verdict);
    const [passing, failing, open] = [rowsThat(true), rowsThat(false), rowsThat(undefined)];
    const kept = new Set([...passing, ...open].map(({ key }) => key));
    const gone = failing.flatMap(({ key }) => (kept.has(key) ? [] : key));
    for (const tasks of [detailTasks(runId), coveredRows(runId)]) await tasks.remove(db, gone);
    await discardPapers(
      db,
      failing.map(({ paperId }) => paperId),
      lastObservationBefore,
    );
    const confirmed = new Set(passing.map(({ paperId }) => paperId));
    await setUncheckedRows(
      db,
      runId,
      open.filter(({ paperId }) => !confirmed.has(paperId)),
    );
  });
}
