import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../../src/errors.ts';
import type { Query } from '../../../src/paper/query.ts';
import type { Search, Source } from '../../contract.ts';
import { asksForWords, conditionsOf } from './conditions.ts';

const MOST_SEARCHES = 30;

/** A search's blocks of alternatives, such as `(a OR b)`, the smallest first. */
export function blocksOf({ terms }: Search): (Query & { parts: Query[] })[] {
  return conditionsOf({ terms })
    .flatMap((condition) => (condition.kind === 'or' && asksForWords(condition) ? [condition] : []))
    .sort((one, other) => one.parts.length - other.parts.length);
}

/** A search with something else, or nothing, in the place of one of its blocks. */
export function replacing(search: Search, block: Query, ...branch: Query[]): Search {
  const parts = conditionsOf({ terms: search.terms }).flatMap((one) => (isDeepStrictEqual(one, block) ? branch : one));
  return { ...search, terms: { kind: 'query', query: { kind: 'and', parts } } };
}

/**
 * The searches of a recording of format 1, which does not list them: the search itself, or where the source cannot
 * take that, one for each branch of its smallest block. A new run has `narrowestSearches`.
 */
export function searchesFor(source: Pick<Source, 'translate'>, search: Search): Search[] {
  try {
    source.translate(search);
    return [search];
  } catch (error) {
    const [smallest] = blocksOf(search);
    if (!(error instanceof InputError) || !smallest || smallest.parts.length > MOST_SEARCHES) throw error;
    const searches: Search[] = [];
    for (const branch of smallest.parts) {
      searches.push(...searchesFor(source, replacing(search, smallest, branch)));
      if (searches.length > MOST_SEARCHES) throw error;
    }
    return searches;
  }
}
