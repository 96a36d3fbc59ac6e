import { readAuthors } from '../../src/paper/authors.ts';
import { hasHan } from '../../src/paper/fold.ts';
import { isCut } from '../../src/paper/wholeness.ts';
import { readDoi } from '../kit/text/values.ts';

const PREVIEW_CHARACTERS = 128;
const SHORTEST_PREVIEW = 100;
const SENTENCE_END = /[。.．!！?？][\s"'”’)）\]】]{0,3}$/;

/**
 * An abstract from a result list, ending in … if it looks cut. Lists may hold a 128-character preview with no sign of
 * it, and only a visibly cut abstract gets its detail page fetched.
 */
export function markPreview(abstract: string): string {
  if (isCut(abstract)) return abstract;
  const { length } = [...abstract];
  const looksCut = length === PREVIEW_CHARACTERS || (length >= SHORTEST_PREVIEW && !SENTENCE_END.test(abstract));
  return looksCut ? `${abstract}…` : abstract;
}

/** As Chinese journals print a name in pinyin: `SONG Da-wei`. */
const JOURNAL_PINYIN = /^[A-Z]{2,} [A-Z][a-z]+(?:[-'’][a-z]+)?$/;

/** A byline without its pinyin repeats, which Wanfang sometimes appends for only the first few names. */
export function readByline(names: string[]): ReturnType<typeof readAuthors> {
  const chineseCount = names.findIndex((name) => !hasHan(name));
  const rest = names.slice(chineseCount);
  const repeatsSome = rest.length < chineseCount && rest.every((name) => JOURNAL_PINYIN.test(name));
  return readAuthors(names, repeatsSome ? chineseCount : undefined);
}

/** Wanfang serves some DOIs with `?` for a hyphen: `10.11949/j.issn.0438?1157.20181400`. */
export function repairedDoi(text: string): string | undefined {
  return readDoi(text.replace(/(?<=\d)[?？](?=\d)/g, '-'));
}
