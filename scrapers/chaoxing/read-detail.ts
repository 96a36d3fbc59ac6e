import type { CheerioAPI } from 'cheerio';
import { hasHan } from '../../src/paper/fold.ts';
import type { PaperRecord } from '../../src/paper/record.ts';
import { cleanText, splitList, withoutEmpty } from '../kit/text/clean-text.ts';
import { type Elements, textOf } from '../kit/text/elements.ts';
import { readAffiliations, readMarkedNames, withMarksBracketed } from '../kit/text/people.ts';
import { markupText, readDate, readDoi, readPages } from '../kit/text/values.ts';
import type { ChaoxingSelectors } from './selectors.ts';

/** `2023年 第43卷 第7期 829-834页`, or a GB/T 7714 citation's `2023,43(7):829-834`. Any part may be missing. */
export function readIssue(text: string): Pick<PaperRecord, 'year' | 'volume' | 'issue' | 'pages'> {
  const year = /(?<!\d)(?:19|20)\d\d(?= ?年)/.exec(text) ?? /(?<![\d-])(?:19|20)\d\d(?!\d)/.exec(text);
  const rest = year ? text.slice(year.index + 4) : text;
  const volume = /(\d{1,4}) ?卷/.exec(rest) ?? /^ ?[,，] ?(\d{1,4}) ?(?=[(（:：])/.exec(rest);
  const issue = /([A-Za-z]?\d{1,4}(?:[-/]\d{1,4})?|增刊\d?) ?期/.exec(rest) ?? /[(（]([^()（）]{1,8})[)）]/.exec(rest);
  const last = issue ?? volume;
  const tail = rest.slice(last ? last.index + last[0].length : 0).replace(/[(（]?共\d+页[)）]?|\bDOI\b.*/gi, '');
  const hasPages = last || /[:：页]|\d[-–~]\d/.test(tail.replace(/^[-/.]\d\d?([-/.]\d\d?)?$/, ''));
  return {
    year: readDate(year?.[0]).year,
    volume: volume?.[1],
    issue: issue?.[1],
    pages: hasPages ? readPages(tail)?.replace(/^P(?=\d+(-\d|$))/i, '') : undefined,
  };
}

const LABELS = {
  affiliations: /^(作者)?(机构|单位)$/,
  source: /^来源$/,
  doi: /^DOI$/i,
  keywords: /^关键[词字]$/,
  keywordsEn: /^(英文关键词|Keywords?)$/i,
  abstract: /^摘要$/,
  abstractEn: /^(英文摘要|Abstract)$/i,
  funds: /^基金(项目|资助)?$/,
  classCodes: /^(中图)?分类号$/,
};
const LINE = /^(?:[【[]([^】\]]{1,14})[】\]] ?[:：]?|([^:：]{1,14})[:：]) ?(.*)/;

export const venueIn = (text: string): string => text.replace(/^《(.*)》$/, '$1');
export const abstractIn = (text: string): string => text.replace(/^(?:【 ?摘 ?要 ?】 ?[:：]?|摘 ?要 ?[:：]) ?/, '');

function keywordsIn(text: string): string[] {
  const keywords = splitList(text, /[;；，]|,(?!\d)/);
  // The page of 2023 parts them by spaces alone.
  return keywords.length === 1 && hasHan(text) ? splitList(keywords, / /) : keywords;
}

/** The labelled rows and lines. The page holds the full text too, so nothing is sought outside them. */
function labelledValues(
  $: CheerioAPI,
  selectors: ChaoxingSelectors,
): { label: string; text: string; cell?: Elements }[] {
  const rows = $(selectors.detailRow)
    .toArray()
    .map((row) => {
      const cells = $(row).children('td, th') as Elements;
      return { label: textOf(cells), text: textOf(cells.eq(1)), cell: cells.eq(1) };
    });
  const lines = $(selectors.detailLine)
    .toArray()
    .flatMap((line) => ($(line).find('p').length > 0 ? $(line).find('p').toArray() : [line]))
    .map((line) => LINE.exec(cleanText($(line).text())) ?? [])
    .map(([, bracketed, plain, text]) => ({ label: bracketed ?? plain ?? '', text: text ?? '' }));
  return [...rows, ...lines].map((row) => ({ ...row, label: row.label.replace(/[【】[\]:： ]/g, '') }));
}

export function readDetail($: CheerioAPI, selectors: ChaoxingSelectors): PaperRecord | undefined {
  const find = (selector: string): Elements => $(selector).first() as Elements;
  const title =
    textOf(find(selectors.detailTitle), selectors.detailEnglishTitle) ||
    markupText(find(selectors.detailTitleInput).attr('value'));
  if (!title) return undefined;
  const values = labelledValues($, selectors);
  const row = (name: keyof typeof LABELS) => values.find(({ label, text }) => text && LABELS[name].test(label));
  const labelled = (name: keyof typeof LABELS): string => row(name)?.text ?? '';

  // The first row holds the affiliations, unless there are none and its label says that it is something else.
  const firstCell = find(selectors.detailAffiliations);
  const isOther = values.some(
    ({ label, cell }) => cell?.is(firstCell) && Object.values(LABELS).some((name) => name.test(label)),
  );
  const affiliationCell =
    row('affiliations')?.cell ?? (isOther || firstCell.has(selectors.detailVenue).length > 0 ? undefined : firstCell);
  const affiliations = affiliationCell ? textOf(withMarksBracketed(affiliationCell)) : labelled('affiliations');
  const authors = readMarkedNames(textOf(withMarksBracketed(find(selectors.detailAuthors))));

  const venue = textOf(find(selectors.detailVenue));
  const source = withoutEmpty(readIssue(labelled('source').replace(venue, '')));
  const citation = cleanText(find(selectors.detailCitation).attr('value') ?? find(selectors.detailCitation).text());
  // A title may hold a year or 第2卷 of its own.
  const cited = readIssue(
    citation
      .replace(title, '')
      .replace(/^.*\[J(\/OL)?\]/, '')
      .replace(venueIn(venue), ''),
  );
  const englishTitle = textOf(find(selectors.detailEnglishTitle));
  const keywordsEn = keywordsIn(labelled('keywordsEn'));
  return withoutEmpty<PaperRecord>({
    title,
    type: 'journal',
    titleEn: hasHan(englishTitle) && !hasHan(title) ? undefined : englishTitle,
    authors: authors.map(({ name }) => name),
    ...readAffiliations(
      affiliations.split(/[;；]|(?=\[\d)/),
      authors.map(({ marks }) => marks),
    ),
    // Where there is no abstract, the first block is the start of the full text.
    abstract: labelled('abstract') || textAfterLabel(textOf(find(selectors.detailAbstract))),
    abstractEn: labelled('abstractEn'),
    keywords: keywordsIn(labelled('keywords')),
    keywordsEn,
    venue: venueIn(venue) || /《(.+?)》/.exec(labelled('source'))?.[1],
    ...cited,
    ...source,
    doi: readDoi(labelled('doi')),
    funds: splitList(labelled('funds'), /[;；](?![^()（）]{0,200}[)）])/),
    classCodes: splitList(labelled('classCodes')),
  });
}

function textAfterLabel(text: string): string | undefined {
  const abstract = abstractIn(text);
  return abstract === text ? undefined : abstract;
}
