import type { Database } from '../../db/database.ts';
import { getPaper, getPapers } from '../../db/papers/read.ts';
import { fold } from '../paper/fold.ts';
import type { Paper } from '../paper/record.ts';
import { findTerm } from './index/evaluate.ts';
import { either, NO_MATCHES, where } from './index/matches.ts';
import { withIndex } from './index/open-index.ts';
import { rankedIds } from './index/ranking.ts';
import { splitTerm } from './query/split-term.ts';

const MOST_TERMS = 20;

/** The papers that best match this one's keywords and the words of its title. None for an unknown id. */
export async function similarPapers(db: Database, id: number, limit = 10): Promise<Paper[]> {
  const paper = await getPaper(db, id);
  if (!paper) return [];
  return withIndex(db, async ({ papers }) => {
    const words = (await splitTerm(papers, paper.title)).filter((word) => word.length > 1);
    const terms = new Set([...paper.keywords.slice(0, MOST_TERMS / 2).map(fold), ...words]);
    let matches = NO_MATCHES;
    for (const text of [...terms].slice(0, MOST_TERMS)) {
      matches = either(matches, await findTerm(papers, { kind: 'term', field: 'any', text, quoted: true }));
    }
    const others = where(matches, (slot) => papers.ids[slot] !== paper.id);
    return getPapers(db, rankedIds(papers, others, 'relevance', limit));
  });
}
