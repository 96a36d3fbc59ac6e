import type { Database } from '../database.ts';

async function addColumn({ sql, dialect }: Database, table: 'listings' | 'tasks', column: string): Promise<void> {
  const probe = sql.selectFrom(table).select(sql.dynamic.ref(`${table}.${column}`));
  // Neither database has `add column if not exists`.
  await probe
    .limit(0)
    .execute()
    .catch(() => sql.schema.alterTable(table).addColumn(column, dialect.types.text).execute());
}

export async function up(db: Database): Promise<void> {
  for (const name of ['field', 'sort', 'reason', 'notes']) await addColumn(db, 'listings', `${name}_said`);
  await addColumn(db, 'tasks', 'error_said');
}
