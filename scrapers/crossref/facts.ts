import type { SourceFacts } from '../contract.ts';

export const facts: SourceFacts = {
  name: 'crossref',
  labels: { en: 'Crossref', zh: 'Crossref' },
  order: 6,
  rank: 6,
};
