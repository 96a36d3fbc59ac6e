import type { CheerioAPI } from 'cheerio';
import type { JournalList } from '../journal-lists.ts';
import { readCount } from '../kit/text/values.ts';
import type { Grid } from './judge.ts';
import { valuesIn } from './read-list.ts';
import type { CnkiSelectors } from './selectors.ts';

/** The values of 来源类别. Those of CSSCI and AMI are from other clients' notes of 2026-09, and the rest from a capture. */
export const JOURNAL_CODES: Record<JournalList, string> = {
  北大核心: 'P01',
  CSSCI: 'P0209',
  CSCD: 'P0210',
  AMI: 'P13',
  WJCI: 'P12',
  EI: 'P0202',
  SCI: 'P0201',
};
/** The facet counts only this many of a search's results, so above it a value that it lacks may still have hits. */
const COUNTED_RESULTS = 40_000;

/** The boxes to tick, and what is known of the list before they are. */
export interface Ticks {
  codes: string[];
  /** How many results each has, and how many the whole search has. */
  counts?: number[];
  totalBefore?: number;
}

/**
 * The boxes of those wanted lists that have hits. Undefined where the facet cannot tell: it is absent, as it is when
 * foreign papers are mixed in, or folded, or it has not counted every result.
 */
export function readTicks(
  $: CheerioAPI,
  selectors: CnkiSelectors,
  journals: JournalList[],
  totalBefore = Infinity,
): Ticks | undefined {
  const facet = $(selectors.facetJournals);
  const boxes = facet
    .find('input')
    .toArray()
    .map((box) => ({
      code: $(box).attr('value') ?? '',
      name: $(box).attr('text'),
      count: readCount($(box).siblings('span').text()) ?? Number.NaN,
    }));
  const boxOf = (list: string) =>
    boxes.find(({ code, name }) => name === list || code === JOURNAL_CODES[list as JournalList]);
  const isKnown = Object.keys(JOURNAL_CODES).some(boxOf) || /暂无分组结果/.test(facet.text());
  if (!isKnown || totalBefore > COUNTED_RESULTS) return undefined;
  const wanted = journals.flatMap((list) => boxOf(list) ?? []);
  return { codes: wanted.map(({ code }) => code), counts: wanted.map(({ count }) => count), totalBefore };
}

/** Whether a reply is for the ticked lists: it says so or has the facet's own count, and its total does not deny it. */
export function isTicked({ reading, echo }: Grid, { codes, counts, totalBefore = Infinity }: Ticks): boolean {
  if (reading.state !== 'results') return false;
  const { total = Number.NaN } = reading;
  const most = counts?.reduce((sum, count) => sum + count, 0) ?? Infinity;
  if (most < totalBefore && total >= totalBefore) return false;
  const asked = valuesIn(echo?.queryJson ?? '');
  return codes.every((code) => asked.includes(code)) || (codes.length === 1 && total === most);
}
