import type { Search, Source } from '../../../scrapers/contract.ts';
import type { Query } from '../../paper/query.ts';
import type { Message } from '../../words/message.ts';
import { type Place, SearchPlan } from '../plan/search-plan.ts';
import { CUTS, type Cut, narrow, type Sample } from './narrow.ts';

/** How far a walk through a search's pages has got: the last page read, the rows shown, and the way to the next. */
export interface Bookmark {
  page: number;
  shown: number;
  cursor?: string;
}
export const FIRST_PAGE: Bookmark = { page: 0, shown: 0 };

interface PartPlan extends Place {
  /** One more pass over its parent's own results, rather than a share of them. */
  isPass?: boolean;
}

export interface Part extends PartPlan {
  total?: number;
  /** The positions, in the listing, of the rows that it or a part of it showed. */
  rows: Set<number>;
  /** Rows of its total that were given up on. */
  lost: number;
  /** Why its pages may hold more than was read. */
  shortfall?: Message | string;
  /** Absent once its own pages are done with. */
  bookmark?: Bookmark;
  offeredYears: number[];
  tried: (Cut | 'passes')[];
  waiting: PartPlan[];
}

const MORE_PASSES = 2;
const start = (plan: PartPlan): Part => ({
  ...plan,
  rows: new Set(),
  lost: 0,
  bookmark: FIRST_PAGE,
  offeredYears: [],
  tried: [],
  waiting: [],
});

/** A part's rows are mostly consecutive, so they are saved as ranges. */
function toRanges(rows: Set<number>): [number, number][] {
  const ranges: [number, number][] = [];
  for (const row of Uint32Array.from(rows).sort()) {
    const last = ranges.at(-1);
    if (last?.[1] === row) last[1] = row + 1;
    else ranges.push([row, row + 1]);
  }
  return ranges;
}

function fromRanges(ranges: [number, number][]): Set<number> {
  return new Set(ranges.flatMap(([from, to]) => Array.from({ length: to - from }, (_, at) => from + at)));
}

/**
 * One search, cut as finely as a site's cap demands. Parts are visited depth first, and each is checked against
 * its own stated total: one that falls short is cut another way or passed over again, until nothing is left to try.
 */
export class Parts {
  readonly plan: SearchPlan;
  /** How many rows one search of this site yields, as far as is known. */
  reach: number | undefined;
  /** The whole search, then each part that the next is a part of. */
  #chain: Part[];

  static newCursor(search: Search): string {
    return JSON.stringify({ search });
  }

  /** The same search, with nothing left to read. */
  static endedCursor(cursor: string): string {
    return JSON.stringify({ ...JSON.parse(cursor), chain: [] });
  }

  constructor(source: Source, cursor: string) {
    const saved = JSON.parse(cursor, (name, value) => (name === 'rows' ? fromRanges(value) : value));
    this.plan = new SearchPlan(source, saved.search, saved.leftOut);
    this.reach = saved.reach ?? source.cap;
    this.#chain = saved.chain ?? [start({ within: [], sort: this.plan.search.sort })];
  }

  get cursor(): string {
    const { search, leftOut } = this.plan;
    const saved = { search, ...(leftOut.length > 0 && { leftOut }), reach: this.reach, chain: this.#chain };
    return JSON.stringify(saved, (name, value) => (name === 'rows' ? toRanges(value) : value));
  }

  /** The part whose pages are being read. None once the search is over. */
  get current(): Part | undefined {
    return this.#chain.at(-1);
  }

  /** The whole search first, and the current part last. */
  get chain(): readonly Part[] {
    return this.#chain;
  }

  isWhole(part: Part): boolean {
    return part === this.#chain[0];
  }

  /** Begins again, knowing the rows already taken and the total, so that a refusal cannot pass for an empty result. */
  restart(rows: Iterable<number>, total?: number): void {
    this.#chain = [{ ...start({ within: [], sort: this.plan.search.sort }), rows: new Set(rows), total }];
  }

  stop(): void {
    this.#chain = [];
  }

  saw(positions: number[]): void {
    for (const { rows } of this.#chain) for (const position of positions) rows.add(position);
  }

  isOverCap(part: Part): boolean {
    return !part.isPass && (part.total ?? 0) > (this.reach ?? Infinity);
  }

  /** Plans the next untried cut of a part that is over the cap. False where the site offers none. */
  cut(part: Part, sampleOf: (rows: Set<number>) => Sample[]): boolean {
    for (const cut of CUTS.filter((name) => !part.tried.includes(name))) {
      const parts = narrow(this.plan, part, cut, sampleOf(part.rows), part.offeredYears);
      if (parts.length === 0) continue;
      part.tried.push(cut);
      part.waiting = parts.map((within) => ({ within, sort: part.sort }));
      part.lost = 0;
      return true;
    }
    return false;
  }

  /** Leaves a part's own pages for its halves by year. It comes back to them for rows that have no year. */
  readInHalves(part: Part, halves: Query[][]): void {
    const { within, sort } = part;
    part.tried.push('years');
    part.bookmark = undefined;
    part.waiting = halves.map((half) => ({ within: half, sort }));
    if (!this.isOverCap(part)) part.waiting.push({ within, sort, isPass: true });
  }

  /** Another order shows other rows under a cap; any further pass may show rows that shifted between pages. */
  #planPasses(part: Part): boolean {
    if (part.isPass || part.tried.includes('passes')) return false;
    const otherSorts = this.plan.source.sorts.filter((sort) => sort !== part.sort);
    const ownOrder = part.tried.length > 0 ? [part.sort] : [];
    const sorts = this.isOverCap(part)
      ? [...ownOrder, ...otherSorts]
      : [...otherSorts, part.sort, part.sort].slice(0, MORE_PASSES);
    part.tried.push('passes');
    part.waiting = sorts.map((sort) => ({ within: part.within, sort, isPass: true }));
    return sorts.length > 0;
  }

  /** Moves on until `current` has a page to read, or the search is over. */
  advance(sampleOf: (rows: Set<number>) => Sample[]): void {
    for (let part = this.current; part; part = this.current) {
      const finished = this.#chain.findIndex(({ total, rows, lost }) => rows.size + lost >= (total ?? Infinity));
      if (finished >= 0) this.#close(finished);
      else if (part.bookmark) return;
      else if (part.waiting.length > 0) this.#chain.push(start(part.waiting.shift() as PartPlan));
      else if (part.total === undefined) this.#close(this.#chain.length - 1);
      else if (!(this.isOverCap(part) && this.cut(part, sampleOf)) && !this.#planPasses(part))
        this.#close(this.#chain.length - 1);
    }
  }

  /** What a part gave up on, its parent does not look for again. */
  #close(depth: number): void {
    const [part] = this.#chain.splice(depth) as [Part];
    if (this.current && !part.isPass) this.current.lost += Math.max(0, (part.total ?? 0) - part.rows.size);
  }
}
