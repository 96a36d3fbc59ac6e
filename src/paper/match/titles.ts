import { distance } from 'fastest-levenshtein';
import { hasHan } from '../fold.ts';
import { byLength, GREEK, gramsOf, likeness, plainText, SMALL_WORDS, wordsOf } from './likeness.ts';

export interface Title {
  /** Letters and digits only. */
  text: string;
  /** As `text`, up to where a subtitle starts. */
  main: string;
  /** Latin words and numbers, and single Chinese characters. */
  words: string[];
  /** The sign before each word, and the one after the last; mostly empty. */
  signs: string[];
  /** After how many words each subtitle or remark starts. */
  breaks: number[];
  isChinese: boolean;
  /** The mark by which a database shows that it translated the title, if it did. */
  translationMark: string;
  /** A database may have cut off its end. */
  mayBeCut: boolean;
  /** So short or so common that a journal may print it again and again. */
  isGeneric: boolean;
  /** It names a column or a notice, not a subject. */
  isRecurring: boolean;
  /** Which part of a series it says it is. */
  part: string;
  /** What it is, if it is a note about another paper. */
  notice: string;
}

/**
 * `equal`: but for spelling and small words. `extended`: one has a subtitle, or is cut short. `reordered`: the same
 * words. `reworded`: words were added, and none replaced. `altered`: much alike, but a word, number or sign was replaced.
 */
export type TitleRelation = 'equal' | 'extended' | 'reordered' | 'reworded' | 'altered' | 'unlike';

const MAX_TITLE_LENGTH = 600;
/** Some databases keep only about so many characters of a title. */
const FIELD_LENGTH = 245;
/** What databases append: notes of errata and comments, the original title, the language, the kind of item. */
const APPENDED = [
  /[[(](?:published )?(?:erratum (?:appears |in)|retraction in|retracted (?:in|article)|comment (?:in|on)|see comments?|reprint|republished).*/,
  /<original>.*|\bla: [a-z]{3}\W*$/,
  /(?<=.{8})\s?\[[a-z\d][^[\]]{0,40}\](?=[\s."]*(?:\[|$))/g,
  /\((?:英文?|英文版|中英文|网络首发|附视频|封面文章|特邀|in \w+|author'?s transl|\w+ abstract|review)\)/g,
  /^(?:retracted(?: article)?|withdrawn) ?:|^[[(【](?:已撤[稿回]|撤回|网络首发)[\])】]/,
];
/** What databases write for a character that they cannot show. */
const RESPELT = /(?<=[a-z])[?\ufffd](?=[a-z])|\(plus or minus\)|(?<=[<>] ?)or ?=/g;
const NOTICES = Object.entries({
  erratum:
    /^\W*(?:errat(?:um|a)|corrigend(?:um|a)|addendum|(?:author |publisher )?corrections?(?: to\b| for\b| ?:|\W*$))|[(:[] ?(?:erratum|corrigendum|correction)\W*$|\(vol\.? \d+, pg|^\W*(?:更正|勘误)|(?:更正|勘误)(?:声明|启事|说明|通知|表)?\W*$/,
  retraction: /^\W*(?:retraction\b(?! of the)|notice of retraction|expression of concern)|撤稿|撤回声明/,
  reply:
    /^\W*(?:(?:authors?'?s?'? )?reply|in reply|(?:authors?'?s?'? )response|response to (?:comment|letter|the letter|["“']))|\b(?:reply|authors?'?s?'? response)\W*$|的?(?:答复|回复)\W*$/,
  comment:
    /^\W*(?:re ?:|comment(?:s|ary)?(?: on\b| ?:)|editorial comment|letter (?:to the editor|regarding))|^(?:也谈|再谈|再论|评[《"“]|读[《"“])|商榷/,
}).map(([name, pattern]) => ({ name, pattern: new RegExp(pattern.source.replaceAll('\\W', '\\P{L}'), 'u') }));
const RECURRING =
  /主持人[语按的]|编者[按的]|主编[的寄]|[卷刊]首语|[编导]读$|编后|寄语|[致献贺]辞|启事|征[稿订文]|稿约|投稿|须知|声明|简介|[总期]目[录次]|索引|大事记|通知|简讯|动态$|要闻|选题|名单|致谢|^(?:editorial|letters? to the editor|book reviews?|in this issue|from the editor|news\b|highlights (?:from|of|in)|(?:president|editor|chair)'?s'? (?:message|note|page|corner|choice)|message from the|table of contents|instructions? (?:for|to) authors|call for papers|(?:poster|oral) (?:session|presentation)s?)/;
const ORDINAL = '[\\d一二三四五六七八九十]{1,3}|[ivx]{1,4}';
const PART = new RegExp(
  [
    `[(【[](?:连载|之|第)?(${ORDINAL}|[上中下续完]|续(?:完|${ORDINAL}))(?:篇|部分|[卷册辑讲])?[)】\\]]`,
    `(?:之|连载)([\\d一二三四五六七八九十]{1,3})(?![\\p{L}\\d])`,
    `\\b(?:part|pt\\.?|teil) (${ORDINAL}|one|two|three|four|[a-d])\\b`,
    `[ :·—-]([上中下续])[篇卷册]?$`,
    `(?<=\\p{Script=Han}) ?(i{1,3}|iv|vi{0,3})(?=$|[.:—])`,
    `[.:—-] ?([ivx]{1,4})\\s?[.:] ?(?=\\p{L}{2})`,
  ].join('|'),
  'gu',
);
const NUMERALS = new Map(
  [[...'一二三四五六七八九十'], 'i ii iii iv v vi vii viii ix x'.split(' '), ['one', 'two', 'three', 'four']].flatMap(
    (names) => names.map((name, at): [string, string] => [name, String(at + 1)]),
  ),
);
const SMALL_CHARACTERS = new Set('的之与和及暨');
const WORD = /\p{Script=Han}|\p{N}+|[^\P{L}\p{Script=Han}]+/gu;
/** A letter or two here turns a word into its opposite. */
const OPPOSING_START = /^(?:hyp(?:o|er)|in(?:tra|ter)|m[ai]cro|e[nxc][dt]?o|a[bd]|pre|post|non|un|[ai]n?|fe)/;

/** The sign that stands between two words. A hyphen may be a minus. */
function signIn(gap: string, at: number): string {
  const sign =
    gap.match(/[+<>≤≥⩽⩾]/g)?.join('') ?? (at > 0 && gap.startsWith('#') ? '#' : /[-−–‐]/.test(gap) ? '-' : '');
  return sign.replace(/[≤⩽]/, '<').replace(/[≥⩾]/, '>');
}

export function readTitle(raw: string): Title {
  const whole = plainText(raw.slice(0, MAX_TITLE_LENGTH)).replace(RESPELT, '').replace(/\s+/g, ' ').trim();
  const bare = APPENDED.reduce((text, pattern) => text.replace(pattern, ''), whole);
  const cleaned = /\p{L}/u.test(bare) ? bare : whole;
  const words = cleaned.match(WORD) ?? [];
  const gaps = cleaned.split(WORD);
  const text = words.join('') || whole;
  const isChinese = hasHan(text);
  const isRecurring = words.length <= 24 && RECURRING.test(cleaned);
  const parts = [...whole.matchAll(PART)].map((found) => found.slice(1).join(''));
  return {
    text,
    main: wordsOf(cleaned.split(isChinese ? /[:—―─(?]|--| - / : /[:(?—]|\. |--| - /, 1)[0] ?? '').join(''),
    words,
    signs: gaps.map(signIn),
    breaks: gaps.flatMap((gap, at) => (/[:;.?!([<—―─。]|--| - /.test(gap) ? at : [])),
    isChinese,
    translationMark: isChinese
      ? ''
      : ((/<original>|(?<=\] )to:|\bla:/.exec(whole) ?? /(?<=^"?)\[(?=.{20,}\])/.exec(whole))?.[0] ?? ''),
    mayBeCut: /\.{3}\W*$/.test(cleaned) || raw.length >= FIELD_LENGTH,
    isGeneric: (isChinese ? words.length <= 8 : words.length <= 3) || isRecurring,
    isRecurring,
    part: parts.map((part) => NUMERALS.get(part) ?? part).join(),
    notice: NOTICES.find(({ pattern }) => pattern.test(cleaned))?.name ?? '',
  };
}

/** The words of `a` that `b` lacks, counting repeats. */
function surplus(a: string[], b: string[]): string[] {
  const left = [...b];
  return a.filter((word) => !left.includes(word) || !left.splice(left.indexOf(word), 1));
}

function isMisspelling(a: string, b: string): boolean {
  const [short, long] = byLength(a, b);
  if (short.length < 4 || /\d/.test(a + b)) return false;
  if (OPPOSING_START.exec(a)?.[0] !== OPPOSING_START.exec(b)?.[0] || a[0] !== b[0]) return false;
  return distance(a, b) <= (long.length >= 9 ? 2 : 1);
}

function meaningfulWords({ words, isChinese }: Title): string[] {
  return words
    .filter(
      (word, at) =>
        !SMALL_CHARACTERS.has(word) &&
        (isChinese || !SMALL_WORDS.has(word) || (word.length === 1 && at === words.length - 1)),
    )
    .map((word) => (hasHan(word) ? word : (NUMERALS.get(word) ?? word)));
}

/** Whether each title holds a number that the other lacks: another year, phase or type. */
export function numbersDiffer(a: Title, b: Title): boolean {
  const [x, y] = [a, b].map((title) => meaningfulWords(title).filter((word) => /^\d/.test(word))) as [
    string[],
    string[],
  ];
  return x.join('') !== y.join('') && surplus(x, y).length > 0 && surplus(y, x).length > 0;
}

/** Whether a word bears another sign in each title: HER2+ and HER2−, C++ and C#, C and C++. Databases drop a lone sign. */
export function signsDiffer(a: Title, b: Title): boolean {
  const signsAfter = ({ words, signs }: Title, word: string | undefined): string[] =>
    signs.filter((_, at) => words[at - 1] === word);
  const isOpposed = (one: Title, other: Title): boolean =>
    one.signs.some((sign, at) => {
      if (!sign || sign === '-') return false;
      const [own, its] = [one, other].map((title) => signsAfter(title, one.words[at - 1])) as [string[], string[]];
      const isPartOfName = sign === '++' || sign === '#';
      if (own.length !== its.length)
        return its.length > 0 && !its.includes(sign) && (isPartOfName || its.every(Boolean));
      return own.some((mine, nth) => mine === sign && its[nth] !== sign && (isPartOfName || its[nth]));
    });
  return isOpposed(a, b) || isOpposed(b, a);
}

/** Some small words are also names, as in vitamin D and vitamin E. */
function lettersDiffer(a: Title, b: Title): boolean {
  const [x, y] = [a, b].map(({ words }) => words.filter((word) => word.length === 1 && SMALL_WORDS.has(word))) as [
    string[],
    string[],
  ];
  return surplus(x, y).length > 0 && surplus(y, x).length > 0;
}

export function titleLikeness(a: Title, b: Title): number {
  const size = a.isChinese || b.isChinese ? 2 : 3;
  return likeness(gramsOf(a.text, size), gramsOf(b.text, size));
}

const GREEK_NAMES = new RegExp(Object.values(GREEK).join('|'), 'g');

/** Whether the titles were not translated by one database, or one has lost its Greek letters. */
export function isRendering(a: Title, b: Title): boolean {
  const [short, long] = byLength(a.text, b.text);
  return a.translationMark !== b.translationMark || long.replace(GREEK_NAMES, '') === short;
}

/** Whether one title is the other's start. Whole words that run on, as in "… in children", narrow the subject instead. */
function isCutShort(short: Title, long: Title): boolean {
  if (short.text.length < (short.isChinese ? 20 : 50) || !long.text.startsWith(short.text)) return false;
  const count = short.words.length;
  return short.mayBeCut || long.words.slice(0, count).join('') !== short.text || long.breaks.includes(count);
}

export function relateTitles(a: Title, b: Title): TitleRelation {
  if (signsDiffer(a, b)) return titleLikeness(a, b) < 0.4 ? 'unlike' : 'altered';
  if (a.text === b.text) return 'equal';
  const [short, long] = byLength(a.text, b.text)[0] === a.text ? [a, b] : [b, a];
  if (short.text === long.main || isCutShort(short, long)) return 'extended';
  const alike = titleLikeness(a, b);
  if (alike < 0.4) return 'unlike';
  if (lettersDiffer(a, b)) return 'altered';

  const [x, y] = [meaningfulWords(short), meaningfulWords(long)];
  if (x.join('') === y.join('')) return 'equal';
  if (x.length === y.length && x.every((word, at) => word === y[at] || isMisspelling(word, y[at] ?? '')))
    return 'equal';
  const [onlyX, onlyY] = [surplus(x, y), surplus(y, x)];
  // A word that the other title splits or joins is still there.
  const isLost = (word: string, others: string[], { words, text }: Title): boolean =>
    !others.some((other) => isMisspelling(word, other)) &&
    !(word.length > 3 && text.includes(word) && !words.includes(word));
  const lostX = onlyX.some((word) => isLost(word, onlyY, long));
  const lostY = onlyY.some((word) => isLost(word, onlyX, short));
  return lostX && lostY ? 'altered' : lostX || lostY ? 'reworded' : 'reordered';
}

/** Whether a text holds every word of a title. A Chinese character counts only together with a neighbour. */
export function isCoveredBy(title: Title, text: string): boolean {
  const { words } = title;
  const holds = (word: string, at: number): boolean =>
    hasHan(word)
      ? text.includes(`${words[at - 1]}${word}`) || text.includes(`${word}${words[at + 1]}`)
      : text.includes(word);
  return words.every((word, at) => SMALL_CHARACTERS.has(word) || holds(word, at));
}
