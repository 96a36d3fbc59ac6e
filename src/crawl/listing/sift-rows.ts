import { chunks } from '../../../db/chunks.ts';
import type { Database } from '../../../db/database.ts';
import { discardPapers } from '../../../db/papers/save.ts';
import { type ListedRow, listedRows, recordsAndPapersOf } from '../../../db/runs/crawled.ts';
import { dropHits, type Listing, listingsOf, updateListing } from '../../../db/runs/listings.ts';
import { TaskList } from '../../../db/runs/tasks.ts';
import type { Source } from '../../../scrapers/contract.ts';
import type { Query } from '../../paper/query.ts';
import { matchRecord } from '../../search/query/match-record.ts';
import { coveredRows, detailTasks } from '../details/details.ts';
import { Parts } from './parts.ts';

/** A row that was filtered out is noted as a finished task, so that a resumed run counts it once. */
export const filteredRows = ({ runId, id }: Pick<Listing, 'runId' | 'id'>): TaskList<null> =>
  new TaskList(runId, `filtered-${id}`);

/** Rows that were kept though nothing shows that they meet the query, each with its observation's id. */
export const uncheckedRows = (runId: number): TaskList<number> => new TaskList(runId, 'unchecked');

interface Judged extends Pick<ListedRow, 'key' | 'position'> {
  source: string;
  observationId: number;
  paperId: number;
  /** `undefined`: neither the source's record nor the merged paper says. */
  matches: boolean | undefined;
}

async function judged(db: Database, listing: Listing, source: Source): Promise<Judged[]> {
  const { unexpressed } = source.translate(new Parts(source, listing.cursor as string).search);
  const filter: Query = { kind: 'and', parts: unexpressed };
  const rows: Judged[] = [];
  for (const some of chunks(await listedRows(db, listing.id))) {
    const ids = some.map(({ observationId }) => observationId);
    const known = await recordsAndPapersOf(db, unexpressed.length > 0 ? ids : []);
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

async function filterOut(db: Database, listing: Listing, rows: Judged[]): Promise<void> {
  await dropHits(
    db,
    listing.id,
    rows.map(({ position }) => position),
  );
  const tasks = rows.map(({ key, source, position }) => ({ key, source, priority: position, payload: null }));
  await filteredRows(listing).add(db, tasks, 'done');
  await updateListing(db, listing.id, { filtered: listing.filtered + rows.length });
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
      if (failing.length > 0) await filterOut(db, listing, failing);
      all.push(rows);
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
    const unchecked = open
      .filter(({ paperId }) => !confirmed.has(paperId))
      .map(({ key, source, observationId }) => ({ key, source, priority: 0, payload: observationId }));
    await uncheckedRows(runId).clear(db);
    await uncheckedRows(runId).add(db, unchecked, 'done');
  });
}
