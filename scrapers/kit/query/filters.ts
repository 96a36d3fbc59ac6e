import type { Query } from '../../../src/paper/query.ts';
import { PAPER_TYPES, type PaperType } from '../../../src/paper/record.ts';

/** Whether a condition speaks only of document types, so that a site can set it as a filter. */
export function isAboutTypes(query: Query): boolean {
  if (query.kind === 'term') return query.field === 'type' && PAPER_TYPES.some((type) => type === query.text);
  if (query.kind === 'years') return false;
  return query.kind === 'not' ? isAboutTypes(query.part) : query.parts.every(isAboutTypes);
}

function admits(query: Query, type: PaperType): boolean {
  if (query.kind === 'term') return query.text === type;
  if (query.kind === 'years') return true;
  if (query.kind === 'not') return !admits(query.part, type);
  return query.parts[query.kind === 'and' ? 'every' : 'some']((part) => admits(part, type));
}

/** The types that pass every condition that `isAboutTypes`: all of them where there is none. */
export function allowedTypes(conditions: Query[]): PaperType[] {
  const aboutTypes = conditions.filter(isAboutTypes);
  return PAPER_TYPES.filter((type) => aboutTypes.every((condition) => admits(condition, type)));
}

export interface YearRange {
  from?: number;
  to?: number;
}

/** The years that all the `years` conditions allow, for a site that takes them as one filter. `from` may exceed `to`. */
export function yearRange(conditions: Query[]): YearRange {
  const range: YearRange = {};
  for (const condition of conditions) {
    if (condition.kind !== 'years') continue;
    if (condition.from !== undefined) range.from = Math.max(condition.from, range.from ?? condition.from);
    if (condition.to !== undefined) range.to = Math.min(condition.to, range.to ?? condition.to);
  }
  return range;
}

const FIRST_YEAR = 1900;

/**
 * Each year of a range, for a site that takes years only as a list; none if the range is empty or open at both ends.
 * Issues are dated up to a year ahead, and the sites' own lists start at 1900.
 */
export function yearList({ from, to }: YearRange): number[] {
  if (from === undefined && to === undefined) return [];
  const first = Math.max(from ?? FIRST_YEAR, FIRST_YEAR);
  const last = Math.min(to ?? Infinity, Math.max(new Date().getFullYear() + 1, first));
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, at) => first + at);
}
