import type { CheerioAPI } from 'cheerio';
import { z } from 'zod';
import { readJson } from '../text/read-json.ts';
import type { CnkiSelectors } from './selectors.ts';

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

/** Whether a request's `QueryJson`, or a reply's copy of it, holds a search text. The site may tidy its punctuation. */
export function asksFor(queryJson: string, searchText: string): boolean {
  const values = [...queryJson.matchAll(/"value"\s*:\s*("(?:[^"\\]|\\.)*")/gi)]
    .map((match) => readJson(match[1], z.string())?.trim() ?? '')
    .filter(Boolean);
  return values.length > 0 && lettersOf(values.join('')).includes(lettersOf(searchText));
}
