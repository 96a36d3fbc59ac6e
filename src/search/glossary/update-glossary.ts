import type { Database } from '../../../db/database.ts';
import { getFollowed, setFollowed } from '../../../db/labels/followers.ts';
import { type PairRow, replacePairs } from '../../../db/labels/glossary.ts';
import { changesSince, libraryRevision } from '../../../db/papers/read.ts';
import { pairsIn } from './pairs.ts';

const PAPERS_A_STEP = 2000;

export async function storedRevision(db: Database): Promise<number> {
  return (await getFollowed(db, 'glossary'))?.revision ?? 0;
}

/** The next papers that changed after a revision, each with the pairs that it now gives: none, if it was merged away. */
export async function pairsSince(
  db: Database,
  from: number,
): Promise<{ revision: number; papers: Map<number, PairRow[]> }> {
  const { revision, changed, removed } = await changesSince(db, from, PAPERS_A_STEP);
  const papers = new Map<number, PairRow[]>(removed.map((id) => [id, []]));
  for (const paper of changed) papers.set(paper.id, pairsIn(paper));
  return { revision, papers };
}

/** Stores the pairs of the papers that changed since last time, if `leastChanges` have gathered. Call it outside `db.write`. */
export async function updateGlossary(database: Database, leastChanges = 1): Promise<void> {
  const newest = await libraryRevision(database);
  for (
    let from = await storedRevision(database);
    newest - from >= leastChanges;
    from = await storedRevision(database)
  ) {
    const { revision, papers } = await pairsSince(database, from);
    if (revision === from) return;
    await database.write(async (db) => {
      // Another command may have got there first.
      if ((await storedRevision(db)) !== from) return;
      await replacePairs(db, [...papers.keys()], [...papers.values()].flat());
      await setFollowed(db, 'glossary', { revision, state: null });
    });
  }
}
