import { createHash } from 'node:crypto';
import { type Message, word } from '../../src/words/message.ts';
import { selectIn } from '../batches.ts';
import { chunks } from '../chunks.ts';
import type { Database } from '../database.ts';
import type { ListingState, TaskState } from '../schema/runs.ts';

/** A piece of a run's work. A run holds one task for each kind and key. */
export interface Task<Payload = unknown> {
  key: string;
  source: string;
  /** Lowest first. */
  priority: number;
  payload: Payload;
}

export interface Failure {
  state: ListingState;
  said: Message | string;
}

export interface TaskCount {
  source: string;
  state: TaskState;
  count: number;
  failure: Failure | undefined;
}

const COLUMNS = ['source', 'priority', 'payload'] as const;

function taskOf<Payload>(row: { source: string; priority: number; payload: string }): Task<Payload> {
  const [key, payload] = JSON.parse(row.payload) as [string, Payload];
  return { key, source: row.source, priority: row.priority, payload };
}

/** For a column named `_said`. */
export const jsonOf = (said: Message | string | null): string | null =>
  said && typeof said === 'object' ? JSON.stringify(said) : null;

const reasonOf = ({ error, error_said }: Record<'error' | 'error_said', string | null>): Failure['said'] =>
  error_said ? JSON.parse(error_said) : (error ?? '');

/** One run's tasks of one kind. Every method takes the database, so that it can join the caller's transaction. */
export class TaskList<Payload> {
  readonly #runId: number;
  readonly #kind: string;

  constructor(runId: number, kind: string) {
    this.#runId = runId;
    this.#kind = kind;
  }

  readonly #hash = (key: string): string => createHash('sha1').update(`${this.#kind}\n${key}`).digest('hex');

  #select({ sql }: Database) {
    return sql.selectFrom('tasks').where('run_id', '=', this.#runId).where('kind', '=', this.#kind);
  }

  #update({ sql }: Database, state: TaskState, failure?: Failure) {
    const said = failure?.said ?? null;
    const change = { state, error_state: failure?.state ?? null, error: said && word(said), error_said: jsonOf(said) };
    return sql.updateTable('tasks').set(change).where('run_id', '=', this.#runId);
  }

  /** Adds those that the run does not hold yet. */
  add(database: Database, tasks: Task<Payload>[], state: TaskState = 'pending'): Promise<void> {
    const rows = tasks.map(({ key, source, priority, payload }) => {
      const identity = { run_id: this.#runId, kind: this.#kind, key_hash: this.#hash(key) };
      return { ...identity, source, priority, state, payload: JSON.stringify([key, payload]) };
    });
    return database.write(async (db) => {
      for (const some of chunks(rows))
        await db.dialect.skipDuplicates(db.sql.insertInto('tasks').values(some), 'id').execute();
    });
  }

  /** Marks tasks done, or failed with the reason. */
  settle(database: Database, keys: string[], failure?: Failure): Promise<void> {
    return database.write(async (db) => {
      const update = this.#update(db, failure ? 'failed' : 'done', failure);
      for (const hashes of chunks(keys.map(this.#hash))) await update.where('key_hash', 'in', hashes).execute();
    });
  }

  /** Drops tasks that turned out not to be needed. One that is done stays, as the record of that. */
  remove(database: Database, keys: string[]): Promise<void> {
    return database.write(async (db) => {
      const undone = db.sql.deleteFrom('tasks').where('run_id', '=', this.#runId).where('state', '!=', 'done');
      for (const hashes of chunks(keys.map(this.#hash))) await undone.where('key_hash', 'in', hashes).execute();
    });
  }

  async clear(database: Database): Promise<void> {
    await database.write((db) =>
      db.sql.deleteFrom('tasks').where('run_id', '=', this.#runId).where('kind', '=', this.#kind).execute(),
    );
  }

  /** Gives the failed ones another try, or only those that failed in one of these ways. */
  async reopen(database: Database, only?: ListingState[]): Promise<void> {
    await database.write((db) => {
      const failed = this.#update(db, 'pending').where('state', '=', 'failed').where('kind', '=', this.#kind);
      return (only ? failed.where('error_state', 'in', only) : failed).execute();
    });
  }

  /** By priority, then in the order that they were added. */
  async list(db: Database, state: TaskState, limit?: number): Promise<Task<Payload>[]> {
    const query = this.#select(db).select(COLUMNS).where('state', '=', state).orderBy('priority').orderBy('id');
    return (await (limit === undefined ? query : query.limit(limit)).execute()).map(taskOf<Payload>);
  }

  /** Those that are pending, then those that failed. */
  async unfinished(db: Database): Promise<Payload[]> {
    return [...(await this.list(db, 'pending')), ...(await this.list(db, 'failed'))].map(({ payload }) => payload);
  }

  /** The pending ones that were added after `lastId`, and the id to ask from next. */
  async pendingAfter(db: Database, lastId: number): Promise<{ tasks: Task<Payload>[]; lastId: number }> {
    const pending = this.#select(db).select(COLUMNS).select('id').where('state', '=', 'pending');
    const rows = await pending.where('id', '>', lastId).orderBy('id').execute();
    return { tasks: rows.map(taskOf<Payload>), lastId: rows.at(-1)?.id ?? lastId };
  }

  /** Those of these keys that the run holds, in any state. */
  async find(db: Database, keys: string[]): Promise<(Task<Payload> & { state: TaskState })[]> {
    const all = this.#select(db).select(COLUMNS).select('state');
    const rows = await selectIn(keys.map(this.#hash), (hashes) => all.where('key_hash', 'in', hashes));
    return rows.map((row) => ({ ...taskOf<Payload>(row), state: row.state }));
  }

  /** Makes a task that the run holds pending again, with a new priority and payload. */
  async requeue(database: Database, { key, priority, payload }: Task<Payload>): Promise<void> {
    const [change, hash] = [{ priority, payload: JSON.stringify([key, payload]) }, this.#hash(key)];
    await database.write((db) => this.#update(db, 'pending').set(change).where('key_hash', '=', hash).execute());
  }

  /** Why the first few of the failed ones failed. */
  async causes(db: Database, limit: number): Promise<Failure['said'][]> {
    const failed = this.#select(db).select(['error', 'error_said']).where('state', '=', 'failed');
    return (await failed.orderBy('id').limit(limit).execute()).map(reasonOf);
  }

  /** By source, state and kind of failure, with one failure's reason as the example. */
  async counts(db: Database): Promise<TaskCount[]> {
    const rows = await this.#select(db)
      .select(({ fn }) => ['source', 'state', 'error_state', fn.countAll<number>().as('count')])
      .select(({ fn }) => [fn.max('error').as('error'), fn.max('error_said').as('error_said')])
      .groupBy(['source', 'state', 'error_state'])
      .execute();
    return rows.map(({ source, state, count, error_state, ...example }) => ({
      source,
      state,
      count: Number(count),
      failure: error_state ? { state: error_state, said: reasonOf(example) } : undefined,
    }));
  }
}
