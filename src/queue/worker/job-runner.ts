import type { Database } from '../../../db/database.ts';
import { freeJob, type Lease, LostJobError, listJobs, takeJob } from '../../../db/runs/jobs.ts';
import { runsWithHeartbeat } from '../../../db/runs/runs.ts';
import { SikuError, withoutPasswords } from '../../errors.ts';
import { faultOf, type Order } from '../job.ts';
import { LeasedJob } from './leased-job.ts';
import type { Workbench } from './run-worker.ts';
import { SiteShifts } from './site-shifts.ts';
import { workSource } from './work-source.ts';

const keyOf = ({ id, takes }: Lease): string => `${id}-${takes}`;

/** Runs one worker's jobs, and keeps them in line with what the library says that it holds. */
export class JobRunner {
  readonly #db: Database;
  readonly #bench: Workbench;
  readonly #sites: SiteShifts;
  /** By lease. One that is still being taken has no job yet. */
  readonly #working = new Map<string, { job?: LeasedJob; ended: Promise<void> }>();
  #isStopping = false;

  constructor(db: Database, bench: Workbench) {
    this.#db = db;
    this.#bench = bench;
    this.#sites = new SiteShifts(db, bench);
  }

  /** Does the job that a pointer leads to, if that is still waiting. It throws only if the library fails. */
  async run(pointer: Lease): Promise<void> {
    const key = keyOf({ ...pointer, takes: pointer.takes + 1 });
    if (this.#isStopping || this.#working.has(key)) return;
    const entry: { job?: LeasedJob; ended: Promise<void> } = {
      ended: takeJob<Order>(this.#db, pointer, this.#bench.id).then((taken) => {
        entry.job = taken && new LeasedJob(this.#db, taken);
        return entry.job && taken && this.#carryOut(entry.job, taken.subject, taken.payload);
      }),
    };
    this.#working.set(key, entry);
    await entry.ended.finally(() => this.#working.delete(key));
  }

  async #carryOut(job: LeasedJob, subject: string, order: Order): Promise<void> {
    const [db, bench] = [this.#db, this.#bench];
    const log = (message: string): void => bench.log(`Run ${job.runId}, ${subject}: ${withoutPasswords(message)}`);
    if (!(await runsWithHeartbeat(db, [job.runId])).has(job.runId) || this.#isStopping) return freeJob(db, job.lease);
    if (order.kind === 'source') log('taken');
    try {
      const result = await (order.kind === 'source' ? workSource(bench, job, order) : this.#sites.work(job, order));
      job.signal.throwIfAborted();
      await job.end({ result });
      log('ended');
    } catch (error) {
      if (job.signal.aborted || error instanceof LostJobError) {
        log('handed back');
        return freeJob(db, job.lease);
      }
      const fault = faultOf(error, bench.name);
      log(error instanceof SikuError ? error.message : String((error as Error)?.stack ?? error));
      await job.end({ fault });
    }
  }

  /** Drops what has been taken away or whose run has stopped, and frees what a failed connection left in its name. */
  async tidy(): Promise<void> {
    const db = this.#db;
    const before = new Map([...this.#working].map(([key, { job }]) => [key, job]));
    const siteRuns = this.#sites.runIds;
    const rows = await listJobs(db, { worker_id: this.#bench.id });
    const going = await runsWithHeartbeat(db, [...rows.map(({ runId }) => runId), ...siteRuns]);
    const held = new Set(rows.filter(({ runId }) => going.has(runId)).map(keyOf));
    for (const [key, job] of before) if (!held.has(key)) job?.lose();
    for (const row of rows) if (!row.outcome && !this.#working.has(keyOf(row))) await freeJob(db, row);
    for (const runId of siteRuns) if (!going.has(runId)) await this.#sites.end(runId);
  }

  /** Hands every job back. */
  async stop(): Promise<void> {
    this.#isStopping = true;
    const working = [...this.#working.values()];
    for (const { job } of working) job?.lose();
    await Promise.allSettled([
      ...this.#sites.runIds.map((runId) => this.#sites.end(runId)),
      ...working.map(({ ended }) => ended),
    ]);
  }
}
