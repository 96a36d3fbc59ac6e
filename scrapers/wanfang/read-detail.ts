import type { CheerioAPI } from 'cheerio';
import type { PaperRecord, PaperType } from '../../src/paper/record.ts';
import type { Hit } from '../contract.ts';
import { cleanText, splitList, withoutEmpty } from '../kit/text/clean-text.ts';
import { type Elements, textOf, textPieces, textsOf } from '../kit/text/elements.ts';
import { readAffiliations, splitNames } from '../kit/text/people.ts';
import { readCount, readDate } from '../kit/text/values.ts';
import type { SelectorName, WanfangSelectors } from './selectors.ts';
import { identifyAddress } from './urls.ts';
import { readByline, repairedDoi } from './values.ts';

/** Two affiliations' text runs together, as in `1.甲大学,北京 1000842.乙大学`, so each is found by its number in turn. */
function splitNumbered(text: string): string[] {
  if (!/^1\s?[.．]/.test(text)) return [text];
  const parts: string[] = [];
  let start = 0;
  for (const mark of text.matchAll(/\d{1,2}\s?[.．](?!\d{1,2}\b)/g)) {
    const number = String(parts.length + 2);
    const digits = mark[0].replace(/\D/g, '');
    if (!digits.endsWith(number)) continue;
    const at = mark.index + digits.length - number.length;
    parts.push(text.slice(start, at));
    start = at;
  }
  return [...parts, text.slice(start)];
}

/** Without the city and postcode that follow the name. */
const withoutAddress = (line: string): string => line.replace(/[,，][^,，]{0,20}(?:[,，]\s?)?\d{6}[;；\s]{0,2}$/, '');

/** A detail page's elements. Most values stand in rows, each after its label. */
class DetailPage {
  readonly #$: CheerioAPI;
  readonly selectors: WanfangSelectors;

  constructor($: CheerioAPI, selectors: WanfangSelectors) {
    this.#$ = $;
    this.selectors = selectors;
  }

  find(name: SelectorName): Elements {
    return this.#$.root().find(this.selectors[name]);
  }

  /** The text of a row, found by its selector or by its label. */
  text(row: SelectorName | RegExp): string {
    return textOf(this.#row(row), this.selectors.detailLabel);
  }

  /** The links or other items in a row. */
  items(row: SelectorName | RegExp): string[] {
    const value = this.#row(row).first().clone();
    value.find(this.selectors.detailLabel).first().remove();
    const links = textsOf(value.find('a'));
    return splitList(links.length > 0 ? links : textPieces(value)).filter((item) => /[\p{L}\p{N}]/u.test(item));
  }

  #row(row: SelectorName | RegExp): Elements {
    if (typeof row === 'string') return this.find(row);
    const labelOf = (one: Elements): string => textOf(one.find(this.selectors.detailLabel)).replace(/[\s:：]/g, '');
    return this.find('detailRow').filter((_, one) => row.test(labelOf(this.#$(one))));
  }
}

function bylineOf(page: DetailPage): Partial<PaperRecord> {
  const shown = textsOf(page.find('detailAuthor')).map((text) => /^(.*?)([\d\s,，*[\]]{0,20})$/.exec(text) ?? []);
  const inventors = page.items(/^发明/);
  const fallback = inventors.length > 0 ? inventors : splitNames(page.find('detailMetaAuthors').attr('content'));
  const byline = readByline(shown.length > 0 ? shown.map(([, name = '']) => name).filter(Boolean) : fallback);
  // The selector may match both a list and its items.
  const matched = page.find('detailAffiliation');
  const innermost = matched.filter((at) => matched.eq(at).find(page.selectors.detailAffiliation).length === 0);
  const lines = textsOf(innermost, page.selectors.detailLabel)
    .flatMap(splitNumbered)
    .flatMap((line) => splitList(line));
  const marks = shown.slice(0, byline.authors?.length).map(([, , mark = '']) => mark);
  return {
    ...byline,
    ...readAffiliations(lines.length > 0 ? lines.map(withoutAddress) : page.items(/专利权人$/), marks),
  };
}

function issueOf(page: DetailPage): Partial<PaperRecord> {
  const issued = page.text('detailIssue').normalize('NFKC');
  const [, year, volume, issue] = /(\d{4})\s?(?:,\s?([^\s(]*))?\s?(?:\(([^)]*)\))?/.exec(issued) ?? [];
  // 在线出版日期 is another, later date.
  const published = readDate(
    page.text(/^(?:论文|文献)发表日期$|^公开\/公告日$|^发布日期$/) ||
      page.text('detailMeetingDate') ||
      page.text('detailIssueDate') ||
      page.find('detailMetaDate').attr('content'),
  );
  const stated = readDate(year ?? page.text('detailThesisYear'));
  const pages = page.text('detailPages') || page.text(/^页[数码]$/);
  // A number outside the brackets is a count of pages.
  const range = /[(（]([^)）]+)/.exec(pages)?.[1] ?? (/\d\s?[-~–]/.test(pages) ? pages : '');
  return {
    ...(stated.year && stated.year !== published.year ? stated : published),
    volume,
    issue,
    pages: range.replace(/\s/g, '').replace(/[~～–]/g, '-'),
  };
}

/** Reads a rendered detail page, if it is one. */
export function readDetail($: CheerioAPI, selectors: WanfangSelectors, address?: string): Hit | undefined {
  const page = new DetailPage($, selectors);
  const title = textOf(page.find('detailTitle'), selectors.detailCounters);
  if (!title) return undefined;
  const identity = identifyAddress(page.find('detailAddress').attr('content')) ?? identifyAddress(address);
  const journal = page.text('detailJournal').replace(/^《(.*)》$/, '$1');
  const meeting = page.text(/^会议名称$/);
  const degree = page.text('detailDegree');
  const signs: [PaperType, string][] = [
    ['thesis', degree],
    ['conference', meeting],
    ['journal', journal],
  ];
  const type = identity?.type ?? signs.find(([, sign]) => sign)?.[0];
  const byline = bylineOf(page);
  const keywords = page.find('detailKeyword').not(page.find('detailKeywordsEn').find('a'));
  const record = withoutEmpty<PaperRecord>({
    title,
    type,
    titleEn: page.text('detailTitleEn'),
    ...byline,
    abstract: textOf(page.find('detailAbstract'), selectors.detailWholeAbstract),
    abstractEn: page.text(/^(?:英文摘要|Abstract)$/i),
    keywords: splitList(textsOf(keywords)),
    keywordsEn: page.items('detailKeywordsEn'),
    venue: type === 'thesis' ? byline.affiliations?.[0] : meeting || journal,
    ...issueOf(page),
    // Only the paper's own row: its references have DOIs too.
    doi: textsOf(page.find('detailDoi')).map(repairedDoi).find(Boolean),
    issn: /\d{4}-\d{3}[\dX]/i.exec(page.find('detailIssn').text())?.[0],
    funds: page.items(/基金/),
    citedBy: readCount(/被引[\s:：(（]{0,4}[\d,]+/.exec(cleanText(page.find('detailCounters').text()))?.[0]),
    degree,
    supervisors: page.items('detailSupervisors'),
    proceedings: page.text('detailProceedings'),
    place: page.text('detailMeetingPlace'),
    number: page.text('detailNumber'),
    classCodes: page.items(/分类号$/).flatMap((code) => /^[A-Z][\w.+/-]*/.exec(code) ?? []),
  });
  return { ...(identity && { id: identity.id, url: identity.url }), record };
}
