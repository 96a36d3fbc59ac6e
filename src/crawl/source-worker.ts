import { setTimeout as sleep } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import { isThin } from '../../scrapers/kit/drive/check-results.ts';
import { wallHalt } from '../access/ask-user.ts';
import { notice } from '../access/context.ts';
import { type Driver, LayoutError, WallError } from '../access/driver.ts';
import type { Lane } from '../access/lane.ts';
import { Halt } from '../access/recover.ts';
import { PushBackError, RetryError, SkipItemError } from '../errors.ts';
import type { SourceProgress } from '../run/events.ts';
import { say } from '../words/message.ts';
import type { Queued } from './details/details.ts';
import type { Exports } from './details/exports.ts';
import type { Lister } from './listing/lister.ts';
import { worstOf } from './run-report.ts';
import type { SourceContext } from './run-sources.ts';
import { storeDetail } from './store-hits.ts';

const IDLE_MS = 25;
const LIST_TRIES = 3;
const DETAIL_TRIES = 3;
const MAX_FAILED_SEARCHES_IN_A_ROW = 2;
const MAX_DETAIL_FAULTS_IN_A_ROW = 8;
const MAX_DETAIL_WALLS_IN_A_ROW = 3;
/** Where links expire, the next page is listed only when fewer than this many details are waiting. */
const LIST_AHEAD = 60;
/** How long details wait for other sources' lists, which may make them unnecessary. */
const MAX_HOLD_MS = 120_000;
const LEAST_SILENCE_MS = 20_000;

interface Trouble {
  error: unknown;
  driver: Driver | undefined;
  queued: Queued;
}

/** What is no fault of the site must never be passed over. Next comes the refusal that asks for the longest wait. */
function gravity({ error }: { error: unknown }): number {
  if (error instanceof PushBackError) return error.retryAfterMs ?? 0;
  return [RetryError, SkipItemError, WallError].some((kind) => error instanceof kind) ? -1 : Infinity;
}

/** Another source of the run, whose list may make a detail unnecessary. */
export type Rival = Pick<SourceWorker, 'isListingFreely'>;

/** All of one source's work in a run: it lists first, and pulls details from the balancer when it is free. */
export class SourceWorker {
  readonly #context: SourceContext;
  readonly #lane: Lane;
  readonly #listers: Lister[];
  readonly name: string;
  readonly #tabs: LimitFunction;
  readonly #fetching = new Set<Promise<void>>();
  readonly #troubles: Trouble[] = [];
  readonly #inARow = { listFaults: 0, failedSearches: 0, detailFaults: 0, detailWalls: 0 };
  #activity: SourceProgress['activity'] = 'starting';
  #fetched: number;
  #lastListedMs = Date.now();
  #holdingSinceMs: number | undefined;
  #linksJustRenewed = false;
  #halt: Halt | undefined;

  constructor(context: SourceContext, listers: Lister[], fetchedBefore: number) {
    const { lane } = context;
    this.#context = context;
    this.#lane = lane;
    this.#listers = listers;
    this.name = lane.source.name;
    this.#tabs = pLimit(lane.settings.tabs);
    this.#fetched = fetchedBefore;
  }

  /** Whether more rows can be expected from it soon. */
  get isListingFreely(): boolean {
    const silenceMs = Math.max(LEAST_SILENCE_MS, 5 * this.#lane.pace.meanGapMs);
    const isActive = this.#activity === 'starting' || this.#activity === 'listing';
    const isListing = this.#listers.some((lister) => lister.isListing);
    return isActive && isListing && !this.#lane.source.linksExpire && Date.now() - this.#lastListedMs < silenceMs;
  }

  get progress(): SourceProgress {
    const listings = this.#listers.map(({ listing }) => listing);
    const totals = listings.flatMap(({ total }) => total ?? []);
    const { available, share } = this.#context.details.loadOf(this.name);
    const pagesLeft = this.#listers.reduce(
      (sum, { rowsLeft = Number.NaN, pageSize }) => sum + Math.ceil(rowsLeft / (pageSize || 50)),
      0,
    );
    const secondsLeft = Math.ceil(((pagesLeft + share) * this.#lane.pace.observedGapMs) / 1000);
    return {
      activity: this.#activity,
      total: totals.length > 0 ? totals.reduce((sum, total) => sum + total) : null,
      listed: listings.reduce((sum, { listed }) => sum + listed, 0),
      details: this.#fetched,
      queued: available,
      secondsLeft: Number.isNaN(secondsLeft) ? null : secondsLeft,
      state: this.#halt?.state ?? worstOf(listings)?.state ?? 'complete',
    };
  }

  /** At most: other sources, or the library, may make some details needless. */
  get #requestsNeeded(): number {
    const rowsLeft = this.#listers.reduce((sum, { rowsLeft = 0 }) => sum + rowsLeft, 0);
    return rowsLeft + Math.ceil(rowsLeft / 50) + this.#context.details.loadOf(this.name).available;
  }

  /** `keepsLane`: the caller has more work for the source, and closes its lane itself. */
  async run(others: Rival[], { keepsLane = false } = {}): Promise<void> {
    try {
      while (!this.#halt && (await this.#step(others))) this.#context.signal.throwIfAborted();
    } catch (error) {
      await Promise.all(this.#fetching);
      const interrupted = this.#context.signal.aborted;
      if (!interrupted && !(error instanceof Halt)) throw error;
      const halt = this.#haltFor(error);
      this.#stopDetails(halt);
      for (const lister of this.#listers) await lister.halt(halt);
      this.#halt = halt;
    } finally {
      this.#activity = 'stopped';
      for (const said of this.#context.blanks.warnings) this.#context.emit(notice(said, this.name));
      if (!keepsLane) await this.#lane.close();
    }
  }

  #haltFor(error: unknown): Halt {
    if (!(error instanceof Halt)) return new Halt('interrupted', say('runStopped'));
    // A source that has answered was searched, so what it now withholds is missing.
    const hasAnswered = this.#listers.some(({ listing }) => listing.searchedAt !== null);
    return error.state === 'skipped' && hasAnswered
      ? new Halt('login', error.said)
      : (this.#context.exports?.withOffer(error) ?? error);
  }

  /** False once nothing is left. */
  async #step(others: Rival[]): Promise<boolean> {
    const { db, details, signal } = this.#context;
    const { available } = details.loadOf(this.name);
    const lister = this.#listers.find(({ hasWork }) => hasWork);
    const hasFreeTab = this.#fetching.size < this.#tabs.concurrency;
    if (this.#troubles.length > 0) await this.#recoverFromDetails();
    else if (lister && !(this.#lane.source.linksExpire && available >= LIST_AHEAD)) await this.#list(lister);
    else if (available > 0 && hasFreeTab && !this.#holdsBack(others)) await this.#startDetail();
    else if (lister || details.holds(this.name) || this.#fetching.size > 0)
      await Promise.race([sleep(IDLE_MS, undefined, { signal }), ...this.#fetching]);
    else return details.takeBackUncovered(db, this.name);
    return true;
  }

  #holdsBack(others: Rival[]): boolean {
    this.#holdingSinceMs ??= Date.now();
    const holds = Date.now() - this.#holdingSinceMs < MAX_HOLD_MS && others.some((other) => other.isListingFreely);
    if (holds) this.#activity = 'waiting';
    return holds;
  }

  async #list(lister: Lister): Promise<void> {
    this.#activity = 'listing';
    try {
      if (await this.#tabs(() => lister.step())) {
        this.#lane.succeeded();
        Object.assign(this.#inARow, { listFaults: 0, failedSearches: 0 });
      }
      this.#lastListedMs = Date.now();
      this.#context.exports?.offerIfShort(this.#context, this.#requestsNeeded);
    } catch (listError) {
      await Promise.all(this.#fetching);
      // Whatever stopped the list stopped the other tabs too, and is reacted to once.
      const { error, driver } = await this.#takeTrouble([{ error: listError, driver: lister.abandonWalk() }]);
      const fault = await this.#recover(error, driver);
      if (!fault) return;
      // An API that refuses a query will refuse it again, and may well take the next.
      if (error instanceof SkipItemError && this.#lane.source.kind === 'api') return lister.halt(fault);
      if (++this.#inARow.listFaults < LIST_TRIES) return this.#lane.pace.pause(this.#inARow.listFaults);
      this.#inARow.listFaults = 0;
      const failing = ++this.#inARow.failedSearches < MAX_FAILED_SEARCHES_IN_A_ROW ? [lister] : this.#listers;
      for (const failed of failing) await failed.halt(fault);
    }
  }

  /** Gives the one trouble to react to, and gets rid of the tabs of the rest, whose work is simply tried again. */
  async #takeTrouble<Other extends Omit<Trouble, 'queued'> = never>(others: Other[] = []): Promise<Trouble | Other> {
    const troubles = [...others, ...this.#troubles.splice(0)];
    const chosen = troubles.reduce((worst, trouble) => (gravity(trouble) > gravity(worst) ? trouble : worst));
    for (const trouble of troubles) if (trouble !== chosen) await this.#lane.discard(trouble.driver);
    return chosen;
  }

  async #recover(error: unknown, driver: Driver | undefined): Promise<Halt | undefined> {
    this.#activity = error instanceof WallError ? 'needs-user' : 'waiting';
    this.#lastListedMs = 0;
    const fault = await this.#lane.recover(error, driver);
    // The hand-off may have moved the source to another browser.
    if (error instanceof WallError) await this.#abandonWalks();
    return fault;
  }

  async #abandonWalks(): Promise<void> {
    for (const lister of this.#listers) await this.#lane.discard(lister.abandonWalk());
  }

  /** The turn comes first, so that a source which must wait keeps no task from the others. */
  async #startDetail(): Promise<void> {
    const { db, details, exports, signal } = this.#context;
    this.#activity = 'details';
    await this.#lane.pace.turn(signal);
    while (this.#troubles.length === 0) {
      const queued = details.take(this.name);
      if (!queued) return;
      if (!(await details.claim(db, queued))) continue;
      if (exports?.covers(this.#context, queued)) return this.#export(exports, queued);
      const fetching = this.#tabs(() => this.#fetchDetail(queued)).finally(() => this.#fetching.delete(fetching));
      this.#fetching.add(fetching);
      return;
    }
  }

  /** No other tab starts meanwhile, since it might fetch a page that the batch makes needless. */
  async #export(exports: Exports, queued: Queued): Promise<void> {
    try {
      const ended = await this.#tabs(() => exports.fetch(this.#context, queued));
      this.#fetched += ended;
    } catch (error) {
      this.#troubles.push({ error, driver: undefined, queued });
    } finally {
      this.#context.details.release(queued);
    }
  }

  async #fetchDetail(queued: Queued): Promise<void> {
    const { details, recording } = this.#context;
    const { key, hit } = queued;
    let driver: Driver | undefined;
    recording?.listener.detailTried?.(key);
    try {
      driver = await this.#lane.open(1);
      const reading = await driver.read(
        (controller) => controller.detail?.(hit) ?? Promise.reject(new SkipItemError(say('hasNoDetailPage'))),
      );
      if (reading.state !== 'detail') throw new LayoutError(say('linkLedToNoDetail'));
      if (isThin(hit, reading.hit)) throw new LayoutError(say('detailTooThin'));
      const { id = reading.hit.id, url = reading.hit.url } = hit;
      await storeDetail(this.#context, queued, { ...reading.hit, id, url });
      this.#lane.release(driver);
      this.#lane.succeeded();
      Object.assign(this.#inARow, { detailFaults: 0, detailWalls: 0 });
      this.#linksJustRenewed = false;
      this.#fetched += 1;
    } catch (error) {
      this.#troubles.push({ error, driver, queued });
    } finally {
      details.release(queued);
    }
  }

  /** Tabs that fail together mostly share the cause. */
  async #recoverFromDetails(): Promise<void> {
    await Promise.all(this.#fetching);
    const { error, driver, queued } = await this.#takeTrouble();
    // An expired link leads to the same wall as a real challenge, so fresh links are tried before the user is.
    if (error instanceof WallError && this.#lane.source.linksExpire && !this.#linksJustRenewed) {
      this.#linksJustRenewed = true;
      for (const task of this.#context.details.tasksOf(this.name)) this.#context.details.setStale(task, true);
      await this.#lane.discard(driver);
      return this.#abandonWalks();
    }
    // The lane's own count of walls starts again with each page that is listed for fresh links.
    const { source } = this.#lane;
    if (
      error instanceof WallError &&
      source.kind === 'browser' &&
      ++this.#inARow.detailWalls > MAX_DETAIL_WALLS_IN_A_ROW
    ) {
      await this.#lane.discard(driver);
      throw wallHalt(source, error);
    }
    const fault = await this.#recover(error, driver);
    if (error instanceof WallError) this.#linksJustRenewed = false;
    if (!fault) return;
    if (++queued.failures >= DETAIL_TRIES || error instanceof SkipItemError) {
      this.#context.details.giveUp(queued, fault);
    }
    if (++this.#inARow.detailFaults >= MAX_DETAIL_FAULTS_IN_A_ROW) this.#stopDetails(fault);
    else await this.#lane.pace.pause(queued.failures);
  }

  /** Leaves what this source holds to the other holders. */
  #stopDetails(halt: Halt): void {
    const { details } = this.#context;
    for (const queued of details.tasksOf(this.name)) details.giveUp(queued, halt);
  }
}
