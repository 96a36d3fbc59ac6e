import { COLUMN_NAMES } from '../../../paper/column-names.ts';
import { TagTable, tagKey } from './tag-table.ts';

export const COLUMNS = new TagTable(COLUMN_NAMES);

/** The Chinese and the English half of a name in both, as CNKI's are: `Title-题名`. */
export function halvesOf(name: string): string[] {
  return /^([a-z]{2,20})(\p{Script=Han}.{0,15}|doi|issn|url)$/u.exec(tagKey(name))?.slice(1).reverse() ?? [];
}

/** The key of a column's name. Of a name in two languages, the Chinese half counts: `PageCount-页码` holds pages. */
export function columnKey(name: string): string {
  // A user may add a remark, as in 被引（次）.
  const keys = [tagKey(name), ...halvesOf(name), tagKey(name.split(/[(（]/, 1)[0] ?? '')];
  return keys.find((key) => COLUMNS.knows(key)) ?? tagKey(name);
}

/** The keys of a table's columns. Beside `Authors` and `DOI`, `Authors (editors)` and `Book DOI` are other columns. */
export function columnKeys(names: string[]): string[] {
  const taken = new Set(names.map(tagKey).flatMap((key) => (COLUMNS.knows(key) ? COLUMNS.fieldOf(key) : [])));
  return names.map((name) => {
    const key = columnKey(name);
    const isBilingual = /\p{Script=Han}/u.test(halvesOf(name)[0] ?? '');
    return COLUMNS.knows(key) && !isBilingual && taken.has(COLUMNS.fieldOf(key)) ? tagKey(name) : key;
  });
}
