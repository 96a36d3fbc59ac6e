import { type LineNotation, TagTable } from './tag-table.ts';

/** The Cochrane Library's plain text: `ID: CD009275`, `AU: …`. */
export const COCHRANE: LineNotation = {
  format: 'cochrane-text',
  source: 'cochrane',
  tagLine: /^(ID(?=: {0,2}[A-Z]{2}-?\d)|A[BU]|TI|SO|YR|VL|NO|P[BGMT]|KY|DOI|US|CC|XR|EN):/,
  starts: ['id'],
  itemized: true,
  unused: /^(?:CC|XR|EN)$/,
  tidy: (key, value) => (key === 'ky' ? value.replace(/ ?\[checkword\]/g, '') : value),
  table: new TagTable({
    all: {
      type: 'PT',
      title: 'TI',
      authors: 'AU',
      abstract: 'AB',
      keywords: 'KY',
      publicationTypes: 'PT',
      venue: 'SO',
      year: 'YR',
      volume: 'VL',
      issue: 'NO',
      pages: 'PG',
      doi: 'DOI',
      pmid: 'PM',
      publisher: 'PB',
      url: 'US',
    },
  }),
};
