import type { Database } from './database.ts';

/** Takes papers out of what some listings took. They stay in the library. */
export async function dropHits(database: Database, listingIds: number[], paperIds: number[]): Promise<void> {
  if (paperIds.length === 0) return;
  await database.write(({ sql }) =>
    sql
      .deleteFrom('hits')
      .where('listing_id', 'in', listingIds)
      .where('observation_id', 'in', sql.selectFrom('observations').select('id').where('paper_id', 'in', paperIds))
      .execute(),
  );
}
