import type { CheerioAPI } from 'cheerio';
import { cleanText } from './clean-text.ts';

/** Some elements of a page that cheerio has loaded. */
export type Elements = ReturnType<ReturnType<CheerioAPI['root']>['children']>;

const PARTING = 'a, span, p, div, label, li, br';
// A noncharacter, which no page holds.
const BREAK = '\uffff';

/** The text of the first of some elements, less what `omit` selects inside it. */
export function textOf(elements: Elements, omit?: string): string {
  const copy = elements.first().clone();
  if (omit) copy.find(omit).remove();
  return cleanText(copy.text());
}

/** The texts of the links, spans and bare runs inside some elements, which a site may set with nothing between them. */
export function textPieces(elements: Elements): string[] {
  const copy = elements.clone();
  copy.append(BREAK).find(PARTING).before(BREAK).after(BREAK);
  return copy.text().split(BREAK).map(cleanText).filter(Boolean);
}

/** The text of each of some elements that has any, less what `omit` selects inside it. */
export function textsOf(elements: Elements, omit?: string): string[] {
  return Array.from({ length: elements.length }, (_, at) => textOf(elements.eq(at), omit)).filter(Boolean);
}

/** What markup alone shows to be hidden. Vue's `v-show` writes such a style. */
export const HIDDEN = '[hidden], [style*="display:none"], [style*="display: none"]';

/** Whether any of some elements is neither hidden nor inside one that is. */
export function isShown(elements: Elements): boolean {
  return elements.toArray().some((_, at) => elements.eq(at).closest(HIDDEN).length === 0);
}

/** The text that a reader would see in some elements, less what `omit` selects. */
export function shownText(elements: Elements, omit = 'template'): string {
  const copy = elements.clone();
  copy.find(`${HIDDEN}, script, style, noscript, ${omit}`).remove();
  return cleanText(copy.text());
}
