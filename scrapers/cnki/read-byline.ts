import type { CheerioAPI } from 'cheerio';
import { hasHan } from '../../src/paper/fold.ts';
import type { PaperRecord } from '../../src/paper/record.ts';
import { type Elements, textPieces } from '../kit/text/elements.ts';
import { readAffiliations, readMarkedNames, withMarksBracketed } from '../kit/text/people.ts';
import type { CnkiSelectors } from './selectors.ts';

const INSTITUTION_WORD = new RegExp(
  '\\b(universit\\w+|univ|college|school|institut\\w+|academy|faculty|department|dept|division|laborator\\w+|lab|' +
    'cent(er|re)|hospital|clinic|ministry|bureau|administration|commission|committee|office|station|museum|library|' +
    'company|corporation|corp|ltd|inc|limited|group|branch|society|association|research|technolog\\w+|sciences?|' +
    'engineering|china|of|for)\\b',
  'i',
);
const MAX_WORDS_IN_NAME = 5;

function isEnglishInstitution(text: string): boolean {
  if (hasHan(text)) return false;
  const hasLongPart = text.split(/[,，;；]/).some((part) => part.trim().split(' ').length > MAX_WORDS_IN_NAME);
  return INSTITUTION_WORD.test(text) || /&|\d{3}/.test(text) || hasLongPart;
}

/** The byline's entries, each followed by its superscript in square brackets, whether that is inside a link or after it. */
function bylineEntries($: CheerioAPI, selectors: CnkiSelectors): string[] {
  const byline = withMarksBracketed($(selectors.detailAuthors).first() as Elements);
  byline.find(selectors.detailAuthorNoise).remove();
  const entries: string[] = [];
  for (const piece of textPieces(byline)) {
    if (entries.length > 0 && !/\p{L}/u.test(piece)) entries[entries.length - 1] += piece;
    else entries.push(piece);
  }
  return entries;
}

/** Affiliations that are not links can run on in one text: `1.甲大学 2.乙学院`. */
function splitAffiliations(line: string): string[] {
  const numbered = /^\d{1,2}[.．]/.test(line);
  return line.split(numbered ? /[;；]|(?<![\d.])(?=\d{1,2}[.．] ?[^\d ])/ : /[;；]/);
}

export function readByline(
  $: CheerioAPI,
  selectors: CnkiSelectors,
): Pick<PaperRecord, 'authors' | 'affiliations' | 'authorAffiliations'> {
  const entries = bylineEntries($, selectors);
  // On English oversea pages the affiliations follow the names, in identical spans.
  const firstInstitution = entries.findIndex((entry, at) => at > 0 && isEnglishInstitution(entry));
  const nameCount = firstInstitution < 0 ? entries.length : firstInstitution;
  const authors = entries.slice(0, nameCount).flatMap(readMarkedNames);
  const lines = textPieces($(selectors.detailAffiliations) as Elements).flatMap(splitAffiliations);
  return {
    authors: authors.map(({ name }) => name),
    ...readAffiliations(
      lines.length > 0 ? lines : entries.slice(nameCount),
      authors.map(({ marks }) => marks),
    ),
  };
}
