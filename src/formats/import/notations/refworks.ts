import { type LineNotation, TagTable } from './tag-table.ts';

// Only these open a value: an abstract's paragraph may well start with "AI " or "CT ".
const TAGS =
  `RT SR ID A[1-6] T[1-3] JF JO YR FD V[Oo] vo IS SP OP K1 AB NO ED PB PP U[1-5L] SN AV AD AN LA CL SF OT LK DO CN DB
  DS IP RD ST SL LL CR WT WV WP OL PMID`.split(/\s+/);

export const REFWORKS: LineNotation = {
  format: 'refworks',
  // CNKI omits the space after A1 in theses, and Wanfang adds a line for funds.
  tagLine: new RegExp(`^((?:${TAGS.join('|')})(?=\\s|$)|A[1-3]|基金项目(?=[:：]))[:：]?`),
  starts: ['rt'],
  unused: /^(?:SR|A[4-6NV]|T3|ED|U\d|S[FLT]|C[NR]|IP|RD|LL|W[TVP]|OL)$/,
  table: new TagTable({
    all: {
      type: 'RT',
      title: 'T1',
      titleEn: 'OT T2',
      authors: 'A1',
      editors: 'A2',
      affiliations: 'AD',
      abstract: 'AB',
      keywords: 'K1',
      venue: 'JF JO',
      date: 'FD',
      year: 'YR',
      volume: 'VO',
      issue: 'IS',
      firstPage: 'SP',
      lastPage: 'OP',
      doi: 'DO',
      issn: 'SN',
      pmid: 'PMID',
      funds: '基金项目',
      language: 'LA',
      publisher: 'PB',
      classCodes: 'CL',
      notes: 'NO',
      provider: 'DS DB',
      url: 'LK UL',
    },
    thesis: { venue: 'PB JF', publisher: '', supervisors: 'A3', editors: '', degree: 'CL', classCodes: '' },
    conference: { venue: 'T2 JF', titleEn: 'OT', proceedings: 'JF', place: 'PP' },
    newspaper: { venue: 'JF T2 PB', titleEn: 'OT', publisher: '' },
    patent: { number: 'ID', publisher: 'A2 PB', editors: '', classCodes: '' },
    standard: { number: 'ID SN' },
    book: { place: 'PP' },
    chapter: { venue: 'T2 JF', titleEn: 'OT', place: 'PP' },
  }),
};

/** SinoMed does not name itself, but alone writes a whole date as the year: `YR 2004.02.20`. */
export const SINOMED_REFWORKS: LineNotation = { ...REFWORKS, source: 'sinomed' };

/** A colon after every tag. It is a notation of its own, since elsewhere `AD:` may open a line of an abstract. */
export const REFWORKS_WITH_COLONS: LineNotation = { ...REFWORKS, tagLine: new RegExp(`^(${TAGS.join('|')}) ?[:：]`) };
