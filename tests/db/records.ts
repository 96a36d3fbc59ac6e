import { streamPapers } from '../../db/papers/read.ts';

export const ROW = {
  type: 'journal',
  title: '干旱区苜蓿种植对土壤水分的影响',
  authors: ['林小满', '何青'],
  venue: '虚构学报',
  year: 2022,
};
export const WHOLE = {
  ...ROW,
  volume: '41',
  issue: '3',
  pages: '12-19',
  abstract: '完整的摘要。',
  keywords: ['苜蓿'],
  affiliations: ['虚构大学'],
};

export const seen = (source, id, record, depth = 'list') => ({ source, id, depth, record });

export async function allPapers(db, scope) {
  const papers = [];
  for await (const batch of streamPapers(db, scope)) papers.push(...batch);
  return papers;
}

/** Each paper as the ids that its sources gave it. */
export const groupsOf = async (db) =>
  (await allPapers(db))
    .map(({ sources }) =>
      sources
        .map(({ id }) => id)
        .sort()
        .join('+'),
    )
    .sort();
