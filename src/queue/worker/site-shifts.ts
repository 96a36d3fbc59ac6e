import type { Database } from '../../../db/database.ts';
import type { Notice } from '../../access/context.ts';
import type { CrawlEvent } from '../../run/events.ts';
import { SiteVisitor } from '../../site/site-visitor.ts';
import type { SiteOrder } from '../job.ts';
import type { LeasedJob } from './leased-job.ts';
import type { Workbench } from './run-worker.ts';

interface Shift {
  id: string;
  visitor: Promise<SiteVisitor>;
  ending: AbortController;
  /** They belong to no one page, so the next job to end takes them along. */
  notices: Notice[];
}

/** A worker's visitors, one for each site run that it has had a page of, so that tabs and robots.txt are reused. */
export class SiteShifts {
  readonly #db: Database;
  readonly #bench: Workbench;
  readonly #byRun = new Map<number, Shift>();

  constructor(db: Database, bench: Workbench) {
    this.#db = db;
    this.#bench = bench;
  }

  get runIds(): number[] {
    return [...this.#byRun.keys()];
  }

  #shiftFor(runId: number, { shift: id, request }: SiteOrder): Shift {
    const known = this.#byRun.get(runId);
    if (known?.id === id && !known.ending.signal.aborted) return known;
    void this.end(runId);
    const ending = new AbortController();
    const notices: Notice[] = [];
    const emit = (event: CrawlEvent): void => void (event.type === 'notice' && notices.push(event));
    const context = this.#bench.contextFor({ db: this.#db, runId, signal: ending.signal, emit });
    const shift = { id, visitor: SiteVisitor.open(context, request), ending, notices };
    shift.visitor.catch(() => ending.abort());
    this.#byRun.set(runId, shift);
    return shift;
  }

  async work(job: LeasedJob, order: SiteOrder): Promise<unknown> {
    const { visitor: opening, ending, notices } = this.#shiftFor(job.runId, order);
    const visitor = await opening;
    const takeNotices = (): void => {
      for (const notice of notices.splice(0)) job.tell(notice);
    };
    try {
      if (order.kind === 'find-sitemaps') return await visitor.findSitemaps();
      if (order.kind === 'sitemap') return await visitor.visitSitemap(order.task);
      // The job ends in the page's own transaction, so the coordinator counts each page once whenever a worker dies.
      return await visitor.visit(order.task, (store) =>
        job.db.write(async (db) => {
          const result = await store(db);
          takeNotices();
          await job.end({ result }, db);
          return result;
        }),
      );
    } catch (error) {
      if (ending.signal.aborted) job.lose();
      throw error;
    } finally {
      takeNotices();
    }
  }

  /** Stops the run's visits here. It never throws. */
  async end(runId: number): Promise<void> {
    const shift = this.#byRun.get(runId);
    this.#byRun.delete(runId);
    shift?.ending.abort();
    await shift?.visitor.then((visitor) => visitor.close()).catch(() => {});
  }
}
