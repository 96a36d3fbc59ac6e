import type { Search, Sort, Source, Translation } from '../../../scrapers/contract.ts';
import { InputError } from '../../errors.ts';
import type { Query } from '../../paper/query.ts';

/** A part of a search, in one order. */
export interface Place {
  within: Query[];
  sort?: Sort;
}

/** One search, translated for one source. Whatever lists, cuts or filters it asks this, and never the source. */
export class SearchPlan {
  readonly source: Source;
  readonly search: Search;
  readonly translation: Translation;
  /** Conditions that the translation expresses, but that a list read by inference was not narrowed by. */
  leftOut: Query[];

  constructor(source: Source, search: Search, leftOut: Query[] = []) {
    this.source = source;
    this.search = search;
    this.translation = source.translate(search);
    this.leftOut = leftOut;
  }

  /** The conditions that the site is not asked for, and Siku checks itself. */
  get filter(): Query & { parts: Query[] } {
    return { kind: 'and', parts: [...this.translation.unexpressed, ...this.leftOut] };
  }

  translationOf({ within, sort }: Place): Translation {
    const isWhole = within.length === 0 && sort === this.search.sort;
    return isWhole ? this.translation : this.source.translate({ ...this.search, within, sort });
  }

  /** Whether the site can be asked for just this part. */
  canExpress(part: Place): boolean {
    try {
      return this.translationOf(part).unexpressed.length <= this.translation.unexpressed.length;
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  }
}
