import type { Database } from '../../db/database.ts';
import { addVisits, type Visit } from '../../db/pages/visits.ts';
import { type Task, TaskList } from '../../db/runs/tasks.ts';
import { cleanUrl, keyOf, siteOf } from '../access/addresses.ts';
import type { Article } from './article/read-article.ts';
import type { Scope } from './links/scope.ts';
import { isAbsurd } from './links/traps.ts';
import type { Link } from './render/watch-page.ts';
import type { SiteRequest } from './request.ts';

export interface PageToVisit {
  url: string;
  depth: number;
  /** Only barren pages have linked to it. */
  isSuspect?: boolean;
  /** Of a sitemap: robots.txt does not name it. */
  isGuess?: boolean;
  /** In a steered crawl, the page that has the link, and the link's text. */
  via?: Link;
}
export type PageTask = Task<PageToVisit>;
export type VisitedPage = Article & { url: string; depth: number; linkCount: number };

/** Lets a caller decide where a crawl goes, and what it keeps. */
export interface Steering {
  /** Lowest first; `undefined` leaves the link out. `from` is absent for a sitemap's links. */
  priorityOf?(link: Link, from?: VisitedPage): number | undefined;
  /** A page that is not relevant is not stored and does not count toward the limit. Its links are still offered. */
  isRelevant?(page: VisitedPage): boolean;
  /** Writes in the transaction that stores a page. */
  onKept?(db: Database, kept: { page: VisitedPage; pageId: number; via?: Link }): Promise<void>;
}

export const pageTasks = (runId: number): TaskList<PageToVisit> => new TaskList(runId, 'page');
/** Where the start page redirected to, which widens the scope for whichever process goes on. */
export const homeTasks = (runId: number): TaskList<PageToVisit> => new TaskList(runId, 'home');
export const sitemapTasks = (runId: number): TaskList<PageToVisit> => new TaskList(runId, 'sitemap');

export function taskFor(page: PageToVisit, priority = 0): PageTask {
  return { key: keyOf(page.url), source: siteOf(page.url).slice(0, 255), priority, payload: page };
}

interface Offer {
  links: Link[];
  depth: number;
  from?: VisitedPage;
  /** Told which links are new; says whether the page that has them is barren. */
  isBarren?(newLinks: string[]): boolean;
}

/** The pages that a run has yet to visit. They live in the library, so they take no memory and outlive the process. */
export class Frontier {
  readonly tasks: TaskList<PageToVisit>;
  readonly #runId: number;
  readonly #request: SiteRequest;
  readonly #scope: Scope;
  readonly #steering: Steering;

  constructor(runId: number, request: SiteRequest, scope: Scope, steering: Steering) {
    this.tasks = pageTasks(runId);
    this.#runId = runId;
    this.#request = request;
    this.#scope = scope;
    this.#steering = steering;
  }

  #tasksFor({ links, depth, from }: Offer): Map<string, PageTask> {
    const { priorityOf = () => (this.#request.order === 'depth' ? -depth : depth) } = this.#steering;
    const tasks = new Map<string, PageTask>();
    for (const link of links) {
      const url = cleanUrl(link.url);
      const priority = url && this.#scope.has(url) ? priorityOf({ ...link, url }, from) : undefined;
      if (!url || priority === undefined) continue;
      const via = this.#steering.priorityOf && from && { url: from.url, text: link.text };
      const task = taskFor({ url, depth, via }, priority);
      if (priority < (tasks.get(task.key)?.priority ?? Infinity)) tasks.set(task.key, task);
    }
    return tasks;
  }

  /** Whether a link gives a known task a better place, or a way past the depth limit or a trap. */
  #improves(known: PageTask & { state: string }, task: PageTask): boolean {
    if (this.#request.depth !== undefined && task.payload.depth < known.payload.depth) return true;
    if (known.state !== 'pending') return false;
    return task.priority < known.priority || Boolean(known.payload.isSuspect && !task.payload.isSuspect);
  }

  /** Queues the links that are in scope and new, and gives their number. */
  async offer(db: Database, offer: Offer): Promise<number> {
    const fresh = this.#tasksFor(offer);
    const met = (await this.tasks.find(db, [...fresh.keys()])).map((known) => {
      const task = fresh.get(known.key) as PageTask;
      fresh.delete(known.key);
      return { known, task };
    });
    const isSuspect = offer.isBarren?.([...fresh.values()].map(({ payload }) => payload.url)) || undefined;
    for (const { known, task } of met) {
      task.payload.isSuspect = isSuspect && known.payload.isSuspect;
      task.payload.depth = Math.min(task.payload.depth, known.payload.depth);
      task.priority = Math.min(task.priority, known.priority);
      if (this.#improves(known, task)) await this.tasks.requeue(db, task);
    }
    const queued: PageTask[] = [];
    const passedOver: Visit[] = [];
    for (const task of fresh.values()) {
      const { url } = task.payload;
      if (isAbsurd(url)) passedOver.push({ key: task.key, url: url.slice(0, 300), outcome: 'trap' });
      else if (offer.depth > (this.#request.depth ?? Infinity))
        passedOver.push({ key: task.key, url, outcome: 'too-deep' });
      else queued.push({ ...task, payload: { ...task.payload, isSuspect } });
    }
    await this.tasks.add(db, queued);
    await addVisits(db, this.#runId, passedOver);
    return queued.length;
  }
}
