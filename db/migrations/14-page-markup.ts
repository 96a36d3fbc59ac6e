import type { Database } from '../database.ts';

export async function up({ sql, dialect }: Database): Promise<void> {
  // Neither database has `add column if not exists`.
  await sql
    .selectFrom('pages')
    .select('pages.markup')
    .limit(0)
    .execute()
    .catch(() => sql.schema.alterTable('pages').addColumn('markup', dialect.types.text).execute());
}
