import type { Database } from '../../db/database.ts';
import { findMatches, type Remarks } from './find-matches.ts';
import { rankedIds } from './index/ranked-ids.ts';
import { withIndex } from './open-index.ts';
import type { MatchOptions } from './search-types.ts';

/** The ids of all the papers that `search` would find, in its order, with its remarks on the query. */
export function matchingPapers(
  db: Database,
  query: string,
  options: MatchOptions = {},
): Promise<Remarks & { ids: number[] }> {
  return withIndex(db, async (index) => {
    const { papers, hints, undated } = await findMatches(index, query, options);
    return { ids: rankedIds(index.papers, papers, options.sort ?? 'relevance', Infinity), hints, undated };
  });
}

/**
 * Those ids alone.
 * @example for await (const papers of streamPapers(db, { ids: await matchingIds(db, 'year:2024') })) …
 */
export async function matchingIds(db: Database, query: string, options: MatchOptions = {}): Promise<number[]> {
  return (await matchingPapers(db, query, options)).ids;
}

/** The same for web pages and free-form records. */
export function matchingPageIds(db: Database, query: string, options: MatchOptions = {}): Promise<number[]> {
  return withIndex(db, async (index) =>
    rankedIds(index.pages, (await findMatches(index, query, options)).pages, 'relevance', Infinity),
  );
}
