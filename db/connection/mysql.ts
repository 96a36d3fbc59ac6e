import { createHash } from 'node:crypto';
import { type Driver, Kysely, MysqlDialect, MysqlDriver, sql as raw } from 'kysely';
import { createPool, type PoolConnection, type Query } from 'mysql2';
import { createConnection } from 'mysql2/promise';
import { InputError, messageOf, SetupError } from '../../src/errors.ts';
import { say } from '../../src/words/message.ts';
import { type ConnectOptions, Database, type Dialect, NoLibraryError, type Sql } from '../database.ts';
import { explainFailures } from './explain-failures.ts';
import { MIGRATIONS_TABLE } from './migrate.ts';

const LOCK_WAIT_SECONDS = 600;
const CONNECTIONS = 8;
const OWN_TABLES = raw`from information_schema.tables where table_schema = database()`;

const codeOf = (error: unknown): unknown => (error as { code?: unknown } | undefined)?.code;

/** The server is full, read-only, out of connections or shutting down, or has ended this connection or query. */
const SERVER_TROUBLES = [3, 1021, 1030, 1040, 1053, 1114, 1203, 1290, 1317, 1927, 4031];

function serverFailure(error: unknown, label: string): SetupError | undefined {
  const { fatal, errno = 0, syscall } = error as { fatal?: boolean; errno?: number; syscall?: string };
  if (!fatal && !syscall && !SERVER_TROUBLES.includes(errno)) return undefined;
  const cause = fatal || syscall ? say('libraryServerLost') : messageOf(error);
  return new SetupError(say('libraryServerFailed', { library: label, cause }), { cause: error });
}

const common: Omit<Dialect, 'exclusively' | 'freeze'> = {
  types: { id: 'integer', text: raw`longtext`, blob: raw`longblob` },
  // MariaDB defaults to latin1, and the `_ci` collations hold distinct four-byte characters equal.
  createTable: (sql, name) =>
    sql.schema.createTable(name).ifNotExists().modifyEnd(raw`engine = InnoDB charset = utf8mb4 collate = utf8mb4_bin`),
  async tables(sql) {
    // MySQL 8 gives this column's name in capitals, unless it has an alias.
    const query = raw<{ name: string }>`select table_name as name ${OWN_TABLES} and table_type <> 'VIEW'`;
    return (await query.execute(sql)).rows.map(({ name }) => name);
  },
  isBlank: async (sql) => (await raw`select 1 ${OWN_TABLES}`.execute(sql)).rows.length === 0,
  async createIndex(sql, table, columns, { unique } = {}) {
    const index = sql.schema
      .createIndex([table, ...columns].join('_'))
      .on(table)
      .columns(columns);
    // MySQL 8 has no `create index if not exists`.
    await (unique ? index.unique() : index).execute().catch((error: unknown) => {
      if (codeOf(error) !== 'ER_DUP_KEYNAME') throw error;
    });
  },
  // `insert ignore` would also pass over values that do not fit.
  skipDuplicates: (insert, column) => insert.onDuplicateKeyUpdate({ [column]: raw.ref(column) } as never),
  jsonText: (column, path) => raw`nullif(json_unquote(json_extract(${raw.ref(column)}, ${raw.lit(path)})), 'null')`,
  serverClockMs: raw<number>`(timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000)`,
  isDuplicateKey: (error) => codeOf(error) === 'ER_DUP_ENTRY',
};

function parseUrl(location: string): URL {
  const url = URL.canParse(location) ? new URL(location) : undefined;
  if (url?.hostname && /^\/[^/]+$/.test(url.pathname)) return url;
  throw new InputError(
    'The database URL should read mysql://USER:PASSWORD@HOST:PORT/DATABASE, with any @, /, ? or # in the password percent-encoded.',
  );
}

async function requireDatabase(url: URL, creates: boolean): Promise<void> {
  try {
    await (await createConnection({ uri: url.href })).end();
  } catch (error) {
    if (codeOf(error) !== 'ER_BAD_DB_ERROR') throw error;
    if (!creates) throw new NoLibraryError(mysqlLabel(url.href));
    const server = new URL(url);
    server.pathname = '/';
    const connection = await createConnection({ uri: server.href });
    const name = decodeURIComponent(url.pathname.slice(1));
    await connection.query('create database if not exists ?? charset utf8mb4', [name]).finally(() => connection.end());
  }
}

export function mysqlLabel(location: string): string {
  const { username, host, pathname } = parseUrl(location);
  return `mysql://${username ? `${username}@` : ''}${host}${pathname}`;
}

/** When the server goes, mysql2 tells the connection but not a query that is being streamed, whose reader would wait for ever. */
function passLossOn(connection: PoolConnection): void {
  const query = connection.query.bind(connection) as (...args: unknown[]) => Query;
  let [loss, last]: [Error?, Query?] = [];
  connection.on('error', (error: Error) => {
    loss ??= error;
    if (last?.listenerCount('error')) last.emit('error', error);
  });
  connection.query = (...args: unknown[]): Query => {
    if (loss) throw loss;
    last = query(...args);
    return last;
  };
}

function mysqlKysely(url: URL, connectionLimit: number): Sql {
  const pool = createPool({ uri: url.href, charset: 'utf8mb4_bin', decimalNumbers: true, connectionLimit });
  pool.on('connection', (connection) => {
    // Values are escaped with backslashes, and none may be cut to fit, whatever mode the server defaults to.
    connection.query("set sql_mode = 'TRADITIONAL,ONLY_FULL_GROUP_BY'", () => {});
    passLossOn(connection);
  });
  function createDriver(): Driver {
    const driver = new MysqlDriver({ pool });
    // A server that has gone cannot be taken leave of, and that is no failure.
    driver.destroy = () => new Promise((resolve) => pool.end(() => resolve()));
    return explainFailures(driver, (error) => serverFailure(error, mysqlLabel(url.href)));
  }
  return new Kysely({ dialect: Object.assign(new MysqlDialect({ pool }), { createDriver }) });
}

/** The transaction holds on to its connection: a pool would replace a lost one, and read on at a later moment. */
async function freeze(url: URL): Promise<Sql> {
  const pool = mysqlKysely(url, 1);
  try {
    const frozen = await pool.startTransaction().setIsolationLevel('repeatable read').execute();
    // The first read of a table fixes the moment.
    await raw`select 1 from ${raw.table(MIGRATIONS_TABLE)} limit 1`.execute(frozen);
    return Object.assign(frozen, { destroy: () => pool.destroy() });
  } catch (error) {
    await pool.destroy();
    throw error;
  }
}

/** A named lock, unlike a row's, outlasts the commits that a migration's DDL forces. */
const underLock =
  (name: string): Dialect['exclusively'] =>
  (sql, work) =>
    sql.connection().execute(async (connection) => {
      const lock = raw<{ held: number }>`select get_lock(${name}, ${LOCK_WAIT_SECONDS}) as held`;
      const { rows } = await lock.execute(connection);
      if (rows[0]?.held !== 1) throw new SetupError(say('libraryLocked', { seconds: LOCK_WAIT_SECONDS }));
      try {
        return await connection.transaction().execute(work);
      } finally {
        // A lost connection has released it already.
        await raw`select release_lock(${name})`.execute(connection).catch(() => {});
      }
    });

/** A lock's name may have 64 characters. It is hashed here, since MySQL 9.6 has no `sha1()`. */
async function lockName(sql: Sql): Promise<string> {
  const { rows } = await raw<{ name: string }>`select database() as name`.execute(sql);
  return `siku.${createHash('sha1').update(String(rows[0]?.name)).digest('hex')}`;
}

export async function connectMysql(location: string, { creates, check }: ConnectOptions): Promise<Database> {
  const url = parseUrl(location);
  await requireDatabase(url, creates);
  const sql = mysqlKysely(url, CONNECTIONS);
  try {
    const dialect = { ...common, exclusively: underLock(await lockName(sql)), freeze: () => freeze(url) };
    const db = new Database(sql, dialect, mysqlLabel(location));
    await check(db);
    return db;
  } catch (error) {
    await sql.destroy();
    throw error;
  }
}
