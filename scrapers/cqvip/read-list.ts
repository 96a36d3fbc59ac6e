import type { CheerioAPI } from 'cheerio';
import type { PaperRecord } from '../../src/paper/record.ts';
import type { Hit, Results } from '../contract.ts';
import { pagerState } from '../kit/drive/pager.ts';
import { splitList, withoutEmpty } from '../kit/text/clean-text.ts';
import { type Elements, shownText, textOf, textsOf } from '../kit/text/elements.ts';
import { webAddress } from '../kit/text/links.ts';
import { readAffiliations, splitNames } from '../kit/text/people.ts';
import { readCount, readDate, readPages } from '../kit/text/values.ts';
import type { CqvipSelectors } from './selectors.ts';
import { identifyAddress } from './urls.ts';

function hitOf(row: Elements, selectors: CqvipSelectors, pageUrl: string): Hit | undefined {
  const titleLink = row.find(selectors.rowTitle);
  const link = webAddress(titleLink.attr('href'), pageUrl)?.href;
  const identity = identifyAddress(link);
  if (!link || !identity) return undefined;
  const { id, url, type } = identity;
  const authors = row.find(selectors.rowAuthor);
  const marks = authors.toArray().map((_, at) => textsOf(authors.eq(at).find('sup')).join());
  const school = type === 'thesis' ? textOf(row.find(selectors.rowSchool)) : '';
  // As in `【期刊论文】• … • 2021年第8期 2273 - 2287，共15页`. A meeting's name may hold a year of its own.
  const firstLine = shownText(row.find(selectors.rowFirstLine), `${selectors.rowAuthor}, ${selectors.rowVenue}`);
  const [, year, issue, pages] = /.*(\d{4})年 ?(?:第 ?(\S{1,8}) ?期)?([^共•]*)/.exec(firstLine.slice(-300)) ?? [];
  const record = withoutEmpty<PaperRecord>({
    type,
    title: '',
    authors: textsOf(authors, 'sup'),
    authorsCut: row.find(selectors.rowMoreAuthors).length > 0,
    ...readAffiliations(school ? [school] : textsOf(row.find(selectors.rowAffiliation)), marks),
    abstract: textOf(row.find(selectors.rowAbstract)),
    keywords: splitList(textsOf(row.find(selectors.rowKeyword))),
    venue: school || textOf(row.find(selectors.rowVenue)).replace(/^《(.*)》$/, '$1'),
    ...readDate(year),
    issue,
    pages: readPages(pages),
    citedBy: readCount(textOf(row.find(selectors.rowCitedBy))),
    degree: /【学位\/(.{1,6}?)】/.exec(firstLine)?.[1],
    supervisors: splitNames(/导师[:：]([^•\d]*)/.exec(firstLine)?.[1]),
  });
  return { id, url, link: { url: link, referer: pageUrl }, record: { ...record, title: textOf(titleLink) } };
}

/** The rows that a result page shows, if any. Their titles are empty until the page's script has run. */
export function readList($: CheerioAPI, selectors: CqvipSelectors, pageUrl: string): Results | undefined {
  const page = $.root();
  const rows = page.find(selectors.listRow).toArray();
  if (rows.length === 0) return undefined;
  const hits = rows.flatMap((row) => hitOf($(row), selectors, pageUrl) ?? []);
  const next = page.find(selectors.listNext);
  const pager = pagerState({
    total: readCount(textOf(page.find(selectors.listTotal))),
    page: readCount(textOf(page.find(selectors.listActivePage))),
    lastPage: readCount(textOf(page.find(selectors.listPage).last())),
    nextIsOffered: next.length > 0 ? !next.is('[disabled]') : undefined,
    rowCount: rows.length,
    pageSize: readCount(
      textsOf(page.find(selectors.listPageSize).filter('.selected')).find((size) => size.includes('条')),
    ),
  });
  return { state: 'results', hits, ...pager, ...withoutEmpty({ unreadable: rows.length - hits.length || undefined }) };
}
