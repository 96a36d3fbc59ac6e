import { setTimeout as sleep } from 'node:timers/promises';
import type { Request, Response, Route } from 'playwright';
import type { Wall } from '../../scrapers/contract.ts';
import { checkStatus, ShutOutError } from '../../scrapers/kit/check-status.ts';
import { forPlaywright } from '../../scrapers/recipe/selectors.ts';
import { withinTime } from '../access/browser/within-time.ts';
import { HollowPageError } from '../access/driver.ts';
import { Halt } from '../access/recover.ts';
import { PushBackError } from '../errors.ts';
import { domainOf } from '../scrub/addresses.ts';
import { say } from '../words/message.ts';
import { type Manners, timeoutMsOf } from './manners.ts';
import type { Site } from './site-at.ts';
import type { Sight, TabReader } from './tab-reader.ts';
import type { TakenSearch, Takings } from './takings.ts';

const POLL_MS = 200;
/** How long a site's script gets to draw what a reply has brought. */
const QUIET_MS = 1500;
/** A site's total may move by this share while its pages are turned. */
const TOTAL_DRIFT = 0.02;

/** What only the user can get past. `failed`: no list has come. */
export type Obstacle = Wall | 'failed';

interface Tools {
  reader: TabReader;
  takings: Takings;
  manners: Manners;
  signal: AbortSignal;
  /** Siku has begun to wait for the user, or with nothing, goes on. */
  onWait(cause?: Obstacle): void;
}

/** Equal for two sights of the same rows, and undefined for anything but a list. */
const rowsOf = (sight: Sight | undefined): string | undefined =>
  sight?.reading.state === 'results'
    ? JSON.stringify(sight.reading.hits.map(({ id, record }) => [id, record.title, record.authors, record.year]))
    : undefined;

const isForData = (request: Request): boolean => ['document', 'xhr', 'fetch'].includes(request.resourceType());

/** "Take all pages": follows one list from the page that is shown to its end, as the user's own clicks would. */
export class PageTurner {
  readonly #tools: Tools;
  readonly #site: Site;
  readonly #search: TakenSearch;
  /** The pages since the user last stepped in, which may have led back to the first. */
  readonly #seen = new Set<string | undefined>();
  readonly #underWay = new Set<Request>();
  #quietFromMs = 0;
  /** What went wrong in this turn. It counts only if no new rows come. */
  #trouble: Halt | PushBackError | undefined;
  /** The site's robots.txt, while a turn of Siku's is under way. */
  #allows: ((address: string) => boolean) | undefined;

  constructor(tools: Tools, site: Site, search: TakenSearch) {
    this.#tools = tools;
    this.#site = site;
    this.#search = search;
  }

  /** A built-in source is asked as a crawl asks it. Any other site's robots.txt is obeyed. */
  get #obeysRobots(): boolean {
    return !this.#site.known || this.#site.known.source.isGuarded === true;
  }

  /** Resolves at the total or the last page. Throws `Halt` where the site, its pace or its rules end it sooner. */
  async turnFrom(first: Sight): Promise<void> {
    const { tab } = this.#tools.reader;
    tab.on('request', this.#onRequest).on('response', this.#onResponse);
    tab.on('requestfinished', this.#onEnd).on('requestfailed', this.#onEnd);
    try {
      if (this.#obeysRobots) await tab.route('**/*', this.#obeyRobots);
      await this.#turnAll(first);
    } catch (error) {
      if (!(error instanceof PushBackError)) throw error;
      await this.#tools.manners.paceOf(this.#site).pushedBack(error.said, error.retryAfterMs);
      throw new Halt('throttled', error.said);
    } finally {
      tab.off('request', this.#onRequest).off('response', this.#onResponse);
      tab.off('requestfinished', this.#onEnd).off('requestfailed', this.#onEnd);
      await withinTime(tab.unroute('**/*', this.#obeyRobots));
    }
  }

  async #turnAll(first: Sight): Promise<void> {
    const { takings, manners } = this.#tools;
    let sight = first;
    while (!this.#search.isComplete && sight.next && !this.#seen.has(rowsOf(sight))) {
      this.#seen.add(rowsOf(sight));
      await this.#turn(sight);
      const next = await this.#nextList(sight);
      if (!this.#isSameSearch(next)) throw new Halt('interrupted', say('anotherListShown'));
      await takings.take(next, this.#search);
      if (rowsOf(next) !== rowsOf(sight)) manners.paceOf(this.#site).succeeded();
      sight = next;
    }
  }

  async #turn(sight: Sight): Promise<void> {
    const { reader, manners, signal } = this.#tools;
    const target = sight.next?.url ?? sight.url;
    this.#allows = undefined;
    const allows = this.#obeysRobots ? await manners.rulesAt(target, signal) : undefined;
    if (allows?.(target) === false) throw new Halt('failed', say('robotsForbidTurn'));
    await manners.paceOf(this.#site).turn(signal);
    // The page may have changed while Siku waited for its turn.
    const now = await reader.look();
    this.#trouble = undefined;
    this.#quietFromMs = Date.now();
    if (!now?.next || rowsOf(now) !== rowsOf(sight) || (await this.#wallIn(now)) === 'challenge') return;
    signal.throwIfAborted();
    this.#allows = allows;
    const control = now.frame.locator(forPlaywright(now.next.selector)).filter({ visible: true }).first();
    // The mouse is the user's, and would not reach a tab in the background or a control under the bar.
    await withinTime(
      control.evaluate((next: HTMLElement) => (next.querySelector<HTMLElement>('a, button') ?? next).click()),
    );
  }

  /** Waits for other rows than `before`. At a wall, or where none come, it waits for the user as long as that takes. */
  async #nextList(before: Sight): Promise<Sight> {
    const { reader, manners, signal, onWait } = this.#tools;
    const deadline = Date.now() + timeoutMsOf(this.#site.known);
    let awaited: Obstacle | undefined;
    /** The list has been away, or behind a wall. If the same page comes back, it is turned again. */
    let hasLeft = false;
    for (let lastRows: string | undefined; ; ) {
      await sleep(POLL_MS, undefined, { signal });
      const sight = await reader.look();
      const rows = rowsOf(sight);
      const isNew = rows !== undefined && rows !== rowsOf(before);
      const wall = isNew ? undefined : await this.#wallIn(sight);
      if (wall) this.#quietFromMs = Date.now();
      const isLate = Date.now() > deadline;
      const isQuiet = Date.now() - this.#quietFromMs > QUIET_MS && this.#underWay.size === 0;
      if (sight && rows && rows === lastRows && (isNew || (hasLeft && !wall && (isQuiet || isLate)))) {
        if (hasLeft) this.#seen.clear();
        onWait();
        return sight;
      }
      lastRows = rows;
      if (isNew) continue;
      const empty = sight?.reading.state === 'empty' ? sight.reading : undefined;
      const trouble = !wall && !awaited && (isQuiet || isLate) ? this.#trouble : undefined;
      // A bare refusal is how CNKI and others ask for a check that their page does not show.
      if (trouble instanceof ShutOutError) await manners.paceOf(this.#site).pushedBack(trouble.said);
      else if (trouble) throw trouble;
      else if (!wall && !awaited) {
        // With no total to meet, a control that does nothing marks the last page.
        if (isLate && rows && this.#search.total === undefined) return before;
        if (empty?.capped) throw new Halt('capped', say('state.capped'));
        if (isLate && empty) throw new HollowPageError(this.#seen.size + 1);
      }
      const isLost = isLate || trouble !== undefined || (isQuiet && !rows && !empty);
      const cause = wall ?? (isLost ? 'failed' : awaited);
      if (cause !== awaited) onWait(cause);
      awaited = cause;
      hasLeft ||= wall !== undefined || (isLost && !rows);
      // What is asked for from now on is the user's own doing.
      if (cause) this.#allows = undefined;
    }
  }

  async #wallIn(sight: Sight | undefined): Promise<Wall | undefined> {
    const state = sight?.reading.state;
    if (state === 'challenge' || state === 'login') return state;
    const { known } = this.#site;
    return known && withinTime(known.source.wall(this.#tools.reader.tab, known.selectors));
  }

  #isSameSearch({ site, query, reading }: Sight): boolean {
    const { source, query: asked = query, total = 0 } = this.#search;
    const stated = (reading.state === 'results' && total && reading.total) || total;
    return site.name === source && (query ?? asked) === asked && Math.abs(stated - total) <= total * TOTAL_DRIFT;
  }

  /** A control that is worked by script shows where it leads only as it asks. */
  readonly #obeyRobots = (route: Route): Promise<unknown> => {
    const request = route.request();
    if (!isForData(request) || this.#allows?.(request.url()) !== false) return withinTime(route.fallback());
    this.#trouble ??= new Halt('failed', say('robotsForbidTurn'));
    return withinTime(route.abort('aborted'));
  };

  readonly #onRequest = (request: Request): void => {
    if (isForData(request) && domainOf(request.url()) === domainOf(this.#site.base)) this.#underWay.add(request);
  };

  readonly #onResponse = (response: Response): void => {
    try {
      if (this.#underWay.has(response.request())) checkStatus(response.status(), response.headers());
    } catch (error) {
      if (error instanceof PushBackError) this.#trouble = error;
      // A script may never read a refusal's body, and then the request never ends.
      this.#onEnd(response.request());
    }
  };

  readonly #onEnd = (request: Request): void => {
    if (this.#underWay.delete(request)) this.#quietFromMs = Date.now();
  };
}
