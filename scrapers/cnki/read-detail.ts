import type { CheerioAPI } from 'cheerio';
import { hasHan } from '../../src/paper/fold.ts';
import type { PaperRecord } from '../../src/paper/record.ts';
import { abstractOrOpening } from '../../src/paper/wholeness.ts';
import type { Hit } from '../contract.ts';
import { cleanText, splitList, withoutEmpty } from '../kit/text/clean-text.ts';
import { type Elements, textOf, textPieces, textsOf } from '../kit/text/elements.ts';
import { readAffiliations, readMarkedNames, splitNames, withMarksBracketed } from '../kit/text/people.ts';
import { markupText, readDate, readDoi, readPages } from '../kit/text/values.ts';
import type { CnkiSelectors } from './selectors.ts';
import { identityOf, typeFieldsOf } from './urls.ts';

const INSTITUTION_WORD = new RegExp(
  '\\b(universit\\w+|univ|college|school|institut\\w+|academy|faculty|department|dept|division|laborator\\w+|lab|' +
    'cent(er|re)|hospital|clinic|ministry|bureau|administration|commission|committee|office|station|museum|library|' +
    'company|corporation|corp|ltd|inc|limited|group|branch|society|association|research|technolog\\w+|sciences?|' +
    'engineering|china|of|for)\\b',
  'i',
);
const MAX_WORDS_IN_NAME = 5;

function isEnglishInstitution(text: string): boolean {
  if (hasHan(text)) return false;
  const hasLongPart = text.split(/[,，;；]/).some((part) => part.trim().split(' ').length > MAX_WORDS_IN_NAME);
  return INSTITUTION_WORD.test(text) || /&|\d{3}/.test(text) || hasLongPart;
}

/** The byline's entries, each followed by its superscript in square brackets, whether that is inside a link or after it. */
function bylineEntries($: CheerioAPI, selectors: CnkiSelectors): string[] {
  const byline = withMarksBracketed($(selectors.detailAuthors).first() as Elements);
  byline.find(selectors.detailAuthorNoise).remove();
  const entries: string[] = [];
  for (const piece of textPieces(byline)) {
    if (entries.length > 0 && !/\p{L}/u.test(piece)) entries[entries.length - 1] += piece;
    else entries.push(piece);
  }
  return entries;
}

/** Affiliations that are not links can run on in one text: `1.甲大学 2.乙学院`. */
function splitAffiliations(line: string): string[] {
  const numbered = /^\d{1,2}[.．]/.test(line);
  return line.split(numbered ? /[;；]|(?<![\d.])(?=\d{1,2}[.．] ?[^\d ])/ : /[;；]/);
}

export function readByline(
  $: CheerioAPI,
  selectors: CnkiSelectors,
): Pick<PaperRecord, 'authors' | 'affiliations' | 'authorAffiliations'> {
  const entries = bylineEntries($, selectors);
  // On English oversea pages the affiliations follow the names, in identical spans.
  const firstInstitution = entries.findIndex((entry, at) => at > 0 && isEnglishInstitution(entry));
  const nameCount = firstInstitution < 0 ? entries.length : firstInstitution;
  const authors = entries.slice(0, nameCount).flatMap(readMarkedNames);
  const lines = textPieces($(selectors.detailAffiliations) as Elements).flatMap(splitAffiliations);
  return {
    authors: authors.map(({ name }) => name),
    ...readAffiliations(
      lines.length > 0 ? lines : entries.slice(nameCount),
      authors.map(({ marks }) => marks),
    ),
  };
}

const LABELS = {
  doi: /^DOI$/i,
  classCodes: /^(分类号|Classification Code)$/i,
  supervisors: /^(导师|Supervisors?|Tutors?|Advisors?)$/i,
  degreeYear: /^(学位年度|学位授予年度|Degree Year)$/i,
  meeting: /^(会议名称|Conference Name)$/i,
  meetingDate: /^(会议时间|Conference Time)$/i,
  meetingPlace: /^(会议地点|Conference Place)$/i,
  // 在线公开时间 is left out: it is not the date of publication.
  date: /^(报纸日期|出版时间|出版日期|发布日期|公开公告日|Newspaper Date)$/i,
  // A patent is known by the number that it was published under, as in exports and at Wanfang, not by its application's.
  number: /^(标准号|申请公布号)$/,
  grantDate: /^授权公告日$/,
  grantNumber: /^授权公[布告]号$/,
  publisher: /^(出版社|出版者|Publisher)$/i,
  pages: /^(页码|版号)$/,
  /** A patent's or an achievement's page has no byline. */
  makers: /^(发明人|成果完成人)$/,
  owners: /^(申请人|第一完成单位)$/,
  abstract: /^(摘要|成果简介|Abstract)$/i,
  /** A newspaper piece's first lines. */
  opening: /^正文快照$/,
};
type Label = keyof typeof LABELS;
const LISTS: Label[] = ['supervisors', 'makers', 'owners'];

/** The text after a label, or nothing. A list's items are parted by semicolons. */
export type Labelled = (label: Label) => string;

/** The rows of a paper's page that start with a label. */
export function labelledValues($: CheerioAPI, selectors: CnkiSelectors): Labelled {
  const rows = $(selectors.detailLabel)
    .toArray()
    .map((label) => ({ name: cleanText($(label).text().replace(/[:：]/, '')), value: $(label).next() as Elements }));
  return (label) => {
    const value = rows.find((row) => LABELS[label].test(row.name))?.value;
    if (!value) return '';
    return LISTS.includes(label) ? textPieces(value).join(';') : textOf(value);
  };
}

type Fields = Partial<PaperRecord>;

// `2022 ,54 (01) : 184-195`, where any part but the year may be missing.
const CITATION =
  /(?<!\d)((?:18|19|20)\d\d)(?!\d) ?(?:[,，] ?(?:v\.)?(\d[\w-]*)?)? ?(?:[(（]([^()（）]{1,12})[)）])? ?(?:[:：] ?(.*))?/;

function readTitles(
  heading: Elements,
  $: CheerioAPI,
  selectors: CnkiSelectors,
): Pick<PaperRecord, 'title' | 'titleEn'> {
  const title = textOf(heading.find(selectors.detailFirstTitle)) || textOf(heading, selectors.detailTitleBadges);
  const second = textOf($(selectors.detailSecondTitle) as Elements);
  return { title, titleEn: hasHan(title) && !hasHan(second) ? second : undefined };
}

/** The input is whole, while a script cuts the visible text short. */
function readAbstract($: CheerioAPI, selectors: CnkiSelectors, labelled: Labelled): Fields {
  const text =
    markupText($(selectors.detailWholeAbstract).attr('value')) ||
    (textsOf($(selectors.detailAbstract) as Elements)[0] ?? labelled('abstract'));
  const { abstract, opening } = abstractOrOpening(text);
  return labelled('opening') ? { opening: opening ?? abstract } : { abstract, opening };
}

function readFunds($: CheerioAPI, selectors: CnkiSelectors): string[] {
  // On a patent's page every value has the class of the funds, so a label decides where there is one.
  const funds = $(selectors.detailFunds).filter((_, value) =>
    /^$|基金|fo?und/i.test($(value).prev(selectors.detailLabel).text()),
  );
  // CNKI closes the list with ~~.
  const pieces = textPieces(funds.first() as Elements).map((piece) => piece.replace(/[~～]{2}[;；]?$/, ''));
  // A fund's own name may hold a semicolon, so links and spans part them where there are any.
  return splitList(pieces, pieces.length > 1 ? /[;；]$/ : /[;；](?![^()（）]{0,200}[)）])/);
}

/** The line above the title: its first link names the venue, and the rest places the paper in it. */
function readCitation(line: Elements): Fields {
  const text = textOf(line);
  const venue = textOf(line.find('a')) || (text.split(/ ?\. ?(?=\d{4}|Volume|$)/)[0] ?? '');
  const rest = text.replace(venue, '');
  const name = venue.replace(/ ?\.$/, '');
  if (/\b(Volume|Issue|PP)\b/.test(rest)) {
    return {
      venue: name,
      year: readDate(rest.replace(/\b(Volume|Issue|PP)\.? ?[\w-]+/g, '')).year,
      volume: /\bVolume (\d[\w-]*)/.exec(rest)?.[1],
      issue: /\bIssue (\w[\w-]*)/.exec(rest)?.[1],
      pages: readPages(/\bPP\.? ?(.*)/.exec(rest)?.[1]),
    };
  }
  const [, year, volume, issue, pages] = CITATION.exec(rest) ?? [];
  return { venue: name, year: readDate(year).year, volume, issue: cleanText(issue), pages: readPages(pages) };
}

/** Where and when it was published, which each kind of paper states in its own place. */
function readPublication($: CheerioAPI, selectors: CnkiSelectors, labelled: Labelled, known: Fields): Fields {
  const citation = readCitation($(selectors.detailCitation) as Elements);
  if (known.type === 'thesis') {
    // The page's own date is the online one. A thesis's DOI holds the degree year: 10.27009/d.cnki.gdblu.2026.000024.
    const year = labelled('degreeYear') || /\/d\.cnki\.\w+\.(\d{4})\./i.exec(known.doi ?? '')?.[1];
    return { venue: citation.venue || known.affiliations?.[0], year: readDate(year).year };
  }
  if (known.type === 'conference' && labelled('meeting')) {
    return {
      venue: labelled('meeting'),
      proceedings: textOf($(selectors.detailProceedings) as Elements),
      place: labelled('meetingPlace'),
      ...readDate(labelled('meetingDate')),
    };
  }
  const date = labelled('grantDate') || labelled('date');
  if (citation.year && !date) return citation;
  return { ...citation, ...readDate(date || textOf($(selectors.detailOnlineDate) as Elements)) };
}

/** For a page that names no database. */
function typeByRows(labelled: Labelled): PaperRecord['type'] {
  if (labelled('meeting')) return 'conference';
  return labelled('supervisors') ? 'thesis' : undefined;
}

/** A paper's own page, in the usual template or the one for foreign papers. Undefined for any other page. */
export function readDetail($: CheerioAPI, selectors: CnkiSelectors): Hit | undefined {
  const find = (selector: string): Elements => $(selector) as Elements;
  const titles = readTitles(find(selectors.detailTitle).first(), $, selectors);
  if (!titles.title) return undefined;
  const labelled = labelledValues($, selectors);
  const dbcode = cleanText($(selectors.detailDatabase).attr('value'));
  const kind = typeFieldsOf(dbcode);
  const known: Fields = {
    ...kind,
    type: kind.type ?? typeByRows(labelled),
    authors: splitNames(labelled('makers')),
    affiliations: splitList(labelled('owners')),
    ...withoutEmpty(readByline($, selectors)),
    doi: readDoi(labelled('doi')),
  };
  const publication = readPublication($, selectors, labelled, known);
  const extent = textPieces(find(selectors.detailExtent)).find((text) => /^(Pages?|页码) ?[:：]/i.test(text));
  const record = withoutEmpty({
    ...titles,
    ...known,
    ...readAbstract($, selectors, labelled),
    keywords: splitList(textPieces(find(selectors.detailKeywords).first())).filter((text) => !/[:：]$/.test(text)),
    ...publication,
    pages: publication.pages ?? readPages(extent ?? labelled('pages')),
    funds: readFunds($, selectors),
    onlineFirst: !publication.issue && (kind.onlineFirst || $(selectors.detailOnlineFirst).length > 0),
    supervisors: splitNames(labelled('supervisors')),
    classCodes: splitList(labelled('classCodes')),
    number: labelled('grantNumber') || labelled('number'),
    publisher: labelled('publisher'),
  });
  return { ...identityOf(dbcode, cleanText($(selectors.detailId).attr('value'))), record };
}
