import { fold } from '../fold.ts';
import { type Agreement, agreementOf } from './ruling.ts';

export interface Pages {
  first: number;
  last: number;
  /** An article's number, such as e0123, which says nothing of its pages. */
  isArticleNumber: boolean;
}

export interface Issue {
  numbers: number[];
  isSupplement: boolean;
}

/** No journal has more issues in a volume: a higher number counts from the first issue ever. */
const MAX_ISSUES_A_VOLUME = 60;
/** The covers and contents, which one site counts and another does not. */
const MAX_FRONT_PAGES = 20;
/** A spreadsheet turns `1-9` into `01-Sep`. */
const MONTH = /jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|月/;

export function readVolume(raw = ''): number | undefined {
  return Number(/\d{1,9}/.exec(fold(raw))?.[0]) || undefined;
}

export function readIssue(raw = ''): Issue | undefined {
  const text = fold(raw.slice(0, 40));
  const numbers = (text.match(/\d+/g) ?? []).map(Number).filter(Boolean);
  const isSupplement = /^[sz]\d|sup|增/.test(text);
  return (numbers.length > 0 || isSupplement) && !MONTH.test(text) ? { numbers, isSupplement } : undefined;
}

/** The season or month that stands in for an issue's number. */
export function readPeriod(issue = '', date = ''): string | undefined {
  const name = /^(?:spr|sum|aut|fal|win|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|[春夏秋冬]|.{1,2}月)/.exec(
    fold(issue.slice(0, 40)),
  );
  return name?.[0] ?? (date.slice(5, 7) || undefined);
}

export function readPages(raw = ''): Pages | undefined {
  const text = fold(raw.slice(0, 40)).replace(/^pp?\.? ?/, '');
  const [found, first = '', last = first] = /(\d+)[a-z]? ?(?:[-–—~]+ ?[a-z]{0,2}(\d+))?/.exec(text) ?? [];
  // Ovid drops the first page of a supplement or of an issue in parts: Suppl-89, t-6.
  if (!found || MONTH.test(text) || !Number(first) || /^(?:suppl|p?t)-/.test(text)) return undefined;
  // MEDLINE writes 1528-35.
  const end = Number(first.slice(0, Math.max(0, first.length - last.length)) + last);
  return {
    first: Number(first),
    last: Math.max(end, Number(first)),
    isArticleNumber: /^(?:e\d+|[a-rt-z]{1,2}\d{4,}|\d{5,})$/.test(text),
  };
}

/** Too many pages for a meeting's abstract, which may share its page with others. */
export function isArticleLength(pages: Pages | undefined): boolean {
  return pages !== undefined && pages.last - pages.first >= 2;
}

/** Some databases put a record's number in place of the issue, so two high numbers differ only if `areHighTrusted`. */
export function relateIssues(a: Issue | undefined, b: Issue | undefined, areHighTrusted: boolean): Agreement {
  if (!a || !b) return 'unknown';
  if (a.isSupplement !== b.isSupplement)
    return a.numbers.some((number) => b.numbers.includes(number)) ? 'unknown' : 'differ';
  if (a.numbers.some((number) => b.numbers.includes(number))) return 'same';
  const isInVolume = ({ numbers: [number = Infinity] }: Issue): boolean => number <= MAX_ISSUES_A_VOLUME;
  if (a.numbers.length === 0 || b.numbers.length === 0 || isInVolume(a) !== isInVolume(b)) return 'unknown';
  return isInVolume(a) || areHighTrusted ? 'differ' : 'unknown';
}

export function relatePages(a: Pages | undefined, b: Pages | undefined): Agreement {
  if (!a || !b || a.first === b.first) return agreementOf(a?.first, b?.first);
  if (a.isArticleNumber !== b.isArticleNumber) return 'unknown';
  // One end may be mistyped, but neighbours share only the page on which one ends and the other starts.
  return Math.min(a.last, b.last) > Math.max(a.first, b.first) ? 'unknown' : 'differ';
}

/** `near`, `far`: as many pages, counted from another start, as two Chinese sites give one paper. */
export type PageShift = 'near' | 'far' | 'none';

export function pageShift(a: Pages | undefined, b: Pages | undefined): PageShift {
  if (!a || !b) return 'none';
  // A site may give the first page alone.
  const lengthsDiffer = Math.abs(a.last - a.first - (b.last - b.first)) > 1;
  if (lengthsDiffer && a.last > a.first && b.last > b.first) return 'none';
  return Math.abs(a.first - b.first) <= MAX_FRONT_PAGES ? 'near' : lengthsDiffer ? 'none' : 'far';
}

/** Whether different pages may be a database's slip: the ranges touch, or one counts within the article. */
export function mayBeMispaged(a: Pages | undefined, b: Pages | undefined): boolean {
  if (!a || !b) return false;
  const countsFromOne = ({ first, last }: Pages): boolean => first === 1 && last > 2;
  return Math.min(a.last, b.last) >= Math.max(a.first, b.first) || countsFromOne(a) || countsFromOne(b);
}
