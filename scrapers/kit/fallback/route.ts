import type { Query } from '../../../src/paper/query.ts';
import type { PaperRecord, PaperType } from '../../../src/paper/record.ts';
import type { Hit, Translation } from '../../contract.ts';

/** One search of a site, reached with no selector. Its addresses are canonical. */
export interface PlainSearch {
  text: string;
  /** The address that lists its results, where one does. */
  url?: string;
  /** The same for a later page, which is used where the list shows no pager. */
  urlOfPage?(page: number): string;
  /** A page with a box that takes this text. An expert form's is a text area, and no other box will do. */
  form?: { url: string; isExpert?: boolean };
}

/** How much of a translation can be asked for without the site's controls. */
export interface Route {
  /** Their results are joined. */
  searches: PlainSearch[];
  /** Whether the site is not asked for a condition this way, so that Siku must check it. */
  leavesOut?(condition: Query): boolean;
  /** What the address filters by. Rows that ignore it show that the address no longer works. */
  filters?: { years?: number[]; types?: PaperType[] };
  /** The order that was asked for is not the site's usual one. */
  isUnsorted?: boolean;
  /** "No results" may mean that the site did not understand the search. */
  doubtsEmpty?: boolean;
}

/** An inferred row, with all in it that may name its paper. */
export interface InferredRow {
  record: PaperRecord;
  /** Where its title leads. */
  link?: string;
  attributes: [name: string, value: string][];
  texts: string[];
}

/** What inference needs to know of a site: its addresses and ids, and none of its markup. */
export interface Fallback<Plan = unknown> {
  /** Nothing where the search needs a control, and its rows cannot be checked in its place. */
  routeOf(translation: Translation<Plan>): Route | undefined;
  /** For the rows of one search: gives each the id and canonical address that the selectors would. */
  identifier(): (row: InferredRow) => Hit;
}
