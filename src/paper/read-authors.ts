import { hasHan } from './fold.ts';
import type { PaperRecord } from './record.ts';

const AND_OTHERS = /^(?:等|et al|others)\.?$/i;

/**
 * Takes off a closing `等.`, and the pinyin of each name that Wanfang appends to the list.
 * @param statedCount how many authors the file says there are
 */
export function readAuthors(
  listed: string[],
  statedCount?: number,
): Pick<PaperRecord, 'authors' | 'authorsEn' | 'authorsCut'> {
  const names = listed.filter((name) => !AND_OTHERS.test(name));
  const authorsCut = names.length < listed.length;
  const count = statedCount || names.length / 2;
  const [authors, rest] = [names.slice(0, count), names.slice(count)];
  const repeats = authors.filter((name, at) =>
    hasHan(name) ? looksRomanised(rest[at] ?? '', name) : sameLetters(name, rest[at] ?? ''),
  );
  const isRepeated = statedCount || (authors.length === rest.length && repeats.length > count / 2);
  if (!isRepeated || !authors.some(hasHan) || rest.some(hasHan)) return { authors: names, authorsCut };
  return { authors, authorsEn: rest.length === authors.length ? rest : [], authorsCut };
}

const COMPOUND_SURNAMES =
  '欧阳 歐陽 司马 司馬 司徒 司空 上官 诸葛 諸葛 东方 皇甫 尉迟 公孙 慕容 长孙 宇文 夏侯 令狐 轩辕 端木 南宫 西门 独孤 呼延 闻人 澹台 淳于 申屠 太史 钟离 赫连 万俟 濮阳 第五 拓跋 完颜 鲜于';
const PARTED_NAME = new RegExp(
  `^(\\p{sc=Han}|${COMPOUND_SURNAMES.replaceAll(' ', '|')})(?:[,，] ?| )(?![等译著编]$)(\\p{sc=Han}{1,2})$`,
  'u',
);

/** Reference managers write a Chinese name as they do a Western one: `林, 小禾`. */
export const joinedName = (name: string): string => name.replace(PARTED_NAME, '$1$2');

const sortedLetters = (name: string): string => [...name.toLowerCase().replace(/\P{L}/gu, '')].sort().join('');
const sameLetters = (one: string, other: string): boolean => sortedLetters(one) === sortedLetters(other);

const SYLLABLE = '(?:[zcs]h|[b-df-hj-np-tw-z])?(?:[aeiouv]{1,3}(?:ng|n|r)?)';
const PINYIN_BY_LENGTH = [2, 3, 4].map((length) => new RegExp(`^(?:${SYLLABLE}){${length}}$`));

/** A foreign co-author, as in `张琳; Gunnar Sivertsen`, is no repeat: pinyin has one syllable a character. */
function looksRomanised(latin: string, name: string): boolean {
  const letters = latin
    .normalize('NFD')
    .toLowerCase()
    .replace(/[^a-z]/g, '');
  // Longer names are seldom Han Chinese, and are not spelt in pinyin.
  return PINYIN_BY_LENGTH[[...name].length - 2]?.test(letters) ?? name.length > 4;
}
