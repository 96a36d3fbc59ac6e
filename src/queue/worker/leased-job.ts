import type { Database } from '../../../db/database.ts';
import { type Lease, updateJob, whileLeased } from '../../../db/runs/jobs.ts';
import type { Notice } from '../../access/context.ts';
import type { JobOutcome, JobReport } from '../job.ts';

const NOTICES_KEPT = 20;

/** A job as the worker that holds it sees it. */
export class LeasedJob {
  readonly lease: Lease;
  readonly runId: number;
  /** Its writes fail once the job has been taken away. */
  readonly db: Database;
  readonly #losing = new AbortController();
  readonly signal = this.#losing.signal;
  #report: JobReport = { notices: [], noticeCount: 0 };
  #sent = '';

  constructor(db: Database, { id, takes, runId }: Lease & { runId: number }) {
    this.lease = { id, takes };
    this.runId = runId;
    this.db = whileLeased(db, this.lease);
  }

  /** Stops the work, so that the job is handed back rather than ended. */
  lose(): void {
    this.#losing.abort();
  }

  tell(notice: Notice): void {
    const { notices, noticeCount } = this.#report;
    this.note({ notices: [...notices, notice].slice(-NOTICES_KEPT), noticeCount: noticeCount + 1 });
  }

  note(news: Partial<JobReport>): void {
    this.#report = { ...this.#report, ...news };
  }

  /** Lets the coordinator see the report, if it has changed. */
  async publish(): Promise<void> {
    const report = this.#report;
    if (JSON.stringify(report) === this.#sent) return;
    await updateJob(this.db, this.lease, { report });
    this.#sent = JSON.stringify(report);
  }

  /** Only the first end counts. `db` lets it join a transaction. */
  end(outcome: JobOutcome, db = this.db): Promise<void> {
    return updateJob(db, this.lease, { report: this.#report, outcome });
  }
}
