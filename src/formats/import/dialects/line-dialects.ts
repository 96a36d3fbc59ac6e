import { COCHRANE } from './cochrane.ts';
import { ENDNOTE } from './endnote.ts';
import { BRACKETED, CNKI_CUSTOM } from './labelled.ts';
import { NOTEEXPRESS } from './noteexpress.ts';
import { PUBMED } from './pubmed.ts';
import { REFWORKS, REFWORKS_WITH_COLONS } from './refworks.ts';
import { RIS } from './ris.ts';
import type { LineDialect } from './tag-table.ts';
import { WEB_OF_SCIENCE } from './web-of-science.ts';

/** Every format of tagged lines. A new one is a table, and a name here. */
export const LINE_DIALECTS: LineDialect[] = [
  RIS,
  PUBMED,
  ENDNOTE,
  NOTEEXPRESS,
  REFWORKS,
  REFWORKS_WITH_COLONS,
  COCHRANE,
  WEB_OF_SCIENCE,
  CNKI_CUSTOM,
  BRACKETED,
];
