import { yearRange } from '../../../scrapers/kit/query/filters.ts';
import { narrow } from './narrow.ts';
import type { Part, Parts } from './parts.ts';

/** A search's rows by key, each with its year. */
export type RowYears = Map<string, number | null>;

/** A list this short is read to its end: that is sure, and costs no more than narrowing it down. */
const SHORT_LIST_PAGES = 3;
const LEAST_PAGES_TO_HALVE = 6;
/** Rows that are taken as read get positions that no listing reaches. */
const FIRST_ASSUMED_POSITION = 2 ** 31;

const isByYear = ({ within }: Part): boolean => within.every(({ kind }) => kind === 'years');

/**
 * Lists a search again without reading what it gave last time. Where a part's stated total equals the rows seen now
 * plus the earlier rows in its years, nothing more is new in it. Where it does not, the part is halved by year.
 */
export class Recheck {
  /** What the search holds now: the rows seen, and the earlier ones that are taken to be still there. */
  readonly rows: RowYears = new Map();
  readonly #earlier: RowYears;
  /** By year: earlier rows that are neither seen, assumed, nor known to be gone. */
  readonly #open = new Map<number | null, Set<string>>();
  readonly #assumedPositions = new Map<string, number>();
  readonly #unseen = new Set<string>();
  #endsOnNewRow = false;

  constructor(earlier: RowYears) {
    this.#earlier = earlier;
    for (const [key, year] of earlier) this.#open.set(year, (this.#open.get(year) ?? new Set<string>()).add(key));
  }

  /** How many rows were taken as read, and never shown. */
  get assumed(): number {
    return this.#unseen.size;
  }

  /** Notes a page's rows, and gives the positions under which the parts count them. */
  saw(rows: { key: string; position: number; year?: number }[]): number[] {
    return rows.map(({ key, position, year }) => {
      this.#open.get(this.#earlier.get(key) ?? null)?.delete(key);
      this.#unseen.delete(key);
      this.rows.set(key, year ?? null);
      this.#endsOnNewRow = !this.#earlier.has(key);
      return this.#assumedPositions.get(key) ?? position;
    });
  }

  /** After each page: closes the parts that add up, or halves the current one if it is long and does not. */
  consider(parts: Parts, pageSize: number): void {
    const current = parts.current as Part;
    const isLong = (parts.chain[0]?.total ?? 0) > SHORT_LIST_PAGES * pageSize;
    // New rows may go on into the next page, even where withdrawn ones make the total add up already.
    const isUnsure = this.#endsOnNewRow && current.bookmark !== undefined;
    if (this.#earlier.size === 0 || !isLong || isUnsure) return;
    if (!this.#settles(parts, current)) this.#halve(parts, current, pageSize);
    else for (const part of parts.chain.slice(0, -1).reverse()) if (!this.#settles(parts, part)) break;
  }

  #openIn(part: Part): [number | null, Set<string>][] {
    const { from = -Infinity, to = Infinity } = yearRange(part.within);
    const isIn = (year: number | null): boolean =>
      year === null ? part.within.length === 0 : year >= from && year <= to;
    return isByYear(part) ? [...this.#open].filter(([year, keys]) => keys.size > 0 && isIn(year)) : [];
  }

  #settles(parts: Parts, part: Part): boolean {
    const open = this.#openIn(part);
    const lacking = (part.total ?? Infinity) - part.rows.size;
    if (lacking > 0 && lacking !== open.reduce((sum, [, keys]) => sum + keys.size, 0)) return false;
    for (const [year, keys] of open) {
      // A part that was read whole shows that the earlier rows which it lacks are gone.
      if (lacking > 0) parts.saw([...keys].map((key) => this.#assume(key, year)));
      keys.clear();
    }
    return true;
  }

  #assume(key: string, year: number | null): number {
    const position = FIRST_ASSUMED_POSITION + this.#assumedPositions.size;
    this.#assumedPositions.set(key, position);
    this.#unseen.add(key);
    this.rows.set(key, year);
    return position;
  }

  #halve(parts: Parts, part: Part, pageSize: number): void {
    const pagesLeft = ((part.total ?? 0) - (part.bookmark?.shown ?? Infinity)) / pageSize;
    if (part.isPass || part.tried.length > 0 || pagesLeft < LEAST_PAGES_TO_HALVE) return;
    const years = this.#openIn(part).flatMap(([year, keys]) =>
      year === null ? [] : Array<number>(keys.size).fill(year),
    );
    // Most new papers are of the latest year, so that is tried alone first.
    const dividing = parts.isWhole(part) ? years.sort((a, b) => a - b).slice(-1) : years;
    const sample = dividing.map((year) => ({ title: '', year }));
    const halves = narrow(parts.plan, part, 'years', sample, []);
    if (halves.length > 0) parts.readInHalves(part, halves);
  }
}
