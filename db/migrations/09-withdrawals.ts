import { countedKey, required } from '../columns.ts';
import type { Database } from '../database.ts';

export async function up({ sql, dialect }: Database): Promise<void> {
  await dialect
    .createTable(sql, 'withdrawals')
    .addColumn('id', dialect.types.id, countedKey)
    .addColumn('observation_id', 'integer', required)
    .addColumn('kind', 'varchar(20)', required)
    .addColumn('subject', dialect.types.text, required)
    .addColumn('made_at', 'varchar(30)', required)
    .execute();
  await dialect.createIndex(sql, 'withdrawals', ['observation_id']);
}
