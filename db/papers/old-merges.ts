import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../src/paper/group-by.ts';
import { chunks } from '../chunks.ts';
import type { Database } from '../database.ts';
import { getFollowed, setFollowed } from '../labels/followers.ts';
import { Matching } from './matching.ts';
import { observationsBy } from './read.ts';

/** What is checked without being asked for: about a second's work. */
export const PAPERS_AT_A_GLANCE = 5000;
const PAPERS_A_BATCH = 500;

/** It is kept from an upgrade until the library is matched again. */
interface Check {
  /** The last merged paper that was checked, or null once all were. */
  checkedUpTo: number | null;
  paperIds: number[];
  isTold: boolean;
}

export interface OldMerges {
  /** The papers that earlier rules merged, and today's would part. */
  paperIds: number[];
  /** Every merged paper was checked. */
  isWhole: boolean;
}

const checkOf = async (db: Database): Promise<Check | undefined> => (await getFollowed<Check>(db, 'old-merges'))?.state;

async function mergedPapers(db: Database, after: number, limit: number): Promise<number[]> {
  const rows = await db.sql
    .selectFrom('observations')
    .select('paper_id')
    .distinct()
    .where('paper_id', '>', after)
    .whereRef('paper_id', '!=', 'id')
    .orderBy('paper_id')
    .limit(limit)
    .execute();
  return rows.map((row) => row.paper_id);
}

async function fallingApart(db: Database, paperIds: number[]): Promise<number[]> {
  const members = await observationsBy(db, 'paper_id', paperIds);
  const groups = await new Matching(db, members).regroup(
    members.map(({ id }) => id),
    { areLinksOld: true },
  );
  const pieces = groupBy(
    groups.flatMap((group) => [...new Set(group.map(({ paperId }) => paperId))]),
    (id) => id,
  );
  return paperIds.filter((id) => (pieces.get(id)?.length ?? 0) > 1);
}

/** Checks up to `limit` further merged papers. It changes no paper, and is one look-up in a library matched by today's rules. */
export async function oldMerges(database: Database, limit = Infinity): Promise<OldMerges> {
  const before = await checkOf(database);
  if (!before) return { paperIds: [], isWhole: true };
  const paperIds: number[] = [];
  // The user may have settled some since they were found.
  for (const some of chunks(before.paperIds, PAPERS_A_BATCH)) paperIds.push(...(await fallingApart(database, some)));
  let { checkedUpTo } = before;
  for (let left = limit; checkedUpTo !== null && left > 0; left -= PAPERS_A_BATCH) {
    const size = Math.min(left, PAPERS_A_BATCH);
    const some = await mergedPapers(database, checkedUpTo, size);
    paperIds.push(...(await fallingApart(database, some)));
    checkedUpTo = some.length < size ? null : (some.at(-1) as number);
  }
  // Whoever asks shows the answer.
  const state = { checkedUpTo, paperIds, isTold: true };
  if (!isDeepStrictEqual(before, state)) {
    await database.write(async (db) => {
      // Another command may have matched the library again meanwhile.
      if (await checkOf(db)) await setFollowed(db, 'old-merges', { revision: 0, state });
    });
  }
  return { paperIds, isWhole: checkedUpTo === null };
}

/** What a glance finds, the first time that it is asked for after an upgrade. */
export async function untoldOldMerges(db: Database): Promise<OldMerges | undefined> {
  return (await checkOf(db))?.isTold === false ? oldMerges(db, PAPERS_AT_A_GLANCE) : undefined;
}
