import type { CheerioAPI } from 'cheerio';
import type { PaperRecord } from '../../src/paper/record.ts';
import { say } from '../../src/words/message.ts';
import type { Hit, Reading } from '../contract.ts';
import { pagerState } from '../kit/drive/pager.ts';
import { unknownLayout } from '../kit/readings.ts';
import { splitList, withoutEmpty } from '../kit/text/clean-text.ts';
import { type Elements, HIDDEN, shownText, textOf, textsOf } from '../kit/text/elements.ts';
import { splitNames } from '../kit/text/people.ts';
import { readCount, readDate } from '../kit/text/values.ts';
import type { WanfangSelectors } from './selectors.ts';
import { identifyId } from './urls.ts';
import { markPreview, readByline } from './values.ts';

const NOTHING_FOUND = /没有命中的记录|没有检索到数据|没有找到您要的资源/;
const CAP_REACHED = /已达查看上限|缩小检索结果范围/;
const YEAR_FIRST = /^[(（]?(?:19|20)\d\d/;
/** A patent's id ends in the number and the date that it was published under. */
const PUBLICATION_NUMBER = /_([A-Z]{2}[A-Z\d]+)_\d{8}$/;
const SCHOOL = /(?:大学|学院|研究院|研究所|科学院|党校)(?:[(（][^()（）]{1,8}[)）])?$/;

function hitOf(row: Elements, selectors: WanfangSelectors): Hit | undefined {
  const all = (selector: string): string[] => textsOf(row.find(selector));
  const one = (selector: string): string => all(selector)[0] ?? '';
  const title = textOf(row.find(selectors.rowTitle), selectors.rowId);
  const identity = identifyId(one(selectors.rowId));
  if (!title || !identity) return undefined;
  const { id, url, type } = identity;
  const bylineItems = all(selectors.rowAuthor);
  const [, namedSchool, degreeYear] = /^(.*?) ?(\d{4})?$/.exec(one(selectors.rowSchool)) ?? [];
  const school =
    type === 'thesis'
      ? namedSchool || all(`${selectors.rowByline} *`).findLast((text) => SCHOOL.test(text))
      : undefined;
  const names = bylineItems.filter((item) => !YEAR_FIRST.test(item) && item !== school);
  // A journal's or a meeting's name may hold a year of its own.
  const issued =
    bylineItems.find((item) => YEAR_FIRST.test(item)) ??
    all(`${selectors.rowByline} *`).findLast((text) => YEAR_FIRST.test(text) || text.includes('公开日')) ??
    degreeYear ??
    '';
  // A patent's row names its applicants where a paper's names its authors.
  const byline = type === 'patent' ? { affiliations: splitList(names) } : readByline(names.flatMap(splitNames));
  const record = withoutEmpty<PaperRecord>({
    title,
    type,
    ...byline,
    authorsCut: names.some((name) => /(?:等|et al)\.?$/.test(name)),
    abstract: markPreview(one(selectors.rowAbstract).replace(/^摘要\s?[:：]\s?/, '')),
    keywords: splitList(all(selectors.rowKeyword)),
    venue: one(selectors.rowVenue).replace(/^-?\s?《(.*)》$/, '$1') || school,
    ...readDate(issued.split('公开日').at(-1)),
    issue: /年[,，\s]{0,2}第?(\w{1,6})期/.exec(issued)?.[1],
    number: type === 'patent' ? PUBLICATION_NUMBER.exec(id)?.[1] : undefined,
    degree: /[硕博]士/.exec(one(selectors.rowType))?.[0],
    citedBy: readCount(one(selectors.rowCitedBy)),
  });
  return { id, url, record };
}

/** What the page says in place of results. Rows are left out: a paper may well use these very words. */
export function listMessage($: CheerioAPI, selectors: WanfangSelectors): Reading | undefined {
  const text = shownText($('body'), selectors.listRow);
  if (CAP_REACHED.test(text)) return { state: 'empty', capped: true };
  return NOTHING_FOUND.test(text) ? { state: 'empty', certain: true } : undefined;
}

/** Reads a rendered result page. One with no rows and no message is how Wanfang throttles, so it is not `certain`. */
export function readList($: CheerioAPI, selectors: WanfangSelectors): Reading {
  const rows = $.root().find(selectors.listRow).toArray();
  const hits = rows.flatMap((row) => hitOf($(row), selectors) ?? []);
  const total = readCount($(selectors.listTotal).first().text());
  if (hits.length === 0) {
    if (rows.length > 0) return unknownLayout(say('rowsUnnamed'));
    const container = $.root().find(selectors.listContainer);
    const isBare = container.length > 0 && !(total && shownText(container));
    return listMessage($, selectors) ?? (isBare ? { state: 'empty' } : unknownLayout(say('noResultRows')));
  }
  const [pageOf, lastPage] = $(selectors.listPageOf).first().text().split('/').map(readCount);
  const next = $(selectors.listNext).first();
  const pager = pagerState({
    total,
    page: readCount($(selectors.listActivePage).first().text()) ?? pageOf,
    lastPage,
    nextIsOffered: next.length > 0 ? !next.is(`${HIDDEN}, .disabled`) : undefined,
    rowCount: rows.length,
    pageSize: readCount($(selectors.listPageSize).first().text()),
  });
  return { state: 'results', hits, ...pager, ...withoutEmpty({ unreadable: rows.length - hits.length || undefined }) };
}
