import type { Results, Translation } from '../../../scrapers/contract.ts';
import { type Driver, HollowPageError, LayoutError, type OpenReading } from '../../access/driver.ts';
import type { Lane } from '../../access/lane.ts';
import { RetryError } from '../../errors.ts';
import { say } from '../../words/message.ts';
import { type Bookmark, FIRST_PAGE } from './parts.ts';

export interface WalkedPage {
  results: Results;
  before: Bookmark;
  after: Bookmark;
  isLast: boolean;
}

export const NO_END_SEEN = say('noEndSeen');
const NO_RESULTS: Results = { state: 'results', hits: [], hasNext: false };
/** A pager that goes round in a circle ends the walk. */
const MAX_REPEATED_PAGES = 2;

/** One tab's way through the pages of one search. */
export class Walk {
  readonly driver: Driver;
  readonly #lane: Lane;
  readonly #translation: Translation;
  readonly #pagesSeen = new Set<string>();
  #bookmark: Bookmark;
  #total: number | undefined;
  #started = false;
  #repeatedPages = 0;
  #mostRows = 0;

  /** `total`: what the site said of this search before. It starts after `from` where the site can go straight there. */
  constructor(lane: Lane, driver: Driver, translation: Translation, from: Bookmark, total?: number) {
    this.#lane = lane;
    this.driver = driver;
    this.#translation = translation;
    this.#bookmark = from.cursor !== undefined && driver.controller.seek ? from : FIRST_PAGE;
    this.#total = total;
  }

  async next(): Promise<WalkedPage> {
    const before = this.#bookmark;
    const reading = await this.#fetch();
    const results = await this.#resultsOf(reading);
    const page = before.page + 1;
    if ((results.page ?? page) !== page)
      throw new RetryError(say('gaveOtherPage', { shown: results.page ?? page, wanted: page }));
    const after = {
      page,
      shown: before.shown + results.hits.length + (results.unreadable ?? 0),
      cursor: results.cursor,
    };
    // A total below what is on the page is no total.
    if ((results.total ?? Infinity) < results.hits.length) results.total = undefined;
    this.#bookmark = after;
    this.#total = results.total ?? this.#total;
    const signature = JSON.stringify(results.hits.map(({ id, record }) => id ?? record.title));
    this.#repeatedPages = this.#pagesSeen.has(signature) ? this.#repeatedPages + 1 : 0;
    this.#pagesSeen.add(signature);
    const hasNext = results.hasNext ?? after.shown < Math.min(this.#total ?? Infinity, results.reach ?? Infinity);
    const isCircling = this.#repeatedPages >= MAX_REPEATED_PAGES;
    this.#mostRows = Math.max(this.#mostRows, results.hits.length);
    // Many sites answer any later page with their last, which is shorter than the others.
    const isEndless = hasNext && isCircling && results.hits.length === this.#mostRows;
    const isCutOff = reading.state === 'empty' ? reading.capped : !hasNext && results.reach !== undefined;
    const isUnsure = this.#total === undefined && (isEndless || isCutOff);
    const shortfall = results.shortfall ?? (isUnsure ? NO_END_SEEN : undefined);
    return { results: { ...results, shortfall }, before, after, isLast: !hasNext || isCircling };
  }

  #fetch(): Promise<OpenReading> {
    const { cursor } = this.#bookmark;
    const started = this.#started;
    this.#started = true;
    return this.driver.read((controller) => {
      if (started) return controller.next();
      return cursor !== undefined && controller.seek
        ? controller.seek(this.#translation, cursor)
        : controller.search(this.#translation);
    });
  }

  async #resultsOf(reading: OpenReading): Promise<Results> {
    if (reading.state === 'detail') throw new LayoutError(say('gaveDetailForList'));
    const results = withRows(reading);
    if (results) return results;
    const { page, shown } = this.#bookmark;
    if (reading.state === 'empty' && reading.capped) return { ...NO_RESULTS, reach: shown || undefined };
    const total = (reading.state === 'results' ? reading.total : undefined) ?? this.#total;
    if (shown < (total ?? 0)) throw new HollowPageError(page + 1);
    const { canary } = this.#lane.source;
    const empty = {
      ...NO_RESULTS,
      total: page === 0 ? 0 : total,
      ...(reading.state === 'results' && { notes: reading.notes, shortfall: reading.shortfall }),
    };
    if (!canary || (reading.state === 'empty' && reading.certain) || (page > 0 && total !== undefined)) return empty;
    if (page > 0) throw new HollowPageError(page + 1);
    return (await this.#searchAfterCanary(canary)) ?? empty;
  }

  /** A refusal may end just before the canary is tried, so the search itself is then run once more. */
  async #searchAfterCanary(canary: string): Promise<Results | undefined> {
    const sure = this.#lane.source.translate({ terms: { kind: 'keywords', keywords: [canary], field: 'subject' } });
    if (!withRows(await this.driver.read((controller) => controller.search(sure)))) throw new HollowPageError(1);
    const again = await this.driver.read((controller) => controller.search(this.#translation));
    if (again.state === 'results' && again.total && !withRows(again)) throw new HollowPageError(1);
    return withRows(again);
  }
}

function withRows(reading: OpenReading): Results | undefined {
  return reading.state === 'results' && reading.hits.length + (reading.unreadable ?? 0) > 0 ? reading : undefined;
}
