import { hasHan } from '../../paper/fold.ts';
import type { Paper, PaperRecord } from '../../paper/record.ts';
import { FACETS } from '../search-types.ts';
import { END, type Grain, tagOf, tokenize, wholeCode } from './tokenize.ts';

/** A paper, a record, or a page in the guise of one. */
export type Searchable = { [Name in keyof PaperRecord]?: PaperRecord[Name] | null } & Partial<Pick<Paper, 'sources'>>;

/** The `Letters` fields hold a Chinese paper's mixed text once more, letter by letter. `whole` holds a code a value. */
export const FIELDS = [
  'title',
  'keyword',
  'author',
  'venue',
  'abstract',
  'affiliation',
  'fund',
  'titleLetters',
  'keywordLetters',
  'whole',
] as const;
export type Field = (typeof FIELDS)[number];

/** The facets come first, so that a code's tag says which facet it counts for. */
const WHOLE_KINDS = [...FACETS, 'authorEn', 'keywordEn', 'doi', 'title'] as const;
export type WholeKind = (typeof WHOLE_KINDS)[number];

function present(...values: (string | string[] | null | undefined)[]): string[] {
  const texts: string[] = [];
  for (const value of values) {
    if (Array.isArray(value)) for (const text of value) texts.push(text);
    else if (value) texts.push(value);
  }
  return texts;
}

/** Zhou Zhi-Hua, "Zhou, Zhihua" and Zhihua Zhou are one name; and so are "Smith JA" and "Smith, J. A.". */
function inAnyOrder(name: string): string {
  if (hasHan(name)) return name;
  const parts = name
    .normalize('NFKC')
    .toLowerCase()
    .split(/[\s,.]+/);
  const initials = parts.filter((part) => part.length === 1).join('');
  return [initials, ...parts.filter((part) => part.length > 1)].sort().join(' ');
}

/** `undefined` for a value with nothing in it to search. */
export function codeOfWhole(kind: WholeKind, value: string): number | undefined {
  let letters: number[];
  if (kind === 'doi') {
    const bare = value
      .normalize('NFKC')
      .toLowerCase()
      .replace(/^(https?:\/\/)?(dx\.)?doi\.org\//, '');
    letters = [...bare].map((character) => character.codePointAt(0) as number);
  } else {
    letters = tokenize(kind === 'author' || kind === 'authorEn' ? inAnyOrder(value) : value, 'letters');
  }
  return letters.length > 0 ? wholeCode(letters, WHOLE_KINDS.indexOf(kind)) : undefined;
}

export const isFacetCode = (code: number): boolean => tagOf(code) < FACETS.length;

export const yearOf = (record: Searchable): number | undefined =>
  record.year ?? (Number.parseInt(record.date ?? '', 10) || undefined);

/** Nearly every paper has these, so they would make a hit of each for "journal" or "support". */
const EMPTY_PUBLICATION_TYPE = /^(?:(?:journal )?article|journal|english abstract|research support\b.*)$/i;

/** Subject headings and publication types are searched as keywords are. */
const headingsOf = ({ subjects, publicationTypes, keywords }: Searchable): string[] =>
  present(
    subjects,
    publicationTypes?.filter((type) => !EMPTY_PUBLICATION_TYPE.test(type)),
  ).filter((heading) => !keywords?.includes(heading));

export function wholeValues(record: Searchable): Record<WholeKind, string[]> {
  return {
    year: present(yearOf(record)?.toString()),
    source: record.sources?.map(({ source }) => source) ?? [],
    type: present(record.type),
    venue: present(record.venue),
    author: record.authors ?? [],
    keyword: record.keywords ?? [],
    authorEn: present(record.authorsEn, record.authors?.length ? [] : record.editors),
    keywordEn: present(record.keywordsEn, headingsOf(record)),
    doi: present(record.doi, record.otherDois),
    title: present(record.title, record.titleEn),
  };
}

/** In Chinese text a Latin word is a name, such as BiLSTM, whose parts mean something. In English, "art" is no part of "heart". */
export const isChinese = (record: Searchable): boolean =>
  present(record.title, record.keywords, record.venue, record.abstract).some(hasHan);

const hasLetters = (text: string): boolean => /(?!\p{sc=Han})[\p{L}\p{N}]/u.test(text);

function codesOf(values: string[], grain: Grain = 'words'): number[] {
  const codes: number[] = [];
  for (const value of values) tokenize(value, grain, undefined, codes).push(END);
  return codes;
}

/** What is searched of a record. The index stores exactly this, and `matchRecord` reads it, so the two cannot differ. */
export function documentOf(record: Searchable): Record<Field, number[]> {
  const letters = (values: string[]): number[] =>
    codesOf(isChinese(record) ? values.filter(hasLetters) : [], 'letters');
  const values = wholeValues(record);
  const whole = new Set<number>();
  for (const kind of WHOLE_KINDS) {
    for (const value of values[kind]) whole.add(codeOfWhole(kind, value) ?? END);
  }
  whole.delete(END);
  return {
    title: codesOf(values.title),
    keyword: codesOf(present(record.keywords, record.keywordsEn, headingsOf(record))),
    author: codesOf(present(record.authors, record.authorsEn, record.editors)),
    venue: codesOf(present(record.venue, record.venueEn, record.proceedings)),
    abstract: codesOf(present(record.abstract, record.abstractEn, record.opening)),
    affiliation: codesOf(present(record.affiliations)),
    fund: codesOf(present(record.funds)),
    titleLetters: letters(present(record.title)),
    keywordLetters: letters(present(record.keywords)),
    whole: [...whole],
  };
}
