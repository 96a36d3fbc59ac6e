import type { Database } from '../../db/database.ts';
import { getPages, type Page } from '../../db/pages.ts';
import { getPapers } from '../../db/papers.ts';
import { InputError } from '../errors.ts';
import { hasHan } from '../paper/fold.ts';
import type { Probe } from './clauses.ts';
import { excerpt } from './excerpt.ts';
import { findMatches } from './find-matches.ts';
import { highlight, rangesIn, wantedProbes } from './highlight.ts';
import { bodyOf } from './index/collections.ts';
import { countFacets } from './index/count-facets.ts';
import { rankedIds } from './index/ranked-ids.ts';
import { withIndex } from './open-index.ts';
import type { PageHit, SearchOptions, SearchResult } from './search-types.ts';

const MAX_HITS = 10_000;
const EXCERPT_LENGTH = 200;

function pageHit(page: Page, probes: Probe[]): PageHit {
  const { text, ...shown } = page;
  const body = bodyOf(page);
  const part = excerpt(body, rangesIn(body, probes, 'abstract'), EXCERPT_LENGTH);
  const title = rangesIn(page.title, probes, 'title', hasHan(page.title) ? 'titleLetters' : undefined);
  return { ...shown, excerpt: part.text, highlights: { title, excerpt: part.ranges } };
}

/**
 * Searches everything that was stored before the call. Throws `QueryError` for a malformed query.
 * @example const { total, hits } = await search(db, { query: 'author:周志华 year:2018..', sort: 'date' });
 */
export async function search(db: Database, options: SearchOptions = {}): Promise<SearchResult> {
  const { query = '', limit = 20, offset = 0, sort = 'relevance' } = options;
  if (!Number.isInteger(limit) || limit < 0) throw new InputError('The limit should be a whole number from 0.');
  if (!Number.isSafeInteger(offset) || offset < 0) throw new InputError('The offset should be a whole number from 0.');
  return withIndex(db, async (index) => {
    const found = await findMatches(index, query, options);
    if (Math.min(limit, Math.max(found.papers.slots.length, found.pages.slots.length) - offset) > MAX_HITS) {
      throw new InputError(`A search shows at most ${MAX_HITS} hits at once; "siku export" gives every match.`);
    }
    const shownIds = (name: 'papers' | 'pages'): number[] =>
      rankedIds(index[name], found[name], sort, offset + limit).slice(offset);
    const hits = await getPapers(db, shownIds('papers'));
    const pages = await getPages(db, shownIds('pages'));
    const probes = wantedProbes(found.query);
    return {
      total: found.papers.slots.length,
      hits,
      highlights: hits.map((paper) => highlight(paper, probes)),
      ...(options.facets && { facets: await countFacets(index.papers, found.papers) }),
      expansions: found.expansions,
      hints: found.hints,
      undated: found.undated,
      pages: { total: found.pages.slots.length, hits: pages.map((page) => pageHit(page, probes)) },
    };
  });
}
