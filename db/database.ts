import type { ColumnDataType, CreateTableBuilder, Expression, InsertQueryBuilder, Kysely, RawBuilder } from 'kysely';
import { InputError } from '../src/errors.ts';
import type { Schema } from './schema/index.ts';

export type Sql = Kysely<Schema>;

/** The location of a library that lasts only until it is closed. */
export const IN_MEMORY = ':memory:';

/** What SQLite and MySQL do differently. Callers ask for the capability, never for the dialect's name. */
export interface Dialect {
  /** `id` is the type of an auto-incremented key. */
  types: Record<'id' | 'text' | 'blob', ColumnDataType | Expression<unknown>>;
  /** Starts a table, unless it exists: MySQL cannot roll a migration back, so each must be safe to run again. */
  createTable(sql: Sql, name: string): CreateTableBuilder<string>;
  /** The names of the tables, without views and the database's own. */
  tables(sql: Sql): Promise<string[]>;
  /** Whether no program has put anything in it, not even a view or a mark of its own. */
  isBlank(sql: Sql): Promise<boolean>;
  /** Creates an index, unless it exists. */
  createIndex(sql: Sql, table: string, columns: string[], options?: { unique?: boolean }): Promise<void>;
  /** Makes an insert pass over the rows that a unique key already holds. */
  skipDuplicates<Table extends keyof Schema, Output>(
    insert: InsertQueryBuilder<Schema, Table, Output>,
    anyColumn: keyof Schema[Table] & string,
  ): InsertQueryBuilder<Schema, Table, Output>;
  /** The text at a path, such as `$.title`, in a column of JSON. */
  jsonText(column: string, path: string): RawBuilder<string | null>;
  /** The server's clock, in ms since 1970. Only a library that several machines can reach has one. */
  serverClockMs?: RawBuilder<number>;
  /** Runs `work` in a transaction that no other writer, in any process, overlaps. */
  exclusively<Result>(sql: Sql, work: (sql: Sql) => Promise<Result>): Promise<Result>;
  /** Opens a connection of its own, which sees the library as it is now until it is destroyed. Nobody waits for it. */
  freeze(sql: Sql): Promise<Sql>;
  /** Writes the database as it is at one moment into an empty file. Only one that is a file itself can. */
  cloneInto?(sql: Sql, path: string): Promise<void>;
  isDuplicateKey(error: unknown): boolean;
}

export interface ConnectOptions {
  /** It is made if it is missing. */
  creates: boolean;
  /** For one that is only to be copied from: it is not tuned, so it may be read-only. */
  asFound: boolean;
  /** Runs before anything is changed, and throws to leave the database as it is. */
  check(db: Database): Promise<unknown>;
}

export class NoLibraryError extends InputError {
  constructor(label: string) {
    super(`There is no library at ${label}. Check the name; "siku crawl" or "siku import" starts a new one.`);
  }
}

/** An open library. Only the files of db/ use `sql` and `dialect`; everything else passes it to their functions. */
export class Database {
  readonly sql: Sql;
  readonly dialect: Dialect;
  /** The path or URL, without its password: safe to print. */
  readonly label: string;
  readonly #writing: boolean;
  /** For a moment, the library that it is a moment of. */
  #live: Database | undefined;

  constructor(sql: Sql, dialect: Dialect, label: string, writing = false) {
    this.sql = sql;
    this.dialect = dialect;
    this.label = label;
    this.#writing = writing;
  }

  /**
   * One transaction, under the library's single write lock. Inside it, use only the database that `work` is given:
   * SQLite has one connection, so the outer one would wait for ever. A nested call joins the transaction.
   */
  write<Result>(work: (db: Database) => Promise<Result>): Promise<Result> {
    if (this.#writing) return work(this);
    if (this.#live) return this.#live.write(work);
    return this.dialect.exclusively(this.sql, (sql) => work(new Database(sql, this.dialect, this.label, true)));
  }

  get isMoment(): boolean {
    return this.#live !== undefined;
  }

  /**
   * Gives `work` the library as it is now, however long it reads and whatever is written meanwhile, even by `work`
   * itself. A nested call sees the same moment.
   */
  async atOneMoment<Result>(work: (db: Database) => Promise<Result>): Promise<Result> {
    const moment = await this.#moment();
    try {
      return await work(moment);
    } finally {
      if (moment !== this) await moment.close();
    }
  }

  /** The same for a stream. The moment lasts until the stream is read to its end, or left. */
  async *streamAtOneMoment<Item>(read: (db: Database) => AsyncIterable<Item>): AsyncGenerator<Item> {
    const moment = await this.#moment();
    try {
      yield* read(moment);
    } finally {
      if (moment !== this) await moment.close();
    }
  }

  async #moment(): Promise<Database> {
    if (this.#writing || this.#live) return this;
    const moment = new Database(await this.dialect.freeze(this.sql), this.dialect, this.label);
    moment.#live = this;
    return moment;
  }

  /** The same library, each of whose writes begins with `check`, and is refused if that throws. */
  guarded(check: (db: Database) => Promise<void>): Database {
    const exclusively: Dialect['exclusively'] = (pool, work) =>
      this.dialect.exclusively(pool, async (sql) => {
        await check(new Database(sql, this.dialect, this.label, true));
        return work(sql);
      });
    return new Database(this.sql, { ...this.dialect, exclusively }, this.label);
  }

  close(): Promise<void> {
    return this.sql.destroy();
  }
}
