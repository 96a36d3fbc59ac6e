import type { Database } from '../../../db/database.ts';
import { type JobRecord, listJobs, updateJob } from '../../../db/runs/jobs.ts';
import { Details, type Queued } from '../../crawl/details/details.ts';
import { type DetailTask, detailTasks, observationIdsOf, standingsOf } from '../../crawl/details/tasks.ts';
import type { JobReport, SourceOrder } from '../job.ts';
import type { LeasedJob } from './leased-job.ts';

/**
 * A run's details as one source sees them while the others are on other workers. It copies their tasks from the
 * library, so that the balancer chooses as it does in one process, and claims each paper there before fetching it.
 */
export class SharedDetails extends Details {
  readonly #job: LeasedJob;
  readonly #source: string;
  /** Being fetched here, and by another worker. */
  readonly #claimed = new Set<Queued>();
  readonly #contested = new Set<Queued>();
  #claimsAreStale = false;
  #lastTaskId = 0;
  /** Whether another source is expected to list more soon. */
  isListingFreely = false;

  constructor(job: LeasedJob, { source, rates }: SourceOrder) {
    super(job.runId, new Map(rates));
    this.#job = job;
    this.#source = source;
  }

  override async load(db: Database, linksExpire: (source: string) => boolean): Promise<void> {
    await super.load(db, linksExpire);
    await this.catchUp();
  }

  /** Those added since it last asked. The coordinator has reopened the failed ones: later failures are others' business. */
  protected override async tasksLeft(db: Database): Promise<DetailTask[]> {
    const { tasks, lastId } = await detailTasks(this.#job.runId).pendingAfter(db, this.#lastTaskId);
    this.#lastTaskId = lastId;
    return tasks.map(({ payload }) => payload);
  }

  async #otherJobs(db: Database): Promise<JobRecord<JobReport>[]> {
    const jobs = await listJobs<JobReport, unknown>(db, { run_id: this.#job.runId });
    return jobs.filter(({ id, workerId, outcome }) => id !== this.#job.lease.id && workerId !== null && !outcome);
  }

  /** Those of these whose paper another worker is fetching. Claims name observations, as a merge changes a paper's id. */
  async #claimedByOthers(db: Database, some: Queued[]): Promise<Queued[]> {
    const claims = (await this.#otherJobs(db))
      .flatMap((job) => job.claims ?? [])
      .map((observationId) => ({ observationId }));
    const standingOf = await standingsOf(db, [...claims, ...some]);
    const taken = new Set(claims.map((claim) => standingOf(claim).subject));
    return some.filter((queued) => taken.has(standingOf(queued).subject));
  }

  #saveClaims(db: Database): Promise<void> {
    this.#claimsAreStale = false;
    return updateJob(db, this.#job.lease, { claims: observationIdsOf([...this.#claimed]) });
  }

  override claim(database: Database, queued: Queued): Promise<boolean> {
    return database.write(async (db) => {
      if (!(await super.claim(db, queued))) return false;
      // It stays taken, so that no turn is spent on it, until the other worker has fetched it or let go.
      const isContested = (await this.#claimedByOthers(db, [queued])).length > 0;
      (isContested ? this.#contested : this.#claimed).add(queued);
      await this.#saveClaims(db);
      return !isContested;
    });
  }

  override release(queued: Queued): void {
    if (this.#claimed.delete(queued)) this.#claimsAreStale = true;
    super.release(queued);
  }

  /** Learns what the other workers have listed, fetched and let go of. */
  async catchUp(): Promise<void> {
    const { db } = this.#job;
    if (this.#claimsAreStale) await db.write((writing) => this.#saveClaims(writing));
    const others = await this.#otherJobs(db);
    const contested = [...this.#contested];
    const stillContested = contested.length > 0 ? await this.#claimedByOthers(db, contested) : [];
    const theirs = (await this.tasksLeft(db)).filter(({ source }) => source !== this.#source);
    await this.takeUp(db, theirs, () => false);
    await this.stillWanted(db, this.tasksOf(this.#source));
    this.isListingFreely = others.some(({ report }) => report?.isListingFreely ?? true);
    for (const queued of contested.filter((one) => !stillContested.includes(one))) {
      this.#contested.delete(queued);
      this.release(queued);
    }
  }

  /** A job that was stopped leaves its tasks pending, for the next worker. */
  override async close(db: Database): Promise<void> {
    if (!this.#job.signal.aborted) await super.close(db);
  }
}
