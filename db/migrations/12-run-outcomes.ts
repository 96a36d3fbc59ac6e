import { sql as raw } from 'kysely';
import { required } from '../columns.ts';
import type { Database } from '../database.ts';

export async function addColumn(
  { sql, dialect }: Database,
  table: 'runs' | 'listings' | 'tasks' | 'watch_checks',
  column: string,
): Promise<void> {
  const probe = sql.selectFrom(table).select(sql.dynamic.ref(`${table}.${column}`));
  // Neither database has `add column if not exists`.
  await probe
    .limit(0)
    .execute()
    .catch(() => sql.schema.alterTable(table).addColumn(column, dialect.types.text).execute());
}

/** Rows that were filtered out used to be finished tasks, of a kind named after their listing. */
async function addFilteredRows({ sql, dialect }: Database): Promise<void> {
  await dialect
    .createTable(sql, 'filtered_rows')
    .addColumn('listing_id', 'integer', required)
    .addColumn('position', 'integer', required)
    .addColumn('key', dialect.types.text, required)
    .addPrimaryKeyConstraint('filtered_rows_key', ['listing_id', 'position'])
    .execute();
  const rows = sql
    .selectFrom('tasks')
    .select([raw`substr(kind, 10)`.as('listing'), 'priority', dialect.jsonText('payload', '$[0]').as('key')])
    .where('kind', 'like', 'filtered-%');
  const insert = sql.insertInto('filtered_rows').columns(['listing_id', 'position', 'key']).expression(rows);
  await dialect.skipDuplicates(insert, 'position').execute();
}

/** The task of a free-form record used to give its page's id, negated, as an observation's. */
async function namePages({ sql }: Database): Promise<void> {
  const left = sql
    .selectFrom('tasks')
    .select(['id', 'payload'])
    .where('kind', '=', 'detail')
    .where('state', '!=', 'done');
  for (const { id, payload } of await left.where('payload', 'like', '%"observationId":-%').execute()) {
    const [key, { observationId, ...task }] = JSON.parse(payload);
    const change = { payload: JSON.stringify([key, { ...task, pageId: -observationId }]) };
    if (observationId < 0) await sql.updateTable('tasks').set(change).where('id', '=', id).execute();
  }
}

export async function up(db: Database): Promise<void> {
  for (const name of ['field', 'sort', 'reason', 'notes']) await addColumn(db, 'listings', `${name}_said`);
  await addColumn(db, 'tasks', 'error_said');
  for (const name of ['error', 'send_error']) await addColumn(db, 'watch_checks', `${name}_said`);
  await addFilteredRows(db);
  await namePages(db);
  await db.dialect
    .createTable(db.sql, 'unchecked_rows')
    .addColumn('run_id', 'integer', required)
    .addColumn('observation_id', 'integer', required)
    .addColumn('source', 'varchar(255)', required)
    .addPrimaryKeyConstraint('unchecked_rows_key', ['run_id', 'observation_id'])
    .execute();
}
