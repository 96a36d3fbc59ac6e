import { yearRange } from '../../../scrapers/kit/query/filters.ts';
import type { Query } from '../../paper/query.ts';
import { PAPER_TYPES, type PaperRecord } from '../../paper/record.ts';
import type { Place, SearchPlan } from '../plan/search-plan.ts';

/** Ways to cut a search into parts that do not overlap, in the order that they are tried. */
export const CUTS = ['years', 'types', 'words'] as const;
export type Cut = (typeof CUTS)[number];
export type Sample = Pick<PaperRecord, 'title' | 'year' | 'type'>;

/** A site that ignores a filter would otherwise be split for ever. */
const MAX_CONDITIONS = 12;
const SAMPLE_SIZE = 500;
const words = new Intl.Segmenter('zh', { granularity: 'word' });

const term = (field: 'type' | 'title', text: string): Query => ({
  kind: 'term',
  field,
  text,
  quoted: field === 'title',
});
const eitherWay = (condition: Query): Query[] => [condition, { kind: 'not', part: condition }];
const isOnType = (query: Query): boolean => query.kind === 'term' && query.field === 'type';

/** Two ranges that meet at the sample's median year. */
function yearHalves(within: Query[], sample: Sample[]): Query[] {
  const { from, to } = yearRange(within);
  const inRange = (year = Number.NaN): boolean => year >= (from ?? 0) && year <= (to ?? Infinity);
  const years = sample.flatMap(({ year }) => (inRange(year) ? [year as number] : [])).sort((a, b) => a - b);
  const median = years[years.length >> 1];
  if (median === undefined || (from === median && to === median)) return [];
  if (median === from)
    return [
      { kind: 'years', from, to: from },
      { kind: 'years', from: from + 1, to },
    ];
  return [
    { kind: 'years', from: median, to },
    { kind: 'years', from, to: median - 1 },
  ];
}

/** Words that are in about half of the sample's titles, the evenest first. */
function dividingWords(within: Query[], sample: Sample[]): string[] {
  const counts = new Map<string, number>();
  const titles = sample.slice(0, SAMPLE_SIZE).map(({ title }) => title.toLowerCase());
  for (const title of titles) {
    const segments = [...words.segment(title)].filter(({ isWordLike, segment }) => isWordLike && segment.length > 1);
    for (const word of new Set(segments.map(({ segment }) => segment))) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  const used = JSON.stringify(within);
  const unevenness = (count: number): number => Math.abs(count - titles.length / 2);
  return [...counts]
    .filter(([word, count]) => count < titles.length && !used.includes(JSON.stringify(word)))
    .sort(([, a], [, b]) => unevenness(a) - unevenness(b))
    .map(([word]) => word);
}

function candidates(cut: Cut, within: Query[], sample: Sample[], offeredYears: number[]): Query[][] {
  if (cut === 'words')
    return dividingWords(within, sample)
      .slice(0, 1)
      .map((word) => eitherWay(term('title', word)));
  if (cut === 'years') {
    const singleYears = offeredYears.map((year): Query => ({ kind: 'years', from: year, to: year }));
    return [yearHalves(within, sample), within.some(({ kind }) => kind === 'years') ? [] : singleYears];
  }
  // Cutting by type is worth its requests only once the sample shows more than one.
  const types = new Set(sample.flatMap(({ type }) => (type ? [type] : [])));
  return within.some(isOnType) || types.size < 2 ? [] : [PAPER_TYPES.map((type) => term('type', type))];
}

/**
 * Cuts a search that is over a site's cap, and gives each part's conditions: none where the site cannot be asked so.
 * The parts may still miss records, such as those with no year; the caller checks them against the stated total.
 */
export function narrow(
  plan: SearchPlan,
  { within, sort }: Place,
  cut: Cut,
  sample: Sample[],
  offeredYears: number[],
): Query[][] {
  if (within.length >= MAX_CONDITIONS) return [];
  const kept = cut === 'years' ? within.filter(({ kind }) => kind !== 'years') : within;
  for (const conditions of candidates(cut, within, sample, offeredYears)) {
    const parts = conditions
      .map((condition) => [...kept, condition])
      .filter((part) => plan.canExpress({ within: part, sort }));
    // A site offers only some of the types, but must take every part of any other cut.
    if (parts.length > 1 && (cut === 'types' || parts.length === conditions.length)) return parts;
  }
  return [];
}
