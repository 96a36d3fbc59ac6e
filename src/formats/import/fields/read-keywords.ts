import { markupText } from '../../../../scrapers/text/markup-text.ts';
import { splitList } from '../../../../scrapers/text/split-list.ts';
import { hasHan } from '../../../paper/fold.ts';
import { unwrap } from './unwrap.ts';

/** Any space but one inside a Western phrase or before its number: `Web of Science`, `VOSviewer 1.6`. */
const WANFANG_SPACE = /(?<![A-Za-z\d]) | (?![A-Za-z\d])/;

/** PubMed, SinoMed, Ovid and Cochrane star a major topic. The star of `A*算法` is part of it. */
const unstarred = (value: string): string => value.replace(/(?<=^|[/[;；]|[;,] )\*/g, '');

export const readSubjects = (values: string[]): string[] =>
  splitList(values.map((value) => unstarred(markupText(unwrap(value)))));

/** Each site parts keywords in its own way, and CNKI in several. */
export function readKeywords(starred: string[], source: string | undefined, itemized = false): string[] {
  const values = starred.map(unstarred);
  const [line = ''] = values;
  if (values.length > 1 || /[;；]/.test(line) || (itemized && !hasHan(line))) return splitList(values);
  const bySpace = source === 'wanfang' || /^\p{Script=Han}{2,}(?: \p{Script=Han}{2,})+$/u.test(line);
  if (bySpace && !/\D, /.test(line) && hasHan(line)) return splitList(line, WANFANG_SPACE);
  // A comma between digits is part of a name, as in 1,4-丁二醇.
  return splitList(line, /(?<!\d)[,，、]|[,，、](?!\d)/);
}
