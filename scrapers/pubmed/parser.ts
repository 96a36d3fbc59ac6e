import { hasHan } from '../../src/paper/fold.ts';
import type { PaperRecord } from '../../src/paper/record.ts';
import { say } from '../../src/words/message.ts';
import type { Hit, Reading, Results, UnknownLayout } from '../contract.ts';
import { errorReply, resultsOf } from '../kit/api/read-reply.ts';
import { elementsAt, readXml, textAt, textIn, textsAt, type XmlElement } from '../kit/api/read-xml.ts';
import { fullName, fundName, languageOf, peopleOf, untitled } from '../kit/api/record-fields.ts';
import { unknownLayout } from '../kit/readings.ts';
import { cleanText, withoutEmpty } from '../kit/text/clean-text.ts';
import { monthIn, readCount, readDate, readDoi } from '../kit/text/values.ts';
import { facts } from './facts.ts';

type Part = XmlElement | undefined;

const first = (from: Part, path: string): Part => elementsAt(from, path)[0];
const idOfType = (from: Part, type: string): string =>
  textIn(elementsAt(from, 'ArticleIdList/ArticleId').find(({ attribs }) => attribs.IdType === type));

/** A `MedlineDate` is free text, such as `1998 Dec-1999 Jan` or `Spring 2000`: its first year and month are taken. */
function dateOf(date: Part): Pick<PaperRecord, 'date' | 'year'> {
  const text = textAt(date, 'MedlineDate') || ['Year', 'Month', 'Day'].map((name) => textAt(date, name)).join(' ');
  const [, year, month = '', day = ''] = /(\d{4})(?: ([a-z]+|\d\d?)\b(?: (\d\d?)\b)?)?/i.exec(text) ?? [];
  return readDate(`${year}-${Number(month) || monthIn(month)}-${day}`);
}

/** MEDLINE drops the repeated digits of a last page: `244-55`. */
const pagesOf = (part: Part): string =>
  (textAt(part, 'Pagination/MedlinePgn') || textAt(part, 'Pagination/StartPage')).replace(
    /(?<!\d)(\d+)-(\d+)/g,
    (_, from: string, to: string) => `${from}-${from.slice(0, Math.max(0, from.length - to.length))}${to}`,
  );

/** MEDLINE closes a title with a full stop, and sets a translated one in square brackets. */
function titlesOf(part: Part, isEnglish: boolean): { title: string; titleEn?: string } {
  const withoutStop = (text: string): string => text.replace(/(?<!\.\p{L}|\.)[.。]$/u, '');
  const stated = withoutStop(textAt(part, 'ArticleTitle'));
  const translated = isEnglish ? undefined : /^\[(.*?)(?: \(author's transl\))?\]$/.exec(stated)?.[1];
  const english = /^\[(?:not available|in process citation)?\]$/i.test(stated) ? '' : withoutStop(translated ?? stated);
  const original = withoutStop(textAt(part, 'VernacularTitle'));
  return hasHan(original) ? { title: original, titleEn: english } : { title: english || original };
}

function abstractOf(abstract: Part): string {
  const labelled = (section: XmlElement): string => {
    const { Label: label } = section.attribs;
    return label && !/^unlabell?ed$/i.test(label) ? `${label}: ${textIn(section)}` : textIn(section);
  };
  return elementsAt(abstract, 'AbstractText').map(labelled).join(' ').trim();
}

function authorsOf(list: Part): Partial<PaperRecord> {
  const people = elementsAt(list, 'Author')
    .filter(({ attribs }) => attribs.ValidYN !== 'N')
    .map((author) => ({
      name:
        textAt(author, 'CollectiveName') ||
        fullName(
          textAt(author, 'LastName'),
          textAt(author, 'ForeName') || textAt(author, 'Initials'),
          textAt(author, 'Suffix'),
        ),
      affiliations: textsAt(author, 'AffiliationInfo/Affiliation'),
    }));
  return { ...peopleOf(people), authorsCut: list?.attribs.CompleteYN === 'N' };
}

/** Reference lists may be nested. */
function referencesOf(from: Part): string[] {
  return elementsAt(from, 'ReferenceList').flatMap((list) => [
    ...elementsAt(list, 'Reference').flatMap((cited) => {
      const pmid = idOfType(cited, 'pubmed');
      return readDoi(idOfType(cited, 'doi')) ?? (pmid ? `pubmed:${pmid}` : []);
    }),
    ...referencesOf(list),
  ]);
}

/** What an `Article` and a `BookDocument` have in common. */
function workOf(part: Part): PaperRecord {
  const languages = textsAt(part, 'Language');
  const grants = elementsAt(part, 'GrantList/Grant');
  return {
    ...titlesOf(part, languages.join() === 'eng'),
    abstract: abstractOf(first(part, 'Abstract')),
    pages: pagesOf(part),
    funds: [...new Set(grants.map((grant) => fundName(textAt(grant, 'Agency'), textAt(grant, 'GrantID'))))],
    language: languageOf(languages[0]),
  };
}

function articleOf(citation: XmlElement, data: Part): PaperRecord {
  const article = first(citation, 'Article');
  const issue = first(article, 'Journal/JournalIssue');
  const work = workOf(article);
  const kinds = textsAt(article, 'PublicationTypeList/PublicationType');
  const corrections = elementsAt(citation, 'CommentsCorrectionsList/CommentsCorrections');
  const location = elementsAt(article, 'ELocationID').find(
    ({ attribs }) => attribs.EIdType === 'doi' && attribs.ValidYN !== 'N',
  );
  const otherAbstracts = elementsAt(citation, 'OtherAbstract').map(abstractOf);
  const chinese = hasHan(work.title) ? otherAbstracts.find(hasHan) : undefined;
  const keywords = textsAt(citation, 'KeywordList/Keyword');
  const subjects = textsAt(citation, 'MeshHeadingList/MeshHeading/DescriptorName');
  return {
    ...work,
    type: kinds.includes('Preprint') ? 'preprint' : 'journal',
    ...authorsOf(first(article, 'AuthorList')),
    abstract: chinese ?? (work.abstract || otherAbstracts[0]),
    abstractEn: chinese && work.abstract,
    keywords: keywords.length > 0 ? [...new Set(keywords)] : subjects,
    subjects,
    publicationTypes: kinds,
    venue: textAt(article, 'Journal/Title'),
    ...dateOf(first(issue, 'PubDate')),
    volume: textAt(issue, 'Volume'),
    issue: textAt(issue, 'Issue'),
    doi: readDoi(idOfType(data, 'doi')) ?? readDoi(textIn(location)),
    issn: textAt(citation, 'MedlineJournalInfo/ISSNLinking') || textAt(article, 'Journal/ISSN'),
    retracted:
      kinds.includes('Retracted Publication') || corrections.some(({ attribs }) => attribs.RefType === 'RetractionIn'),
    onlineFirst: textAt(data, 'PublicationStatus') === 'aheadofprint',
    references: [...new Set(referencesOf(data))],
  };
}

/** A whole book has no title of its own beside the book's; a chapter has. */
function bookOf(document: XmlElement, data: Part): PaperRecord {
  const book = first(document, 'Book');
  const work = workOf(document);
  const lists = [...elementsAt(document, 'AuthorList'), ...elementsAt(book, 'AuthorList')];
  return {
    ...work,
    title: work.title || textAt(book, 'BookTitle'),
    type: work.title ? 'chapter' : 'book',
    ...authorsOf(lists.find(({ attribs }) => attribs.Type !== 'editors')),
    editors: authorsOf(lists.find(({ attribs }) => attribs.Type === 'editors')).authors,
    publicationTypes: textsAt(document, 'PublicationType'),
    keywords: textsAt(document, 'KeywordList/Keyword'),
    venue: textAt(book, work.title ? 'BookTitle' : 'CollectionTitle'),
    ...dateOf(first(book, 'PubDate')),
    doi: readDoi(idOfType(data, 'doi') || idOfType(document, 'doi')),
    publisher: textAt(book, 'Publisher/PublisherName'),
    place: textAt(book, 'Publisher/PublisherLocation'),
    references: [...new Set(referencesOf(document))],
  };
}

/** A `PubmedArticle` or a `PubmedBookArticle`. Undefined if it has no PMID. */
export function readArticle(entry: XmlElement): Hit | undefined {
  const citation = first(entry, 'MedlineCitation');
  const main = citation ?? first(entry, 'BookDocument');
  const pmid = textAt(main, 'PMID');
  if (!main || !/^\d+$/.test(pmid)) return undefined;
  const read = citation ? articleOf(main, first(entry, 'PubmedData')) : bookOf(main, first(entry, 'PubmedBookData'));
  const record = withoutEmpty({ ...read, title: read.title || untitled(`PMID ${pmid}`), pmid });
  return { id: pmid, url: `https://pubmed.ncbi.nlm.nih.gov/${pmid}/`, record };
}

type Failure = UnknownLayout;

/** What `esearch` gives: no records, only their ids. */
export interface Found extends Results {
  total: number;
  ids: string[];
  /** The query after PubMed has added MeSH terms and spellings. */
  searchedAs: string;
}

const WARNINGS = [
  ['ErrorList/PhraseNotFound', 'termUnknown'],
  ['ErrorList/FieldNotFound', 'fieldUnknownThere'],
  ['WarningList/QuotedPhraseNotFound', 'phraseUnknown'],
  ['WarningList/PhraseIgnored', 'termIgnored'],
  ['WarningList/OutputMessage', 'sourceSays'],
] as const;

/** Errors come as XML, or as JSON that may hold raw line breaks, and often with status 200. */
function failureIn(text: string): Failure {
  const [, inXml, inJson] = /<ERROR>([^<]+)|"error"\s*:\s*"([^"]+)/i.exec(text) ?? [];
  const message = cleanText(inXml ?? inJson);
  return message ? errorReply(message) : unknownLayout(say('noWholeList'));
}

function foundIn(root: XmlElement | undefined): Found | undefined {
  const total = readCount(textAt(root, 'Count'));
  if (root?.name !== 'eSearchResult' || total === undefined || textAt(root, 'ERROR')) return undefined;
  const notes = WARNINGS.flatMap(([path, code]) =>
    textsAt(root, path)
      .filter((text) => text !== 'No items found.')
      .map((text) => say(code, { source: facts.labels, text })),
  );
  const searchedAs = textAt(root, 'QueryTranslation');
  return { state: 'results', total, hits: [], ids: textsAt(root, 'IdList/Id'), searchedAs, notes };
}

function articlesIn(root: XmlElement | undefined): Results | undefined {
  if (root?.name !== 'PubmedArticleSet' || textAt(root, 'ERROR')) return undefined;
  return resultsOf(elementsAt(root, 'PubmedArticle|PubmedBookArticle'), readArticle);
}

export const readSearch = (xml: string): Found | Failure => foundIn(readXml(xml)) ?? failureIn(xml);

export const readArticles = (xml: string): Results | Failure => articlesIn(readXml(xml)) ?? failureIn(xml);

/** Reads a saved reply of `esearch` or `efetch`. */
export function readEither(xml: string): Reading {
  const root = readXml(xml);
  const found = foundIn(root);
  return found?.total === 0 ? { state: 'empty', certain: true } : (found ?? articlesIn(root) ?? failureIn(xml));
}
