import type { CheerioAPI } from 'cheerio';
import { z } from 'zod';
import { say } from '../../src/words/message.ts';
import type { Hit, Reading } from '../contract.ts';
import { unknownLayout } from '../kit/readings.ts';
import { cleanText, withoutEmpty } from '../kit/text/clean-text.ts';
import { type Elements, textOf, textPieces } from '../kit/text/elements.ts';
import { webAddress } from '../kit/text/links.ts';
import { splitNames } from '../kit/text/people.ts';
import { readCount, readDate, readJson } from '../kit/text/values.ts';
import type { CnkiSelectors } from './selectors.ts';
import { identityOf, typeFieldsOf } from './urls.ts';

/** What a grid reply says that it answers. */
export interface GridEcho {
  page?: number;
  size?: number;
  /** `FFD`, `PT`, `CF`, … */
  sortCode?: string;
  ascending: boolean;
  queryJson?: string;
  /** What the request for another page must carry. */
  turnToken?: string;
  /** The pages that its pager links to by number. */
  linkedPages: number[];
}

const count = z.coerce.number().positive().optional().catch(undefined);
const text = z.string().min(1).optional().catch(undefined);
const REQUEST = z.object({ pageNum: count, pageSize: count, sortField: text, sortType: text, queryJson: text });

export function readEcho($: CheerioAPI, selectors: CnkiSelectors): GridEcho {
  const request = readJson($(selectors.listRequest).attr('value'), REQUEST);
  const chosenSort = $(selectors.listSortChosen);
  return {
    page: request?.pageNum,
    size: request?.pageSize,
    sortCode: request?.sortField ?? chosenSort.attr('id'),
    ascending: request?.sortType ? /^asc$/i.test(request.sortType) : chosenSort.hasClass('ASC'),
    queryJson: request?.queryJson,
    turnToken: $(selectors.listTurnToken).attr('value'),
    linkedPages: $(selectors.listPageLink)
      .toArray()
      .map((link) => Number($(link).attr('data-curpage'))),
  };
}

const lettersOf = (value: string): string =>
  value
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** The values that a request's `QueryJson`, or a reply's copy of it, searches for. */
export function valuesIn(queryJson: string): string[] {
  return [...queryJson.matchAll(/"value"\s*:\s*("(?:[^"\\]|\\.)*")/gi)]
    .map((match) => readJson(match[1], z.string())?.trim() ?? '')
    .filter(Boolean);
}

/** Whether a `QueryJson` holds a search text. The site may tidy its punctuation. */
export function asksFor(queryJson: string, searchText: string): boolean {
  const values = valuesIn(queryJson);
  return values.length > 0 && lettersOf(values.join('')).includes(lettersOf(searchText));
}

// The oversea site prints this where a thesis's university belongs.
export const DATABASE_NAME = /Full-text Database$|全文数据库$/i;
const PAGE_SIZES = [10, 20, 50];

/** A date with a time is the online date. The issue may be of the year before or after, and the filename has that. */
function issueYear(dateText: string, filename: string): number | undefined {
  const { year } = readDate(dateText);
  const filed = Number(/^[A-Z]{4}(\d{4})\w{5}$/.exec(filename)?.[1]);
  return year && dateText.includes(':') && Math.abs(filed - year) === 1 ? filed : year;
}

/** The links of the kns8 layout name their paper, in any letter case: `FileName=…&DbCode=…`. */
function parameterOf(link: URL | undefined, name: string): string {
  return cleanText([...(link?.searchParams ?? [])].find(([key]) => key.toLowerCase() === name)?.[1]);
}

function readRow(row: Elements, selectors: CnkiSelectors, pageUrl: string): Hit | undefined {
  const titleLink = row.find(selectors.rowTitle);
  const title = textOf(titleLink);
  if (!title) return undefined;
  const link = webAddress(titleLink.attr('href'), pageUrl);
  const ids = row.find(selectors.rowId);
  const dbcode = parameterOf(link, 'dbcode') || cleanText(ids.attr('data-dbname'));
  const filename = cleanText(ids.attr('data-filename')) || parameterOf(link, 'filename');
  const venue = textOf(row.find(selectors.rowVenue));
  const dateText = textOf(row.find(selectors.rowDate));
  return withoutEmpty({
    ...identityOf(dbcode, filename),
    link: link && withoutEmpty({ url: link.href, exportId: row.find(selectors.rowExportId).attr('value') }),
    record: withoutEmpty({
      title,
      ...typeFieldsOf(dbcode, textOf(row.find(selectors.rowKind))),
      authors: splitNames(textPieces(row.find(selectors.rowAuthors)).join(';')),
      venue: DATABASE_NAME.test(venue) ? undefined : venue,
      date: readDate(dateText).date,
      year: issueYear(dateText, filename),
      citedBy: readCount(textOf(row.find(selectors.rowCitations))),
    }),
  });
}

/** The first count that some inputs or other elements hold. */
function countIn($: CheerioAPI, selector: string): number | undefined {
  return $(selector)
    .toArray()
    .map((element) => readCount($(element).attr('value') ?? $(element).text()))
    .find((count) => count !== undefined);
}

function readPager($: CheerioAPI, selectors: CnkiSelectors, echo: GridEcho, rowCount: number) {
  const total = countIn($, selectors.listTotal);
  const mark = $(selectors.listPageMark).first();
  const [markedPage, markedLast] = mark.text().split('/').map(readCount);
  const page = countIn($, selectors.listPage) ?? markedPage ?? echo.page;
  const lastPage = readCount(mark.attr('data-pagenum')) ?? markedLast;
  const hasNext = lastPage && page ? page < lastPage : $(selectors.listNext).length > 0;
  // A page may be short of a row, so its size is counted only where nothing else tells it.
  const fittingSize = PAGE_SIZES.find((size) => total && Math.ceil(total / size) === lastPage);
  const size = echo.size ?? fittingSize ?? (hasNext || page === 1 ? rowCount : undefined);
  // The pager stops at the cap, and its last page may be short. With no pager, one page is all there is.
  const offered = size && (hasNext ? (lastPage ?? 0) * size : page && (page - 1) * size + rowCount);
  const reach = total && offered && offered < total ? offered : undefined;
  return { ...withoutEmpty({ total, page, reach }), hasNext };
}

/** Why the site gave no rows, where it says: a bad query, a stale page token, a page past the end, a failed request. */
export function readFault($: CheerioAPI, selectors: CnkiSelectors): string {
  const notice = $(selectors.listNoContent);
  return cleanText(notice.attr('value')) || cleanText(notice.attr('data-val'));
}

/** A result page or grid reply. Undefined for any other page. */
export function readList($: CheerioAPI, selectors: CnkiSelectors, pageUrl: string): Reading | undefined {
  const rows = $(selectors.listRow)
    .toArray()
    .map((row) => $(row) as Elements)
    .filter((row) => row.children('td').length > 1);
  if (rows.length > 0) {
    const hits = rows.flatMap((row) => readRow(row, selectors, pageUrl) ?? []);
    if (hits.length === 0) return unknownLayout(say('noRowTitle'));
    const pager = readPager($, selectors, readEcho($, selectors), rows.length);
    return {
      state: 'results',
      hits,
      ...pager,
      ...(hits.length < rows.length && { unreadable: rows.length - hits.length }),
    };
  }
  const total = countIn($, selectors.listTotal);
  if (total) return unknownLayout(say('totalWithoutRows', { total }));
  const fault = readFault($, selectors);
  if (fault) return unknownLayout(say('errorForRows', { error: fault }));
  return total === 0 || $(selectors.listNoContent).length > 0 ? { state: 'empty' } : undefined;
}
