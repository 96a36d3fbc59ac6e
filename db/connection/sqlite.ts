import { randomUUID } from 'node:crypto';
import { existsSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql as raw } from 'kysely';
import { InputError, SetupError } from '../../src/errors.ts';
import { keepHomePrivate } from '../../src/home-folder.ts';
import { say } from '../../src/words/message.ts';
import { makeFolderFor } from '../../src/write-file.ts';
import { type ConnectOptions, Database, type Dialect, IN_MEMORY, NoLibraryError, type Sql } from '../database.ts';
import { libsqlKysely } from './libsql-kysely.ts';

const WRITE_WAIT_SECONDS = 600;
/** Siku never keeps readers out for long, but a program such as Zotero does for as long as it runs. */
const READ_WAIT_SECONDS = 20;

/** SQLite's own wait for a lock blocks the whole process, so it is kept short and repeated here. */
async function whenUnlocked(act: () => unknown, waitSeconds = WRITE_WAIT_SECONDS): Promise<void> {
  const deadline = Date.now() + waitSeconds * 1000;
  for (;;) {
    try {
      await act();
      return;
    } catch (error) {
      if (!/database is locked/.test(String(error))) throw error;
      if (Date.now() > deadline) throw new SetupError(say('libraryLocked', { seconds: waitSeconds }));
      await sleep(20);
    }
  }
}

const dialect: Dialect = {
  types: { id: 'integer', text: 'text', blob: 'blob' },
  createTable: (sql, name) => sql.schema.createTable(name).ifNotExists(),
  async tables(sql) {
    const query = raw<{
      name: string;
    }>`select name from sqlite_master where type = 'table' and name not glob 'sqlite_*'`;
    return (await query.execute(sql)).rows.map(({ name }) => name);
  },
  async isBlank(sql) {
    const marks = raw`select 1 from sqlite_master
      union all select 1 from pragma_application_id, pragma_user_version where application_id or user_version`;
    return (await marks.execute(sql)).rows.length === 0;
  },
  async createIndex(sql, table, columns, { unique } = {}) {
    const index = sql.schema
      .createIndex([table, ...columns].join('_'))
      .ifNotExists()
      .on(table)
      .columns(columns);
    await (unique ? index.unique() : index).execute();
  },
  skipDuplicates: (insert) => insert.onConflict((conflict) => conflict.doNothing()),
  jsonText: (column, path) => raw`json_extract(${raw.ref(column)}, ${raw.lit(path)})`,
  exclusively: (sql, work) =>
    sql.connection().execute(async (connection) => {
      await whenUnlocked(() => raw`begin immediate`.execute(connection));
      try {
        const result = await work(connection);
        await raw`commit`.execute(connection);
        return result;
      } catch (error) {
        // A full disk has already rolled back, and the error that says so is the one to keep.
        await raw`rollback`.execute(connection).catch(() => {});
        throw error;
      }
    }),
  async freeze(sql) {
    const query = raw<{ file: string }>`select file from pragma_database_list where name = 'main'`;
    const file = (await query.execute(sql)).rows[0]?.file;
    // No second connection reaches a library in memory, so it is cloned into named memory.
    const name = file || `file:/${randomUUID()}?vfs=memdb`;
    const frozen = libsqlKysely(name, file || IN_MEMORY);
    try {
      await raw`begin`.execute(frozen);
      if (!file) await raw`vacuum into ${name}`.execute(sql);
      // The first read fixes the moment.
      await whenUnlocked(() => raw`select count(*) from sqlite_master`.execute(frozen), READ_WAIT_SECONDS);
      return frozen;
    } catch (error) {
      await frozen.destroy();
      throw error;
    }
  },
  cloneInto: async (sql, path) => void (await raw`vacuum into ${path}`.execute(sql)),
  isDuplicateKey: (error) => /UNIQUE constraint failed/.test(String(error)),
};

async function openChecked(name: string, label: string, check: ConnectOptions['check']): Promise<Database> {
  const db = new Database(libsqlKysely(name, label), dialect, label);
  try {
    await whenUnlocked(() => check(db), READ_WAIT_SECONDS);
    return db;
  } catch (error) {
    await db.close();
    throw error;
  }
}

async function tune(sql: Sql): Promise<void> {
  const settings = {
    journal_mode: 'wal',
    synchronous: 'normal',
    cache_size: -65_536,
    temp_store: 'memory',
    // Every batch touches most pages of the index of match keys, so copy them out of the log less often.
    wal_autocheckpoint: 25_000,
    journal_size_limit: 150_000_000,
  };
  for (const [name, value] of Object.entries(settings)) await raw.raw(`pragma ${name} = ${value}`).execute(sql);
}

export async function connectSqlite(path: string, { creates, asFound, check }: ConnectOptions): Promise<Database> {
  if (path === IN_MEMORY) return openChecked(path, path, check);
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found && !creates) throw new NoLibraryError(path);
  if (found && !found.isFile()) {
    throw new InputError(
      `${path} is ${found.isDirectory() ? 'a folder' : 'not an ordinary file'}; a library is a file.`,
    );
  }
  // SQLite takes a file of one byte for an empty one.
  if (found?.size === 1) throw new InputError(`Cannot open the library ${path}: file is not a database.`);
  makeFolderFor(path, 0o700);
  keepHomePrivate(path);
  // SQLite gives its side files the mode of the library.
  if (!found) writeFileSync(path, '', { flag: 'a', mode: 0o600 });
  // A connection that may write moves a log into its file on closing, even if it only read.
  if (found && existsSync(`${realpathSync(path)}-wal`)) {
    await (await openChecked(`file:${encodeURIComponent(path)}?mode=ro`, path, check)).close();
  }
  return openChecked(path, path, async (db) => {
    await check(db);
    if (!asFound) await tune(db.sql);
  });
}
