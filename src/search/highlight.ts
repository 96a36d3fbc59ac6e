import type { Query } from '../paper/query.ts';
import type { Paper } from '../paper/record.ts';
import { codeOfWhole, type Field, isChinese } from './index/document.ts';
import { type Grain, placesOf, tokenize } from './index/tokenize.ts';
import { clausesOf, type Probe, wantedTerms } from './query/clauses.ts';
import type { Highlights, Range } from './search-types.ts';

const TEXTS = {
  title: 'title',
  titleEn: 'title',
  abstract: 'abstract',
  abstractEn: 'abstract',
  venue: 'venue',
} as const;
const LISTS = {
  authors: 'author',
  keywords: 'keyword',
  keywordsEn: 'keyword',
  affiliations: 'affiliation',
  funds: 'fund',
} as const;
const LETTER_FIELDS: Partial<Record<keyof Highlights, Field>> = { title: 'titleLetters', keywords: 'keywordLetters' };

export const wantedProbes = (query: Query): Probe[] => wantedTerms(query).flatMap(clausesOf).flat();

function found(text: string, probes: Probe[], field: Field | undefined, grain: Grain): Range[] {
  const sought = probes.filter(({ weights }) => field && field in weights);
  if (sought.length === 0) return [];
  const spans: number[] = [];
  const codes = tokenize(text, grain, spans);
  return sought.flatMap((probe) =>
    placesOf(probe.codes, codes).map(
      (at): Range => [spans[at * 2] as number, spans[(at + probe.codes.length) * 2 - 1] as number],
    ),
  );
}

/** Where the probes stand in the text of one field. */
export function rangesIn(text: string, probes: Probe[], field: Field, letterField?: Field): Range[] {
  const name = field === 'author' ? codeOfWhole('author', text) : undefined;
  if (probes.some(({ codes }) => codes[0] === name)) return [[0, text.length]];
  const ranges = [...found(text, probes, field, 'words'), ...found(text, probes, letterField, 'letters')];
  const merged: Range[] = [];
  for (const [start, end] of ranges.sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}

export function highlight(paper: Paper, probes: Probe[]): Highlights {
  const letterFields = isChinese(paper) ? LETTER_FIELDS : {};
  const highlights: Highlights = {};
  for (const name of Object.keys(TEXTS) as (keyof typeof TEXTS)[]) {
    const ranges = rangesIn(paper[name] ?? '', probes, TEXTS[name], letterFields[name]);
    if (ranges.length > 0) highlights[name] = ranges;
  }
  for (const name of Object.keys(LISTS) as (keyof typeof LISTS)[]) {
    const lists = paper[name].map((text) => rangesIn(text, probes, LISTS[name], letterFields[name]));
    if (lists.some((ranges) => ranges.length > 0)) highlights[name] = lists;
  }
  return highlights;
}

const LEAD_SHARE = 0.2;

/** About `length` characters of a text, from shortly before its first match, with the ranges moved to suit. */
export function excerpt(text: string, ranges: Range[], length: number): { text: string; ranges: Range[] } {
  const outsidePair = (at: number): number => (/[\udc00-\udfff]/.test(text.charAt(at)) ? at + 1 : at);
  const lead = Math.round(length * LEAD_SHARE);
  const from = outsidePair(Math.max(0, Math.min((ranges[0]?.[0] ?? 0) - lead, text.length - length)));
  const to = outsidePair(Math.min(text.length, from + length));
  const opening = from > 0 ? '…' : '';
  const moved = (at: number): number => Math.min(at, to) - from + opening.length;
  return {
    text: `${opening}${text.slice(from, to).replace(/\s/g, ' ')}${to < text.length ? '…' : ''}`,
    ranges: ranges.filter(([start]) => start < to).map(([start, end]) => [moved(start), moved(end)]),
  };
}
