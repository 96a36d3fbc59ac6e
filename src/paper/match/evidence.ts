import { type AbstractRelation, relateAbstracts } from './abstracts.ts';
import { type AuthorRelation, relateAuthors } from './authors.ts';
import { isArticleLength, mayBeMispaged, type PageShift, pageShift, relateIssues, relatePages } from './numbering.ts';
import type { Profile } from './profile.ts';
import { type Agreement, agreementOf } from './ruling.ts';
import {
  isCoveredBy,
  isRendering,
  numbersDiffer,
  relateTitles,
  signsDiffer,
  type Title,
  type TitleRelation,
  titleLikeness,
} from './titles.ts';
import { relateInstitutions, relateVenues, type VenueRelation } from './venues.ts';

/** How two records compare, field by field. It reads the same either way round. */
export interface Evidence {
  /** `unknown`: they have no title in one language. */
  title: TitleRelation | 'unknown';
  titleLikeness: number;
  titleNumbersDiffer: boolean;
  titleSignsDiffer: boolean;
  /** A database's own handling explains why the titles differ. */
  isTitleRendered: boolean;
  /** Of the shorter title. */
  titleWords: number;
  isGeneric: boolean;
  isRecurring: boolean;
  /** Both are Chinese records, whose pages and DOIs vary with the site. */
  isChinese: boolean;
  isCrossLanguage: boolean;
  authors: AuthorRelation;
  sharedAuthors: number;
  institution: Agreement;
  venue: VenueRelation;
  year: Agreement;
  volume: Agreement;
  issue: Agreement;
  pages: Agreement;
  doi: Agreement;
  abstract: AbstractRelation;
  /** Each title's words all stand in the other's title or abstract. Sister papers name things that the other does not. */
  isOneSubject: boolean;
  mayBeMispaged: boolean;
  pageShift: PageShift;
  /** The same volume or issue, no other issue, and the same first page. */
  isSameSpot: boolean;
  /** The same pages, too many for two items to share, and not from 1, where some journals start every article. */
  isSameSpan: boolean;
  /** One may be the other's online-first version. */
  isEarlyVersion: boolean;
  /** `unknown`: a file names no source. */
  source: Agreement;
}

const MAX_YEARS_TO_PRINT = 3;
/** An English title of no more words may be a column's name. */
const MAX_COLUMN_WORDS = 6;

function titlesToCompare(a: Profile, b: Profile): [Title, Title] | undefined {
  if (a.title.isChinese === b.title.isChinese) return [a.title, b.title];
  const [x, y] = [a, b].map(({ title, titleEn }) => (title.isChinese ? titleEn : title));
  return x && y && [x, y];
}

function precedes(early: Profile, late: Profile): boolean {
  const lead = early.year && late.year ? late.year - early.year : 0;
  if (late.isOnlineFirst) return false;
  if (early.isOnlineFirst) return lead >= -1 && lead <= MAX_YEARS_TO_PRINT;
  // Files seldom flag it, but it has no volume yet where the printed record has one.
  const isUnnumbered = !early.volume && (early.pages ? early.pages.first === 1 : !early.issue);
  // It may name the issue that it is meant for. But in a journal with no volumes, so does every first article.
  if (early.issue && !(late.volume && relateIssues(early.issue, late.issue, true) === 'same')) return false;
  const isSuspect = early.pages || !early.year || !early.title.isChinese;
  return Boolean(isUnnumbered && isSuspect && (late.volume || late.issue)) && lead >= 0 && lead <= 1;
}

function speaksOf(a: Profile, b: Profile): boolean {
  return isCoveredBy(b.title, `${a.title.text} ${a.abstract()?.text}`);
}

export function weigh(a: Profile, b: Profile): Evidence {
  const titles = titlesToCompare(a, b);
  const title = titles ? relateTitles(...titles) : 'unknown';
  const { relation: authors, shared } = relateAuthors(a.authors, b.authors);
  const isEarlyVersion = precedes(a, b) || precedes(b, a);
  const year = agreementOf(a.year, b.year);
  const volume = agreementOf(a.volume, b.volume);
  const pages = isEarlyVersion ? 'unknown' : relatePages(a.pages, b.pages);
  const isChinese = a.title.isChinese && b.title.isChinese;
  const titleWords = Math.min(a.title.words.length, b.title.words.length);
  const isRecurring = a.title.isRecurring || b.title.isRecurring;
  const mayBeColumn =
    isRecurring || (titleWords <= MAX_COLUMN_WORDS && shared < 2) || (pages === 'same' && a.pages?.first === 1);
  const issue = relateIssues(a.issue, b.issue, isChinese || mayBeColumn);
  // Many journals start every issue at page 1.
  const isSameNumber =
    volume === 'same' ? issue !== 'differ' : volume === 'unknown' && issue === 'same' && year === 'same';
  const isArticleNumber =
    a.pages?.isArticleNumber &&
    b.pages?.isArticleNumber &&
    year === 'same' &&
    volume !== 'differ' &&
    issue !== 'differ';
  const isSameSpot = pages === 'same' && Boolean(isSameNumber || isArticleNumber);
  const venue = relateVenues(a.venues, b.venues);
  const abstract = relateAbstracts(a.abstract(), b.abstract());
  return {
    title,
    titleLikeness: !titles ? 0 : title === 'equal' ? 1 : titleLikeness(...titles),
    titleNumbersDiffer: Boolean(titles && title !== 'equal' && numbersDiffer(...titles)),
    titleSignsDiffer: Boolean(titles && title !== 'equal' && signsDiffer(...titles)),
    isTitleRendered: Boolean(titles && title !== 'equal' && isRendering(...titles)),
    isGeneric: Boolean(titles?.some(({ isGeneric }) => isGeneric)),
    isRecurring,
    titleWords,
    isChinese,
    isCrossLanguage: a.title.isChinese !== b.title.isChinese,
    authors,
    sharedAuthors: shared,
    institution: relateInstitutions(a.institutions, b.institutions),
    venue: agreementOf(a.issn, b.issn) === 'same' ? 'same' : venue,
    year,
    volume,
    issue,
    pages,
    doi: a.dois.some((doi) => b.dois.includes(doi)) ? 'same' : agreementOf(a.dois[0], b.dois[0]),
    abstract,
    isOneSubject: abstract === 'alike' && speaksOf(a, b) && speaksOf(b, a),
    mayBeMispaged: mayBeMispaged(a.pages, b.pages),
    pageShift: pageShift(a.pages, b.pages),
    isSameSpot,
    isSameSpan: isSameSpot && a.pages?.last === b.pages?.last && isArticleLength(a.pages) && a.pages?.first !== 1,
    isEarlyVersion,
    source: agreementOf(a.source, b.source),
  };
}

export const isSameText = ({ abstract }: Evidence): boolean => abstract === 'same' || abstract === 'alike';
export const isSameVenue = ({ venue }: Evidence): boolean => venue === 'same' || venue === 'akin';
export const yearsApart = (a: Profile, b: Profile): number => (a.year && b.year ? Math.abs(a.year - b.year) : 0);
