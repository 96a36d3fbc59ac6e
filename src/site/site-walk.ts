import type { ListingState } from '../../db/schema/runs.ts';
import { siteOf } from '../access/addresses.ts';
import { Halt } from '../access/recover.ts';
import { RetryError } from '../errors.ts';
import type { RunContext } from '../run/context.ts';
import { say } from '../words/message.ts';
import { type PageTask, pageTasks, sitemapTasks } from './frontier.ts';
import { SITE_DEFAULTS, type SiteRequest } from './request.ts';
import { siteReport } from './site-report.ts';
import type { SiteVisitor, VisitResult } from './site-visitor.ts';

const TRIES = 3;
/** So many pages in a row that fail for the first time mean that the site is down, or has shut the crawl out. */
const MAX_FAILURES_IN_A_ROW = 20;

/** What a walk needs of a visitor, which may pass the visits on to other machines. */
export type Visitor = Pick<SiteVisitor, 'visit' | 'visitSitemap' | 'findSitemaps' | 'paceOf' | 'close'>;

/** Keeps a run's tabs busy until its frontier is empty or its limit is reached. */
export class SiteWalk {
  readonly #context: RunContext;
  readonly #request: SiteRequest;
  readonly #visitor: Visitor;
  readonly #limit: number;
  readonly #underWay = new Set<string>();
  #pages = 0;
  #waiting = 0;
  #visitsLeft = Infinity;
  #failuresInARow = 0;
  #isRetrying = false;
  #stop: { error: unknown } | undefined;

  constructor(context: RunContext, request: SiteRequest, visitor: Visitor) {
    this.#context = context;
    this.#request = request;
    this.#visitor = visitor;
    this.#limit = typeof request.limit === 'number' ? request.limit : Infinity;
  }

  /** Throws `Halt` when the site must be left alone. */
  async run(): Promise<void> {
    const { db, runId } = this.#context;
    const lists = [pageTasks(runId), sitemapTasks(runId)];
    const isResumed = (await siteReport(db, runId)).failed > 0;
    // A page that failed is tried again after all the others, when its trouble has had time to pass.
    for (let tries = 1; ; tries++) {
      ({ pages: this.#pages, waiting: this.#waiting } = await siteReport(db, runId));
      const visited = (await pageTasks(runId).counts(db)).filter(({ state }) => state !== 'pending');
      this.#visitsLeft = visited.reduce((left, { count }) => left - count, this.#request.maxVisits ?? Infinity);
      await this.#drain();
      // Where the start page leads settles the scope, so sitemaps wait for it while it has tries left.
      const awaitsStart = this.#pages === 0 && tries < TRIES && (await siteReport(db, runId)).failed > 0;
      if (!awaitsStart) await this.#readSitemaps();
      if (this.#pages >= this.#limit) return;
      const { waiting } = await siteReport(db, runId);
      // Being throttled costs no try: the pace itself gives up on a site that keeps refusing.
      const retried: ListingState[] = tries < TRIES ? ['throttled', 'failed'] : ['throttled'];
      for (const list of lists) await list.reopen(db, isResumed && tries === 1 ? undefined : retried);
      const [again] = (await Promise.all(lists.map((list) => list.list(db, 'pending', 1)))).flat();
      if (!again || (this.#visitsLeft <= 0 && (await siteReport(db, runId)).waiting === waiting)) return;
      this.#isRetrying = true;
      await this.#visitor.paceOf(again.payload.url).pause(Math.min(tries, TRIES) + 1);
    }
  }

  /** Sitemaps come last, so that a limit is spent on what the links reach first. */
  async #readSitemaps(): Promise<void> {
    const { db, runId } = this.#context;
    const { sitemaps = this.#request.depth === undefined } = this.#request;
    if (!sitemaps || this.#pages >= this.#limit) return;
    await this.#visitor.findSitemaps().catch(async (error: unknown) => {
      if (!(error instanceof RetryError)) throw error;
      // robots.txt cannot be read. Where pages have failed, that is their reason too, and this is tried again with them.
      if ((await siteReport(db, runId)).failed === 0) throw new Halt('failed', error.said);
    });
    while (this.#pages < this.#limit) {
      const [task] = await sitemapTasks(runId).list(db, 'pending', 1);
      if (!task) return;
      this.#waiting += (await this.#visitor.visitSitemap(task)).queued;
      await this.#drain();
    }
  }

  async #drain(): Promise<void> {
    const { db, runId, signal, recording } = this.#context;
    // Which of two copies is kept, and which pages fill a limit, must be the same when a recording is replayed.
    const tabs = recording ? 1 : (this.#request.concurrency ?? SITE_DEFAULTS.concurrency);
    let wake = (): void => {};
    const onAbort = (): void => wake();
    signal.addEventListener('abort', onAbort);
    while (!signal.aborted) {
      const changed = new Promise<void>((resolve) => {
        wake = resolve;
      });
      const busy = new Set(this.#underWay);
      const room = this.#stop ? 0 : Math.min(tabs, this.#limit - this.#pages, this.#visitsLeft + busy.size) - busy.size;
      const next = room > 0 ? await pageTasks(runId).list(db, 'pending', room + busy.size) : [];
      const tasks = next.filter(({ key }) => !busy.has(key)).slice(0, room);
      if (tasks.length + busy.size === 0) break;
      this.#visitsLeft -= tasks.length;
      for (const task of tasks) void this.#visit(task).then(() => wake());
      await changed;
    }
    signal.removeEventListener('abort', onAbort);
    signal.throwIfAborted();
    if (this.#stop) throw this.#stop.error;
  }

  async #visit(task: PageTask): Promise<void> {
    this.#underWay.add(task.key);
    try {
      this.#count(await this.#visitor.visit(task), task);
    } catch (error) {
      this.#stop ??= { error };
    }
    this.#underWay.delete(task.key);
  }

  #count({ isNewPage, queued, failure }: VisitResult, { payload }: PageTask): void {
    this.#pages += Number(isNewPage);
    this.#waiting = Math.max(0, this.#waiting + queued - 1);
    const left = Math.min(this.#waiting, this.#limit - this.#pages);
    const secondsLeft = Math.round((left * this.#visitor.paceOf(payload.url).observedGapMs) / 1000);
    const site = siteOf(this.#request.url);
    this.#context.emit({ type: 'pages', site, pages: this.#pages, waiting: this.#waiting, secondsLeft });
    this.#failuresInARow = failure && !this.#isRetrying ? this.#failuresInARow + 1 : 0;
    if (failure && this.#failuresInARow >= MAX_FAILURES_IN_A_ROW)
      throw new Halt(failure.state, say('pagesFailedInARow', { count: MAX_FAILURES_IN_A_ROW, cause: failure.said }));
  }
}
