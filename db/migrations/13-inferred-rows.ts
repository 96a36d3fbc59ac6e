import { required } from '../columns.ts';
import type { Database } from '../database.ts';

export async function up({ sql, dialect }: Database): Promise<void> {
  await dialect
    .createTable(sql, 'inferred_rows')
    .addColumn('listing_id', 'integer', required)
    .addColumn('observation_id', 'integer', required)
    .addPrimaryKeyConstraint('inferred_rows_key', ['listing_id', 'observation_id'])
    .execute();
}
