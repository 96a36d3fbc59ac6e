import type { Sort } from '../search-types.ts';
import type { Matches } from './matches.ts';
import type { Snapshot } from './snapshot.ts';

/** Keeps the first `count` of what it is offered, in the order of `compare`, without sorting it all. */
export class Top<Item> {
  /** Nothing that comes after this can be among them. */
  bar: Item | undefined;
  readonly #items: Item[] = [];
  readonly #count: number;
  readonly #compare: (a: Item, b: Item) => number;

  constructor(count: number, compare: (a: Item, b: Item) => number) {
    this.#count = count;
    this.#compare = compare;
  }

  offer(item: Item): void {
    if (this.bar !== undefined && this.#compare(item, this.bar) > 0) return;
    if (this.#items.push(item) > 2 * this.#count) this.bar = this.sorted().at(-1);
  }

  sorted(): Item[] {
    this.#items.sort(this.#compare).splice(this.#count);
    return this.#items;
  }
}

/** The ids of the first `count` matches. Ties go to the better score, and then to the one added last. */
export function rankedIds(snapshot: Snapshot, { slots, scores }: Matches, sort: Sort, count: number): number[] {
  const { ids, dates, citations } = snapshot;
  const falling =
    (column: Uint32Array) =>
    (a: number, b: number): number =>
      (column[slots[b] as number] as number) - (column[slots[a] as number] as number);
  const [added, date, cited] = [falling(ids), falling(dates), falling(citations)];
  const relevance = (a: number, b: number): number => (scores[b] as number) - (scores[a] as number) || added(a, b);
  const orders: Record<Sort, typeof added> = {
    relevance,
    added,
    date: (a, b) => date(a, b) || relevance(a, b),
    citations: (a, b) => cited(a, b) || relevance(a, b),
  };
  const top = new Top(count, orders[sort]);
  // Later documents tend to win ties, so starting from the end raises the bar soonest.
  for (let at = slots.length - 1; at >= 0; at--) top.offer(at);
  return top.sorted().map((at) => ids[slots[at] as number] as number);
}
