import type { Updateable } from 'kysely';
import { SikuError } from '../../src/errors.ts';
import type { Database } from '../database.ts';
import type { WorkerTables } from '../schema/workers.ts';

// Most changes here are one statement on one row, and need not queue for the write lock. Taking a job from its worker
// does: that must not fall in the middle of the worker's own write.

/** One worker's lease on a job. It is void once the job has been freed or removed. */
export interface Lease {
  id: string;
  takes: number;
}

/** The columns are described in `schema/workers.ts`. */
export interface JobRecord<Report = unknown, Outcome = unknown> extends Lease {
  runId: number;
  subject: string;
  workerId: string | null;
  report?: Report;
  claims?: number[];
  outcome?: Outcome;
}

type JobNews = Pick<JobRecord, 'report' | 'claims' | 'outcome'>;

const parsed = <Value>(json: string | null): Value | undefined => (json === null ? undefined : JSON.parse(json));

function leased(db: Database, { id, takes }: Lease) {
  return db.sql
    .selectFrom('jobs')
    .where((is) => is.and({ id, takes }))
    .where('worker_id', 'is not', null);
}

async function changeLeased(
  db: Database,
  { id, takes }: Lease,
  change: Updateable<WorkerTables['jobs']>,
): Promise<void> {
  await db.sql
    .updateTable('jobs')
    .set(change)
    .where((is) => is.and({ id, takes }))
    .where('worker_id', 'is not', null)
    .where('outcome', 'is', null)
    .execute();
}

export async function addJob(
  db: Database,
  { id, runId, subject, payload }: Pick<JobRecord, 'id' | 'runId' | 'subject'> & { payload: unknown },
): Promise<void> {
  const row = { id, run_id: runId, subject, payload: JSON.stringify(payload), takes: 0 };
  await db.sql.insertInto('jobs').values(row).execute();
}

/** Takes a job that has been taken `takes` times so far. Of several workers that try, one gets it. */
export async function takeJob<Payload>(
  db: Database,
  { id, takes }: Lease,
  workerId: string,
): Promise<(Lease & { runId: number; subject: string; payload: Payload }) | undefined> {
  const { numUpdatedRows } = await db.sql
    .updateTable('jobs')
    .set({ worker_id: workerId, takes: takes + 1 })
    .where((is) => is.and({ id, takes }))
    .where('worker_id', 'is', null)
    .executeTakeFirstOrThrow();
  if (numUpdatedRows === 0n) return undefined;
  const lease = { id, takes: takes + 1 };
  const row = await leased(db, lease).select(['run_id', 'subject', 'payload']).executeTakeFirst();
  return row && { ...lease, runId: row.run_id, subject: row.subject, payload: JSON.parse(row.payload) };
}

export async function listJobs<Report, Outcome>(
  db: Database,
  only: { run_id: number } | { worker_id: string },
): Promise<JobRecord<Report, Outcome>[]> {
  const rows = await db.sql
    .selectFrom('jobs')
    .select(['id', 'takes', 'run_id as runId', 'subject', 'worker_id as workerId', 'report', 'claims', 'outcome'])
    .where((is) => is.and(only))
    .execute();
  return rows.map(({ report, claims, outcome, ...row }) => ({
    ...row,
    report: parsed(report),
    claims: parsed(claims),
    outcome: parsed(outcome),
  }));
}

/** Does nothing if the lease is void, or the job has ended. */
export function updateJob(db: Database, lease: Lease, news: JobNews): Promise<void> {
  const columns = Object.entries(news).map(([column, value]) => [column, JSON.stringify(value)]);
  return changeLeased(db, lease, Object.fromEntries(columns));
}

/** Lets a job that has not ended wait for another worker. */
export function freeJob(database: Database, lease: Lease): Promise<void> {
  return database.write((db) => changeLeased(db, lease, { worker_id: null, report: null, claims: null }));
}

export async function removeEndedJobs(db: Database, ids: string[]): Promise<void> {
  if (ids.length > 0) await db.sql.deleteFrom('jobs').where('id', 'in', ids).execute();
}

export async function removeJobsOfRun(database: Database, runId: number): Promise<void> {
  await database.write((db) => db.sql.deleteFrom('jobs').where('run_id', '=', runId).execute());
}

export class LostJobError extends SikuError {}

/** The same library, whose writes throw `LostJobError` once the lease is void: a worker that was given up stores nothing. */
export function whileLeased(database: Database, lease: Lease): Database {
  return database.guarded(async (db) => {
    if (!(await leased(db, lease).select('id').executeTakeFirst()))
      throw new LostJobError('its run was stopped, or it has gone to another worker');
  });
}
