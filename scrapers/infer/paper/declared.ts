import type { CheerioAPI } from 'cheerio';
import { z } from 'zod';
import { joinedName } from '../../../src/paper/authors.ts';
import { hasHan, squash } from '../../../src/paper/fold.ts';
import type { PaperRecord, PaperType } from '../../../src/paper/record.ts';
import { splitList, withoutEmpty } from '../../kit/text/clean-text.ts';
import { markupText, readDoi, readJson, readPages } from '../../kit/text/values.ts';
import { valuesAt } from '../../recipe/json-path.ts';
import { bylineParts, dateIn, namesIn } from '../shapes.ts';

/** What a page says of itself to machines. */
export interface Declared {
  record: Partial<PaperRecord>;
  /** What is taken only if the page shows nothing better: a description may be cut, and a date that of the upload. */
  fallback?: Partial<PaperRecord>;
  /** The titles in its bibliographic tags: one for each language. */
  titles: string[];
  /** The `<title>` and its kin, which may carry the site's name. */
  captions: string[];
  /** `paper`: by tags that only scholarly pages have. `news`: as a news story, a blog post or a product. */
  kind?: 'paper' | 'news';
}

/** For each field, its names in Highwire, EPrints, PRISM, JSON-LD (`ld.`) and Dublin Core, the most trusted first. */
const NAMES = {
  title: 'citation_title eprints.title ld.headline ld.name dc.title',
  authors:
    'citation_author citation_authors eprints.creators_name ld.author.name ld.author dc.creator.personalname dc.creator dc.contributor.author',
  affiliations: 'citation_author_institution ld.author.affiliation.name',
  abstract: 'citation_abstract eprints.abstract dc.abstract dc.description.abstract ld.abstract',
  summary: 'dc.description ld.description',
  keywords: 'citation_keywords citation_keyword eprints.keywords prism.keyword dc.keywords ld.keywords',
  venue: `citation_journal_title citation_conference_title citation_conference citation_inbook_title citation_book_title
    citation_dissertation_institution eprints.publication prism.publicationname ld.ispartof.ispartof.ispartof.name ld.ispartof.ispartof.name
    ld.ispartof.name dc.relation.ispartof`,
  date: `citation_publication_date citation_cover_date citation_date citation_year eprints.date prism.coverdate prism.publicationdate
    ld.datepublished dc.date.issued dc.issued`,
  lateDate: 'dc.date citation_online_date',
  volume: 'citation_volume eprints.volume prism.volume ld.ispartof.volumenumber dc.source.volume dc.citation.volume',
  issue: 'citation_issue eprints.number prism.number ld.ispartof.issuenumber dc.source.issue dc.citation.issue',
  firstPage: 'citation_firstpage eprints.pagerange prism.startingpage ld.pagestart ld.pagination dc.citation.spage',
  lastPage: 'citation_lastpage prism.endingpage ld.pageend dc.citation.epage',
  doi: `citation_doi prism.doi dc.identifier.doi doi eprints.id_number dc.identifier dc.identifier.uri ld.identifier ld.identifier.value
    ld.sameas ld.@id`,
  issn: 'citation_issn eprints.issn prism.issn',
  pmid: 'citation_pmid',
};
const TYPES: [string, PaperType][] = [
  ['citation_dissertation_institution', 'thesis'],
  ['citation_conference_title', 'conference'],
  ['citation_inbook_title', 'chapter'],
  ['citation_journal_title', 'journal'],
  ['citation_arxiv_id', 'preprint'],
];
const SCHOLARLY = /ScholarlyArticle|Thesis|Chapter/;
const NEWS = /NewsArticle|BlogPosting|ForumPosting|Product|Recipe|JobPosting/;

function metaTags($: CheerioAPI): Map<string, string[]> {
  const tags = new Map<string, string[]>();
  for (const { attribs } of $('meta[content]').toArray()) {
    const name = (attribs.name ?? attribs.property ?? '')
      .toLowerCase()
      .replace(/^dc(?:terms)?[.:]/, 'dc.')
      .replace(/^bepress_/, '');
    const content = markupText(attribs.content);
    if (!tags.has(name)) tags.set(name, []);
    if (content) tags.get(name)?.push(content);
  }
  return tags;
}

/** The things that a page's JSON-LD describes, with keys in lower case. Those that they cite or list are not among them. */
function linkedThings($: CheerioAPI): unknown[] {
  return $('script[type="application/ld+json"]')
    .toArray()
    .flatMap((script) => {
      const json = $(script)
        .text()
        .replace(/"\w{1,40}"\s*:/g, (key) => key.toLowerCase());
      const things = [readJson(json, z.unknown())].flat();
      return [...things, ...valuesAt(things, '@graph'), ...valuesAt(things, 'mainentity')].flat();
    });
}

/** The values in one language, and those in English beside Chinese or Japanese ones. */
export function byLanguage(values: string[]): { own: string[]; english: string[] } {
  const isEastern = (value: string): boolean => hasHan(value) || /\p{sc=Kana}|\p{sc=Hira}/u.test(value);
  const own = values.filter(isEastern);
  return own.length > 0 ? { own, english: values.filter((value) => !isEastern(value)) } : { own: values, english: [] };
}

/** Keywords are parted by the strongest sign that the text has. */
export function keywordsIn(text: string): string[] {
  const sign = [/[;；]/, /[,，、|·•]| \/ /].find((one) => one.test(text)) ?? (hasHan(text) ? / (?![a-z])/ : /;/);
  return splitList(text.replace(/[.。]$/, ''), sign);
}

/** A tag holds one name or, on some sites, the whole byline. `García López, Juan Carlos` is one name. */
function taggedNames(values: string[]): string[] {
  const names = values.map(joinedName).flatMap((value) => {
    if (hasHan(value)) return /^\S+ \S+$/.test(value) && !/[,，;；、]/.test(value) ? value : bylineParts(value);
    const isByline = /;|,.*,|,.* and /.test(value) || (values.some(hasHan) && values.length === 2);
    return (isByline && namesIn(value)) || value;
  });
  const half = names.slice(0, names.length / 2);
  if (half.length > 1 && [...half, ...half].join() === names.join()) return half;
  // Each name may be followed by its pinyin.
  const { own, english } = byLanguage(names);
  return own.length > 1 && names.every((name, at) => hasHan(name) === (at % 2 === 0)) && own.length === english.length
    ? [...own, ...english]
    : names;
}

export function readDeclared($: CheerioAPI): Declared {
  const tags = metaTags($);
  const things = linkedThings($);
  const typed = (type: RegExp): unknown[] => things.filter((thing) => type.test(valuesAt(thing, '@type').join()));
  const [work, ...otherWorks] = typed(SCHOLARLY);
  const linked = (path: string): string[] =>
    valuesAt(otherWorks.length > 0 ? undefined : work, path)
      .flat()
      .flatMap((value) => (typeof value === 'object' ? [] : markupText(String(value)) || []));
  const named = (field: keyof typeof NAMES): string[][] =>
    NAMES[field].split(/\s+/).map((name) => (name.startsWith('ld.') ? linked(name.slice(3)) : (tags.get(name) ?? [])));
  const all = (field: keyof typeof NAMES): string[] => named(field).find((values) => values.length > 0) ?? [];
  const main = (field: keyof typeof NAMES): string | undefined => byLanguage(all(field)).own[0];
  const number = (field: keyof typeof NAMES): string | undefined => all(field).find((value) => /[1-9]/.test(value));

  const titles = [...new Map(all('title').map((title) => [squash(title), title])).values()];
  const authors = taggedNames(all('authors'));
  const keywords = all('keywords').flatMap((value, _, { length }) =>
    length > 2 ? splitList(value) : keywordsIn(value),
  );
  const abstracts = byLanguage(all('abstract').map((text) => text.replace(/^abstract\b[:. ]*/i, '')));
  const ends = [number('firstPage'), number('lastPage')];
  const record: Partial<PaperRecord> = withoutEmpty({
    type: TYPES.find(([name]) => tags.get(name)?.length)?.[1],
    authors,
    affiliations: splitList(all('affiliations')),
    abstract: abstracts.own[0],
    abstractEn: abstracts.english[0],
    keywords: splitList(keywords),
    venue: main('venue'),
    ...dateIn(main('date') ?? ''),
    volume: number('volume'),
    issue: number('issue'),
    pages: ends[0] && readPages([...new Set(ends)].filter(Boolean).join('-')),
    doi: named('doi').flat().map(readDoi).find(Boolean),
    issn: main('issn'),
    pmid: main('pmid'),
  });
  const hasOwnTags =
    ['citation_title', 'eprints.title'].some((name) => tags.get(name)?.length) || linked('@type').length > 0;
  const isThesis = /thesis|dissertation|学位|peer-?reviewed/i.test(tags.get('dc.type')?.join() ?? '');
  const isPaper = titles.length > 0 && titles.length <= 3 && (hasOwnTags || isThesis || record.doi || record.volume);
  const captions = [$('title').first().text(), ...titles, ...(tags.get('og:title') ?? [])];
  if (!isPaper) return { record: {}, titles: [], captions, kind: typed(NEWS).length > 0 ? 'news' : undefined };
  const fallback = withoutEmpty({
    abstract: main('summary')?.match(/^.{80,}$/)?.[0],
    ...dateIn(main('lateDate') ?? ''),
  });
  return { record, fallback, titles, captions, kind: 'paper' };
}
