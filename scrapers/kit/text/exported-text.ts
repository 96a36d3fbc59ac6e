import { hasHan } from '../../../src/paper/fold.ts';
import type { PaperRecord } from '../../../src/paper/record.ts';
import { abstractOrOpening } from '../../../src/paper/wholeness.ts';
import { splitList } from './clean-text.ts';
import { markupText } from './values.ts';

const WIDE = /[\p{Script=Han}\u3000-\u303f\uff00-\uffef]/u;

/** Joins wrapped lines: by a space, but by nothing beside a Chinese character, where a line may break anywhere. */
export function unwrap(text: string): string {
  if (!text.includes('\n')) return text;
  const lines = text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  return lines
    .map((line, at) => (at === 0 || WIDE.test(`${lines[at - 1]?.at(-1)}${line[0]}`) ? line : ` ${line}`))
    .join('');
}

const PLACEHOLDER = /^(?:~+|无|暂无(?:摘要)?|\[?no abstract available\.?\]?)$/i;
const EBSCO_NOTICE = /\[ABSTRACT FROM [A-Z]+\]|Copyright of .{1,300} is the property of /;

/** An abstract, or the body's opening text that CNKI puts in its place. */
export function readAbstract(text: string): Pick<PaperRecord, 'abstract' | 'opening'> {
  // CNKI's foreign records carry the heading, and write a line break as (#br).
  const plain = (text.split(EBSCO_NOTICE, 1)[0] ?? '')
    .replace(/^Abstract\(#br\)/, '')
    .replaceAll('(#br)', ' ')
    .trim();
  return PLACEHOLDER.test(plain) ? {} : abstractOrOpening(plain);
}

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
