import { type LineNotation, TagTable } from './tag-table.ts';

export const PUBMED: LineNotation = {
  format: 'nbib',
  source: 'pubmed',
  tagLine: /^(?=.{4}-)([A-Z]{2,4}) {0,2}-(?= |$)/,
  starts: ['pmid'],
  itemized: true,
  // PubMed alone writes this format, and its other tags tell of its own work on a record.
  unused: /./,
  table: new TagTable({
    all: {
      type: 'PT',
      title: 'TI BTI TT',
      authors: 'FAU AU CN',
      affiliations: 'AD',
      abstract: 'AB OAB',
      keywords: 'OT MH',
      subjects: 'MH',
      publicationTypes: 'PT',
      editors: 'FED ED',
      venue: 'JT TA BTI',
      date: 'DP',
      volume: 'VI',
      issue: 'IP',
      pages: 'PG',
      doi: 'LID AID SO',
      issn: 'IS',
      pmid: 'PMID',
      funds: 'GR',
      language: 'LA',
      publisher: 'PB',
      notes: 'PT PST',
      id: 'PMID',
    },
    chapter: { venue: 'BTI', place: 'PL' },
  }),
};
