import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import {
  type Driver,
  Kysely,
  type KyselyPlugin,
  type SqliteDatabase,
  SqliteDialect,
  SqliteDriver,
  type SqliteStatement,
} from 'kysely';
import type Libsql from 'libsql';
import { messageOf, SetupError } from '../../src/errors.ts';
import { requireNative } from '../../src/system.ts';
import { say } from '../../src/words/message.ts';
import type { Sql } from '../database.ts';
import { explainFailures } from './explain-failures.ts';

const BUSY_TIMEOUT_MS = 250;
const CACHED_STATEMENTS = 300;
const MAX_BUSY_STRETCH_MS = 50;

/** libsql frees a statement only when it is garbage-collected, so preparing one for each query costs time and memory. */
function withStatementCache(connection: Libsql.Database): SqliteDatabase {
  const statements = new Map<string, SqliteStatement>();
  return {
    close() {
      statements.clear();
      // Its locks would otherwise last until its statements are collected.
      if (connection.inTransaction) connection.exec('rollback');
      try {
        // Leaves the whole library in its one file, even while another command has it open.
        connection.exec('pragma wal_checkpoint(passive)');
      } catch {
        // The log stays beside the file, and the next command reads it.
      }
      connection.close();
    },
    prepare(text) {
      const statement = statements.get(text) ?? (connection.prepare(text) as SqliteStatement);
      statements.delete(text);
      statements.set(text, statement);
      if (statements.size > CACHED_STATEMENTS) statements.delete(statements.keys().next().value as string);
      return statement;
    },
  };
}

/**
 * libsql answers at once, so a loop of queries would never let the event loop turn. Timers and Ctrl-C need those turns,
 * and only in them does libsql free the kilobyte that each query holds.
 */
function takingTurns(): KyselyPlugin {
  let turnedAtMs = performance.now();
  return {
    transformQuery: ({ node }) => node,
    async transformResult({ result }) {
      if (performance.now() - turnedAtMs > MAX_BUSY_STRETCH_MS) {
        await nextTurn();
        turnedAtMs = performance.now();
      }
      return result;
    },
  };
}

/** libsql keeps the file open until its last statement is collected, and Windows cannot move or delete an open file. */
class ReleasingDriver extends SqliteDriver {
  override async destroy(): Promise<void> {
    await super.destroy();
    setFlagsFromString('--expose-gc');
    runInNewContext('gc')();
    await nextTurn();
  }
}

/** SQLite's words for a file that it cannot use, and what the user can do. */
const FILE_TROUBLES = [
  [/database or disk is full|disk I\/O error/, 'libraryDiskFull'],
  [/readonly database|unable to open database file/, 'libraryReadOnly'],
  [/disk image is malformed/, 'libraryDamaged'],
] as const;

function fileFailure(error: unknown, label: string): SetupError | undefined {
  const cause = messageOf(error);
  const code = FILE_TROUBLES.find(([words]) => words.test(cause))?.[1];
  return code && new SetupError(say(code, { library: label, cause }), { cause: error });
}

export function libsqlKysely(name: string, label: string): Sql {
  const connection = new (requireNative<typeof Libsql>('libsql'))(name);
  connection.exec(`pragma busy_timeout = ${BUSY_TIMEOUT_MS}`);
  const config = { database: withStatementCache(connection) };
  const createDriver = (): Driver => explainFailures(new ReleasingDriver(config), (error) => fileFailure(error, label));
  const sqlite = Object.assign(new SqliteDialect(config), { createDriver });
  return new Kysely({ dialect: sqlite, plugins: [takingTurns()] });
}
