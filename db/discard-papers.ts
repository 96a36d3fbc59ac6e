import type { Database } from './database.ts';
import { insertAll } from './insert-all.ts';
import { observationsBy } from './observations.ts';
import { libraryRevision } from './papers.ts';
import { selectIn } from './select-in.ts';

/** Those of these observations that a listing holds, or of which the user has said something. */
async function anchoredAmong({ sql }: Database, ids: number[]): Promise<Set<number>> {
  const rows: { id: number }[][] = [];
  for (const table of ['hits', 'marks', 'corrections'] as const) {
    const anchors = sql.selectFrom(table as 'hits').select('observation_id as id');
    rows.push(await selectIn(ids, (some) => anchors.where('observation_id', 'in', some)));
  }
  for (const end of ['a', 'b'] as const)
    rows.push(await selectIn(ids, (some) => sql.selectFrom('decisions').select(`${end} as id`).where(end, 'in', some)));
  return new Set(rows.flat().map(({ id }) => id));
}

/**
 * Takes out papers that a crawl stored only in order to read their details. One that came with or before
 * `lastObservationBefore` stays, and so does one that anything is anchored to. Call it inside a write.
 */
export async function discardPapers(db: Database, paperIds: number[], lastObservationBefore: number): Promise<void> {
  const { sql } = db;
  const fresh = new Set(paperIds.filter((id) => id > lastObservationBefore));
  const observations = await observationsBy(db, 'paper_id', fresh);
  const anchored = await anchoredAmong(
    db,
    observations.map(({ id }) => id),
  );
  for (const { id, paperId } of observations) if (anchored.has(id)) fresh.delete(paperId);
  const ids = observations.filter(({ paperId }) => fresh.has(paperId)).map(({ id }) => id);
  let revision = await libraryRevision(db);
  for (const end of ['a', 'b'] as const) await selectIn(ids, (some) => sql.deleteFrom('links').where(end, 'in', some));
  await selectIn(ids, (some) => sql.deleteFrom('match_keys').where('observation_id', 'in', some));
  for (const table of ['observations', 'papers', 'removed_papers'] as const)
    await selectIn(ids, (some) => sql.deleteFrom(table).where('id', 'in', some));
  await insertAll(
    db,
    'removed_papers',
    ids.map((id) => ({ id, revision: ++revision })),
  );
}
