import type { Hit } from '../../scrapers/contract.ts';

/** A hit, and the key that it is stored under. */
export interface KeyedHit {
  key: string;
  hit: Hit;
}

export type Depth = 'list' | 'detail';

/**
 * The fields that one source has left blank in every row, or on every detail page, of a run. A field that some hit has
 * is really absent from the others. One that no hit has more likely has a selector that no longer matches.
 */
export class BlankFields {
  readonly #names: Partial<Record<Depth, string[]>> = {};

  readonly #withStoredValues: Record<Depth, KeyedHit[]> = { list: [], detail: [] };

  /** Gives the hits that kept stored values, once one of their blanks has proved to be real. */
  note(depth: Depth, hits: KeyedHit[]): KeyedHit[] {
    const before = this.at(depth).length;
    for (const { blank = [] } of hits.map(({ hit }) => hit))
      this.#names[depth] = (this.#names[depth] ?? blank).filter((name) => blank.includes(name));
    return this.at(depth).length < before ? this.#withStoredValues[depth].splice(0) : [];
  }

  /** For a hit that has kept stored values in place of its blanks. */
  keptStoredValues(depth: Depth, hit: KeyedHit): void {
    this.#withStoredValues[depth].push(hit);
  }

  at(depth: Depth): string[] {
    return this.#names[depth] ?? [];
  }

  get warnings(): string[] {
    const advice =
      'Values that were stored before are kept. If the site shows them outside frames and shadow roots, mend the selectors.';
    const ofDetails = this.at('detail').filter((name) => !this.at('list').includes(name));
    return Object.entries({ 'in every row': this.at('list'), 'on every detail page': ofDetails })
      .filter(([, names]) => names.length > 0)
      .map(([where, names]) => `These fields matched nothing, and are empty ${where}: ${names.join(', ')}. ${advice}`);
  }
}
