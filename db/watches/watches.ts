import { randomUUID } from 'node:crypto';
import { InputError } from '../../src/errors.ts';
import { say } from '../../src/words/message.ts';
import { insertAll } from '../batches.ts';
import { chunks } from '../chunks.ts';
import type { Database } from '../database.ts';

export interface StoredWatch<Request> {
  id: number;
  uuid: string;
  query: string;
  request: Request;
  schedule: string;
  /** It may hold a secret. */
  webhook: string | null;
  addedAt: string;
}

export async function createWatch(
  database: Database,
  { request, ...watch }: Omit<StoredWatch<unknown>, 'id' | 'uuid' | 'addedAt'>,
): Promise<number> {
  const row = { ...watch, uuid: randomUUID(), request: JSON.stringify(request), added_at: new Date().toISOString() };
  const { insertId } = await database.write((db) => db.sql.insertInto('watches').values(row).executeTakeFirstOrThrow());
  return Number(insertId);
}

/** Oldest first. */
export async function listWatches<Request>(db: Database): Promise<StoredWatch<Request>[]> {
  const rows = await db.sql.selectFrom('watches').selectAll().orderBy('id').execute();
  return rows.map(({ request, added_at, ...row }) => ({ ...row, request: JSON.parse(request), addedAt: added_at }));
}

export async function getWatch<Request>(db: Database, id: number): Promise<StoredWatch<Request>> {
  const watch = (await listWatches<Request>(db)).find((one) => one.id === id);
  if (!watch) throw new InputError(say('noSuchWatch', { id }));
  return watch;
}

/** Messages that are waiting go to a new webhook at once, and are dropped when there is none. */
export function updateWatch(
  database: Database,
  id: number,
  change: { schedule?: string; webhook?: string | null },
): Promise<void> {
  return database.write(async (db) => {
    await getWatch(db, id);
    await db.sql.updateTable('watches').set(change).where('id', '=', id).execute();
    if (change.webhook === undefined) return;
    await db.sql
      .updateTable('watch_checks')
      .set({ send_at_ms: change.webhook === null ? null : 0, send_failures: 0, send_error: null })
      .where('watch_id', '=', id)
      .where('send_at_ms', 'is not', null)
      .execute();
  });
}

/** Its papers and runs stay in the library. */
export function removeWatch(database: Database, id: number): Promise<void> {
  return database.write(async (db) => {
    await getWatch(db, id);
    const lists = db.sql.selectFrom('watch_lists').select('id').where('watch_id', '=', id);
    await db.sql.deleteFrom('watch_rows').where('list_id', 'in', lists).execute();
    for (const table of ['watch_lists', 'watch_finds', 'watch_checks'] as const)
      await db.sql.deleteFrom(table).where('watch_id', '=', id).execute();
    await db.sql.deleteFrom('watches').where('id', '=', id).execute();
  });
}

/** What one search gave at one source, as of the last check that completed there. */
export interface WatchList {
  id?: number;
  source: string;
  search: string;
  /** When every row of it was last read, and none taken on trust. */
  readWholeAt: string;
  /** Each row's year, by its key. */
  rows: Map<string, number | null>;
}

async function rowsOf(db: Database, listId: number): Promise<WatchList['rows']> {
  const rows = await db.sql.selectFrom('watch_rows').select(['key', 'year']).where('list_id', '=', listId).execute();
  return new Map(rows.map(({ key, year }) => [key, year]));
}

export async function watchListsOf(db: Database, watchId: number): Promise<WatchList[]> {
  const lists: WatchList[] = [];
  const stored = await db.sql.selectFrom('watch_lists').selectAll().where('watch_id', '=', watchId).execute();
  for (const { id, source, search, read_whole_at } of stored)
    lists.push({ id, source, search, readWholeAt: read_whole_at, rows: await rowsOf(db, id) });
  return lists;
}

/** Writes only the rows that changed. */
export function saveWatchList(database: Database, watchId: number, list: WatchList): Promise<void> {
  return database.write(async (db) => {
    const { source, search, rows } = list;
    const columns = { watch_id: watchId, source, search, read_whole_at: list.readWholeAt };
    const id = list.id ?? Number((await db.sql.insertInto('watch_lists').values(columns).executeTakeFirst()).insertId);
    await db.sql.updateTable('watch_lists').set(columns).where('id', '=', id).execute();
    const before = await rowsOf(db, id);
    for (const keys of chunks([...before.keys()].filter((key) => rows.get(key) !== before.get(key))))
      await db.sql.deleteFrom('watch_rows').where('list_id', '=', id).where('key', 'in', keys).execute();
    const added = [...rows].filter(([key, year]) => before.get(key) !== year);
    await insertAll(
      db,
      'watch_rows',
      added.map(([key, year]) => ({ list_id: id, key, year })),
    );
  });
}
