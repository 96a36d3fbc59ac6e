import type { Results } from '../../contract.ts';
import { withoutEmpty } from '../text/clean-text.ts';

/** How pagers are commonly marked up. A browser and cheerio both read these selectors. */
export const PAGER = {
  next: `:is([class*="pagin"], [class*="pager"], [class*="paging"], [class*="laypage"])
    :is([class*="next"], [rel="next"], [aria-label*="next" i]), [aria-label="next page" i]`,
  disabled: '[disabled], [aria-disabled="true"], .disabled, [class$="-disabled"], [class*="-disabled "]',
};

interface Pager {
  total: number | undefined;
  page: number | undefined;
  lastPage: number | undefined;
  /** Whether the next-page control can be used, where the page has one. */
  nextIsOffered: boolean | undefined;
  rowCount: number;
  /** As the page-size control states it. */
  pageSize: number | undefined;
}

/** What a numbered pager says of the pages to come. */
export function pagerState(pager: Pager): Pick<Results, 'total' | 'page' | 'hasNext' | 'reach'> {
  const { total, page, lastPage, nextIsOffered, rowCount, pageSize } = pager;
  const isLast = page !== undefined && lastPage !== undefined ? page >= lastPage : undefined;
  const holdsAll = total !== undefined && rowCount >= total;
  const hasNext = isLast || holdsAll ? false : (nextIsOffered ?? (isLast === false || undefined));
  // Only a page that is not the last shows how many rows a page holds.
  const offered = isLast
    ? page === 1
      ? rowCount
      : undefined
    : lastPage && lastPage * Math.max(rowCount, pageSize ?? 0);
  const reach = offered && total !== undefined && offered < total ? offered : undefined;
  return { ...withoutEmpty({ total, page, reach }), ...(hasNext === undefined ? {} : { hasNext }) };
}
