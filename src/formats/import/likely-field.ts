import { COLUMNS, columnKey } from './dialects/columns.ts';
import type { Field } from './dialects/tag-table.ts';

/** The first that fits decides, so a journal's title is no title. */
const NAME_HINTS: [Field, RegExp][] = [
  ['doi', /\bdoi\b/],
  ['affiliations', /affil|institut|organi[sz]ation|单位|机构/],
  [
    'venue',
    /journal|periodical|venue|zeitschrift|revista|revue|magazine|(?:source|publication) (?:title|name)|刊|杂志|出处/,
  ],
  ['abstract', /abstract|summary|synopsis|resum|zusammenfassung|摘要|简介/],
  ['keywords', /key ?word|schlagw|palabras|mots|关键|關鍵/],
  ['title', /tit(?:le|el|re|ol|ul)|headline|[题題]|篇名|名称|名稱/],
  ['authors', /auth?or|auteur|writer|creator|verfasser|作者|著者|责任者/],
  ['year', /year|jahr|annee|\bano\b|年/],
  ['date', /dat(?:e|um)\b|published|日期|时间/],
  ['volume', /\bvol|\bband\b|卷/],
  ['issue', /\bissue\b|\bheft\b|期/],
  ['pages', /\bpag|seite|\bpp\b|[页頁]/],
];

/** `journalName`, `Título` and `pub_year` as plain lower-case words. */
export const wordsOf = (name: string): string =>
  name
    .replace(/(?<=\p{Ll})(?=\p{Lu})|[_.]/gu, ' ')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase();

/** The field that an unknown column seems to hold, by one of its values or by its name. */
export function likelyField(name: string, value = ''): Field | undefined {
  if (/^(?:doi:|https?:\/\/(?:dx\.)?doi\.org\/)?\s*10\.\d{4,9}\//i.test(value)) return 'doi';
  const words = wordsOf(name);
  return NAME_HINTS.find(([, hint]) => hint.test(words))?.[0];
}

const isTitleLike = (cell: string): boolean =>
  cell.length < 300 && (cell.trim().split(' ').length >= 3 || /\p{Script=Han}{5}/u.test(cell));

/** For the first rows of a table with no known title column: which column seems to be it, and how to say so. */
export function titleAdvice(rows: string[][]): string | undefined {
  const isName = (cell: string): boolean => cell.length <= 60 && !/^\s*\d|[.!?。]$/.test(cell);
  const width = Math.max(...rows.map((cells) => cells.filter((cell) => cell.trim()).length));
  const at = rows.findIndex((cells) => cells.filter((cell) => cell.trim()).length * 2 > width && cells.every(isName));
  const names = (rows[at] ?? []).map((name) => name.replace(/^[\s"\ufeff]+|"\s*$/g, ''));
  const below = rows.slice(at + 1).filter((cells) => cells.length > 1);
  const isTable = names.length > 1 && below.filter(({ length }) => length <= names.length).length * 2 > below.length;
  if (!isTable) return undefined;
  const [best] = names
    .map((name, column) => {
      const field = likelyField(name);
      const share = below.filter((cells) => isTitleLike(cells[column] ?? '')).length / below.length;
      const isOther = !name || COLUMNS.knows(columnKey(name)) || (field && field !== 'title');
      return { name, score: isOther ? 0 : share + Number(field === 'title') };
    })
    .sort((one, other) => other.score - one.score);
  // Beside columns that are known, short titles are still titles.
  const isSure =
    best && (best.score >= 0.5 || (best.score > 0 && names.some((name) => COLUMNS.knows(columnKey(name)))));
  return isSure ? `If "${best.name}" holds the titles, add --column "${best.name}=title".` : undefined;
}
