import { primaryKey, required } from '../columns.ts';
import type { Database } from '../database.ts';

export async function up({ sql, dialect }: Database): Promise<void> {
  await dialect
    .createTable(sql, 'page_lacks')
    .addColumn('page_id', 'integer', primaryKey)
    .addColumn('requests', dialect.types.text, required)
    .execute();
}
