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
  /** The conditions that the site is not asked for, and Siku checks itself. */
  readonly filter: Query;

  constructor(source: Source, search: Search) {
    this.source = source;
    this.search = search;
    this.translation = source.translate(search);
    this.filter = { kind: 'and', parts: this.translation.unexpressed };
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
