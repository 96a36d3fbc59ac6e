import { hasHan } from './fold.ts';
import { joinedName } from './read-authors.ts';
import type { PaperRecord } from './record.ts';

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
