import { groupBy } from '../../src/paper/group-by.ts';
import { chunks } from '../chunks.ts';
import type { Database } from '../database.ts';
import { observationsOf, paperIds } from '../papers/read.ts';
import { savePapers } from '../papers/save.ts';

const PAPERS_A_BATCH = 500;

export const runsLast = true;

/**
 * Gives stored papers their implied types, bare names and online dates, and notes those whose pages a detail page may
 * have. What the sources said does not change.
 */
export async function up(db: Database): Promise<void> {
  for (const ids of chunks(await paperIds(db), PAPERS_A_BATCH)) {
    await savePapers(db, [...groupBy(await observationsOf(db, ids), ({ paperId }) => paperId).values()]);
  }
  // The old index does not mark undated online-first papers. The next search builds it afresh.
  await db.sql.deleteFrom('search_segments').execute();
  await db.sql.deleteFrom('search_blocks').execute();
}
