import { markupText } from '../text/values.ts';

const HEADING = /<(?:\w+:)?(?:title|h\d)(?:\s[^<>]*)?>([^<]*)<\/(?:\w+:)?(?:title|h\d)>/g;
/** The TeX that stands beside a formula's MathML. */
const SECOND_FORM =
  /<((?:\w+:)?annotation)(?:\s[^<>]*)?>[^<]*<\/\1>|<((?:\w+:)?tex-math)(?:\s[^<>]*)?>[^<]*<\/\2>(?=\s*<mml:)/g;
const TAG = /<\/?([a-z][\w:-]*)(?:\s+[\w:-]+\s*=[^<>]*|\s*\/?)>/gi;
const BLOCK = /^(?:\w+:)?(?:p|sec|title|list|list-item|label|break|br|div|mspace|[uo]l|li|t[rdh]|h\d)$/i;
/** Comments, and the wrappers of a formula's TeX. */
const NO_TEXT = /<!--[^<>]*-->|<!\[CDATA\[|\]\]>|<\?CDATA |<\?[a-z][^<>]*\?>|\?>(?=\s*<\/)/gi;
/** White space between the parts of a formula, which MathML gives no meaning. */
const IN_FORMULA = /(<(?!\/mml:math>|mml:mtext>)\/?mml:[^<>]*>)\s+(?=<\/?mml:)/g;

/** Indentation that a publisher's tools put around a tag, where the text has no space. */
const INDENT = /\n *(?=<(?:\w+:)?su[bp]>)|(?<=>)\n *(?=[,.;:)\u2010-])|(?<=\()\n *(?=<)/g;
/** Other tools drop the spaces: `of<i>Escherichia coli</i>in`, `an<scp>R</scp>package`. `mi<scp>RNA</scp>s` has none. */
const STYLED_WORDS =
  /<((?:jats:)?(?:i|italic|styled-content))>[^<]{4,200}<\/\1>|(?<=[a-z]{2})<scp>[^<]{1,20}<\/scp>(?=[a-z]{3})/g;

function spaced(element: string, _: string, at: number, markup: string): string {
  const spaceBy = (from: number): string => (/^[a-z]{2}/.test(markup.slice(Math.max(0, from), from + 2)) ? ' ' : '');
  return spaceBy(at - 2) + element + spaceBy(at + element.length);
}

/** A heading over nothing is the text itself: SPIE deposits its titles as `<title>…</title>`. */
function heading(element: string, words: string, at: number, markup: string): string {
  const label = words.trim().replace(/[:.：]$/, '');
  if (/^(?:abstract|summary|摘要|)$/i.test(label)) return ' ';
  return at + element.length === markup.length ? ` ${words}` : ` ${label}: `;
}

/** Publishers have tags of their own. One that is never closed is text, as in `List<T>`. */
function withoutTags(markup: string): string {
  const closed = new Set(markup.match(/(?<=<\/)[\w:-]+/g));
  const replaced = (tag: string, name: string): string => {
    if (BLOCK.test(name)) return ' ';
    return closed.has(name) || name.includes(':') || tag.endsWith('/>') ? '' : tag;
  };
  const plain = markup.replace(NO_TEXT, '').replace(IN_FORMULA, '$1').replace(SECOND_FORM, '').trimEnd();
  return markupText(plain.replace(HEADING, heading).replace(TAG, replaced));
}

/** The text of a title or abstract as publishers deposit it: JATS, MathML or HTML, which some escape once more. */
export const jatsText = (markup: string | undefined): string =>
  withoutTags(withoutTags((markup ?? '').replace(INDENT, '').replace(STYLED_WORDS, spaced)));
