import { primaryKey, required } from '../columns.ts';
import type { Database } from '../database.ts';

export async function up({ sql, dialect }: Database): Promise<void> {
  await dialect
    .createTable(sql, 'first_hits')
    .addColumn('observation_id', dialect.types.id, primaryKey)
    .addColumn('run_id', 'integer', required)
    .execute();
  // Of runs that overlapped, nothing says which came first, so it is taken to be the earlier.
  const earliest = sql
    .selectFrom('hits')
    .innerJoin('listings', 'listings.id', 'hits.listing_id')
    .leftJoin('first_hits as known', 'known.observation_id', 'hits.observation_id')
    .where('known.run_id', 'is', null)
    .select(({ fn }) => ['hits.observation_id', fn.min('listings.run_id').as('run_id')])
    .groupBy('hits.observation_id');
  await sql.insertInto('first_hits').columns(['observation_id', 'run_id']).expression(earliest).execute();
}
