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

/** Only as a word of its own: 施恩译 is a name. */
const TASK = /^(?:指导(?:老师|教师)?|导师|综述|审校|审阅|校|整理|执笔|[编摘]?译|编?著|主?编|摄影?|文|图|口述|采访|等)$/;
const POST =
  /(?:记者|通讯员|评论员|作者|编辑|研究员|教授|讲师|院士|学者|[博硕]士生?|研究生|医师|工程师|总裁|经理|主任|主席|(?:理事|秘书|董事|[院所校局会部处社馆])长)$/;
const INSTITUTION =
  /^.{2,}(?:大学|[学医究程]院|研究[所室]|实验室|中心|[协学员]会|公司|集团|图书馆|博物馆|出版社|银行|智库|[中小]学|学校|党校|[局厅部系])/;
/** The ending of a department's or a team's name, which may be as short as a person's. */
const UNIT = /[司局处部所系室厅会院馆组]$/;
const COUNTRY = /^[(（[［【〔]\p{sc=Han}{1,5}[)）\]］】〕] ?(?=.)/u;
/** A space between Latin words is inside a name, and so is the bracket of `中国石油大学(华东)`. */
const BETWEEN_WORDS = /(?<![\w.] *) +| +(?![\w ])|[,，、/]|(?<![学院])[(（]|(?<![学院][(（][^()（）]*)[)）]/;

interface Byline {
  names: string[];
  institutions: string[];
}

/** Whether a word of a Chinese byline is neither a role nor an institution. */
export const isName = (word: string): boolean => !TASK.test(word) && !POST.test(word) && !INSTITUTION.test(word);

/** The people in one entry of an author list, and the institutions that stand beside them. */
function readEntry(entry: string): Byline {
  const isPlain = !hasHan(entry) || /^\p{sc=Han}+$/u.test(entry) || entry.length > 200;
  if (isPlain) return { names: [entry], institutions: [] };
  const text = joinedName(entry.replace(COUNTRY, '').replace(/(?<=\p{sc=Han})[.。*]$/u, ''));
  const words = text
    .replace(/(?<=^| )(\p{sc=Han}) +(?![等译著编校摄]$)(\p{sc=Han})(?= |$)/gu, '$1$2')
    .split(BETWEEN_WORDS)
    .map((word) => word.trim().replace(/ +/g, ' '))
    .filter(Boolean);
  const names = words.filter(isName);
  // With no role or institution in it, `山田 太郎` may be one person, and `托娅(Tuya)` is.
  const isList = names.length < words.length || /^[^()（）]*\p{sc=Han}(?:[,，、]| {2}) *\p{sc=Han}/u.test(text);
  const isBody = names.length === 0 || names.some((name) => UNIT.test(name)) || text.endsWith('组');
  if (!isList || isBody) return { names: [text], institutions: [] };
  return { names, institutions: words.flatMap((word) => INSTITUTION.exec(word.replace(POST, ''))?.[0] ?? []) };
}

/**
 * The record with names alone for its authors. A role is dropped, and an institution joins the affiliations.
 * @example withBareNames({ title, authors: ['辽宁大学教授 张三', '李四(指导)'] }).authors // ['张三', '李四']
 */
export function withBareNames(record: PaperRecord): PaperRecord {
  if (!record.authors) return record;
  const entries = record.authors.map(readEntry);
  const affiliations = [...(record.affiliations ?? [])];
  const placeOf = (institution: string): number => {
    const at = affiliations.findIndex((affiliation) => affiliation.includes(institution));
    return at < 0 ? affiliations.push(institution) - 1 : at;
  };
  const places = entries.flatMap(({ names, institutions }, at) => {
    const own = [...new Set([...(record.authorAffiliations?.[at] ?? []), ...institutions.map(placeOf)])];
    return names.map(() => own);
  });
  const authors = entries.flatMap(({ names }) => names);
  return { ...record, authors, affiliations, authorAffiliations: record.authorAffiliations && places };
}
