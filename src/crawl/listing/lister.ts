import { type Listing, type ListingChange, updateListing } from '../../../db/runs/listings.ts';
import { conditionsOf } from '../../../scrapers/kit/query/conditions.ts';
import { notice } from '../../access/context.ts';
import { type Driver, HollowPageError } from '../../access/driver.ts';
import type { Halt } from '../../access/recover.ts';
import { SkipItemError } from '../../errors.ts';
import { type Message, say, word } from '../../words/message.ts';
import type { Queued } from '../details/details.ts';
import type { ListedAt } from '../details/tasks.ts';
import type { Place } from '../plan/search-plan.ts';
import type { SourceContext } from '../run-sources.ts';
import { storePage } from '../store-hits.ts';
import { Intake } from './intake.ts';
import { type Bookmark, FIRST_PAGE, type Part, Parts } from './parts.ts';
import type { Recheck } from './recheck.ts';
import { NO_END_SEEN, Walk, type WalkedPage } from './walk.ts';

/** The same later page is hollow this often while the pages before it answer: that is a cap, not a refusal. */
const HOLLOW_PAGES_FOR_A_CAP = 3;
/** How far a row may have moved down the list by the time that it is looked for again. */
const DRIFT_PAGES = 2;
const NEARLY_ALL = 0.97;

const isSamePlace = (a: Place, b: Place): boolean =>
  a.sort === b.sort && JSON.stringify(a.within) === JSON.stringify(b.within);

/** Lists one search at one source, a page a step, until it has the stated total, the limit, or nothing left to try. */
export class Lister {
  readonly listing: Listing;
  readonly #context: SourceContext;
  readonly #parts: Parts;
  readonly #intake: Intake;
  readonly #recheck: Recheck | undefined;
  #walk: { pages: Walk; of: Place } | undefined;
  #hollow = { page: 0, times: 0 };
  #halted = false;
  /** Rows on the fullest page so far. */
  pageSize = 0;

  /** `queryRows` is shared by the searches that one query was split into, which have one limit between them. */
  constructor(context: SourceContext, listing: Listing, queryRows = new Set<string>()) {
    this.listing = listing;
    this.#context = context;
    this.#recheck = context.recheckOf?.(listing);
    this.#parts = new Parts(context.lane.source, listing.cursor as string);
    this.#intake = new Intake(context, this.#parts.plan, queryRows);
  }

  /** Takes up where an earlier command left off. A listing that ended short is tried afresh. */
  async load(): Promise<void> {
    await this.#intake.load(this.listing.id);
    if (this.listing.state === 'complete' || this.listing.state === 'limit') return;
    if (!this.#parts.current) this.#parts.restart(this.#intake.positions, this.listing.total ?? undefined);
    this.#settle('pending');
    await updateListing(this.#context.db, this.listing.id, this.#tally());
  }

  get isListing(): boolean {
    return !this.#halted && this.#parts.current !== undefined;
  }

  get #isAtLimit(): boolean {
    return this.#intake.queryCount >= this.#context.limit;
  }

  get hasWork(): boolean {
    return this.isListing || (!this.#halted && this.#stale.length > 0);
  }

  /** Rows still to read, once the total is known. */
  get rowsLeft(): number | undefined {
    if (!this.isListing || this.#isAtLimit) return 0;
    const { total } = this.listing;
    return total === null ? undefined : Math.max(0, Math.min(total, this.#context.limit) - this.#intake.count);
  }

  get #stale(): Queued[] {
    return this.#context.details.staleIn(this.listing.id);
  }

  /** Gives up its tab, which is in an unknown state after any trouble. The next step searches again. */
  abandonWalk(): Driver | undefined {
    const driver = this.#walk?.pages.driver;
    this.#walk = undefined;
    return driver;
  }

  /** Reads and stores one page. True if that got the run further, rather than back to where it was. */
  async step(): Promise<boolean> {
    const part = this.#parts.current;
    if (!part) return this.#refreshLinks();
    if (this.#isAtLimit) {
      this.#parts.stop();
      this.#settle('limit');
      await updateListing(this.#context.db, this.listing.id, this.#tally());
      return false;
    }
    const bookmark = part.bookmark ?? FIRST_PAGE;
    const page = await this.#read(part, bookmark, part.total)
      .then((read) => this.#allowForWidth(part, read))
      .catch((error: unknown) => this.#deadEnd(part, error));
    const rows = this.#intake.number(page.results.hits, this.#context.limit);
    const seen = rows.map(({ identity, position, hit }) => ({ key: identity, position, year: hit.record.year }));
    this.#parts.saw(this.#recheck?.saw(seen) ?? seen.map(({ position }) => position));
    const isFurther = page.after.page > bookmark.page;
    await this.#account(part, page, isFurther);
    this.#parts.advance(this.#intake.sampleOf);
    if (this.#isAtLimit) this.#parts.stop();
    if (!this.#parts.current) this.#conclude(part);
    await storePage(this.#context, {
      listing: this.listing,
      rows,
      origin: this.#originOf(part, page),
      change: this.#tally(),
    });
    if (page.isLast || this.#parts.current !== part) this.#endWalk();
    return isFurther;
  }

  async #read(place: Place, bookmark: Bookmark, total?: number): Promise<WalkedPage> {
    if (this.#walk && !isSamePlace(this.#walk.of, place)) this.#endWalk();
    if (!this.#walk) {
      const waiting = this.#stale
        .filter(({ origin }) => isSamePlace(origin, place))
        .map(({ origin }) => origin.bookmark);
      const from = waiting.reduce((earliest, other) => (other.page < earliest.page ? other : earliest), bookmark);
      const { lane } = this.#context;
      const pages = new Walk(lane, await lane.open(), this.#parts.plan.translationOf(place), from, total);
      this.#walk = { pages, of: place };
    }
    return this.#walk.pages.next();
  }

  /** Inference may list more widely than was asked. The listing then checks the rest itself, and keeps the wider total. */
  #allowForWidth(part: Part, page: WalkedPage): WalkedPage {
    const { plan } = this.#parts;
    const { leavesOut } = page.results;
    if (!leavesOut) return plan.leftOut.length > 0 ? { ...page, results: { ...page.results, total: undefined } } : page;
    const leftOut = conditionsOf(plan.search).filter(leavesOut);
    const isNewlyWider = leftOut.length > plan.leftOut.length;
    if (part.within.some(leavesOut) || (isNewlyWider && !this.#parts.isWhole(part)))
      throw new SkipItemError(say('searchNeedsControls'));
    plan.leftOut = leftOut;
    if (isNewlyWider) this.#note(say('conditionsCheckedLocally'));
    return page;
  }

  #endWalk(): void {
    const driver = this.abandonWalk();
    if (driver) this.#context.lane.release(driver);
  }

  /** Errors that end one part rather than the search are turned into its last page. */
  #deadEnd(part: Part, error: unknown): WalkedPage {
    const before = part.bookmark ?? FIRST_PAGE;
    const shortfall = this.listing.total === null ? NO_END_SEEN : undefined;
    const last = {
      results: { state: 'results' as const, hits: [], hasNext: false, shortfall },
      before,
      after: { ...before, page: before.page + 1 },
      isLast: true,
    };
    if (error instanceof SkipItemError && !this.#parts.isWhole(part)) return last;
    if (!(error instanceof HollowPageError) || error.page <= Math.max(1, before.page)) throw error;
    this.#hollow = { page: error.page, times: this.#hollow.page === error.page ? this.#hollow.times + 1 : 1 };
    if (this.#hollow.times < HOLLOW_PAGES_FOR_A_CAP) throw error;
    this.#hollow = { page: 0, times: 0 };
    return last;
  }

  /** Notes what a page says of its part, and cuts the part at once if it is plainly over the cap. */
  async #account(part: Part, { results, after, isLast }: WalkedPage, isFurther: boolean): Promise<void> {
    const { listing } = this;
    this.pageSize = Math.max(this.pageSize, results.hits.length);
    listing.searchedAt ??= new Date().toISOString();
    part.total = results.total ?? part.total;
    part.shortfall ??= results.shortfall;
    if (this.#parts.isWhole(part)) listing.total = part.total ?? null;
    if (this.#parts.isWhole(part)) listing.said.sort = results.sort ?? listing.said.sort;
    for (const message of results.notes ?? []) this.#note(message);
    if (isFurther) {
      part.bookmark = after;
      part.lost += results.unreadable ?? 0;
      listing.unreadable += results.unreadable ?? 0;
    }
    if (isLast) part.bookmark = undefined;
    // A list that ends mid-page and just short of its total has an inexact total or shifting rows, not a cap.
    const endsOnFullPage = after.page > 1 && after.shown % this.pageSize === 0;
    const hitCap = isLast && after.shown > 0 && after.shown < (part.total ?? 0) * (endsOnFullPage ? 1 : NEARLY_ALL);
    this.#parts.reach = results.reach ?? (hitCap ? after.shown : this.#parts.reach);

    this.#recheck?.consider(this.#parts, this.pageSize);
    if (part.rows.size >= (part.total ?? Infinity)) return;

    const wantsPastCap = this.#context.limit - this.#intake.count > (this.#parts.reach ?? Infinity) - after.shown;
    if (!this.#parts.isOverCap(part) || !wantsPastCap || part.tried.length > 0 || (after.page > 1 && !isLast)) return;
    part.offeredYears = await this.#offeredYears(part);
    if (this.#parts.cut(part, this.#intake.sampleOf)) part.bookmark = undefined;
  }

  /** Without them the part is cut another way, so a failure here costs nothing. */
  async #offeredYears(part: Part): Promise<number[]> {
    if (part.within.some(({ kind }) => kind === 'years')) return [];
    const years = this.#walk?.pages.driver.call(async (controller) => controller.years?.());
    return (await years?.catch(() => undefined)) ?? [];
  }

  #note(said: Message | string): void {
    const { notes } = this.listing.said;
    if (notes.some((note) => word(note) === word(said))) return;
    notes.push(said);
    this.#context.emit(notice(said, this.listing.source));
  }

  #settle(state: Listing['state'], reason: Message | string | null = null): void {
    this.listing.state = state;
    this.listing.said.reason = reason;
  }

  #conclude({ shortfall }: Part): void {
    const count = this.#intake.count + (this.#recheck?.assumed ?? 0);
    const { total, unreadable } = this.listing;
    const missing = total === null ? unreadable : Math.max(0, total - count);
    const mayLack = total === null || missing > 0;
    const { reach = Infinity } = this.#parts;
    const cause = reach < (total ?? 0) ? say('showsOnlySome', { reach }) : say('pagesRepeat');
    this.listing.unreadable = Math.min(unreadable, missing);
    if (mayLack && (this.#isAtLimit || count >= this.#context.limit)) this.#settle('limit');
    else if (mayLack && shortfall) this.#settle('capped', shortfall);
    else if (missing === 0) this.#settle('complete');
    else if (unreadable >= missing) this.#settle('unknown-layout', say('rowsUnreadable', { missing }));
    else this.#settle('capped', say('rowsOutOfReach', { missing, total: total ?? 0, cause }));
  }

  /** Lists pages again for the sake of rows whose links have expired. */
  async #refreshLinks(): Promise<boolean> {
    const place = (this.#stale[0] as Queued).origin;
    const waiting = (): Queued[] => this.#stale.filter(({ origin }) => isSamePlace(origin, place));
    const before = waiting();
    const page = await this.#read(place, place.bookmark, place.bookmark.shown + 1);
    const rows = this.#intake.number(page.results.hits, 0);
    await storePage(this.#context, { listing: this.listing, rows, origin: this.#originOf(place, page) });
    const lastPage = before.reduce((last, { origin }) => Math.max(last, origin.bookmark.page + 1), 0);
    // A row that is listed no more gets one try with its old link.
    if (page.isLast || page.after.page >= lastPage + DRIFT_PAGES)
      for (const queued of waiting()) this.#context.details.setStale(queued, false);
    if (waiting().length === 0) this.#endWalk();
    return waiting().length < before.length;
  }

  #originOf({ within, sort }: Place, page: WalkedPage): ListedAt {
    return { listingId: this.listing.id, within, sort, bookmark: page.before };
  }

  /** Stops for this run. A listing that had already ended keeps its verdict. */
  async halt(halt: Halt): Promise<void> {
    const wasListing = this.isListing;
    this.#halted = true;
    for (const queued of this.#stale) this.#context.details.giveUp(queued, halt);
    if (!wasListing) return;
    this.#settle(halt.state, halt.said);
    await updateListing(this.#context.db, this.listing.id, { state: halt.state, reason: halt.said });
  }

  /** Brings the listing's counts up to date, and gives all that is to be stored of it. */
  #tally(): ListingChange {
    const { listing } = this;
    listing.filtered = this.#intake.filtered;
    listing.listed = this.#intake.count - listing.filtered;
    const { state, total, filtered, unreadable, searchedAt, said } = listing;
    return { ...said, state, total, filtered, unreadable, searchedAt, cursor: this.#parts.cursor };
  }
}
