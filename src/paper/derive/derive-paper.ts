import { withBareNames } from '../authors.ts';
import { hasHan } from '../fold.ts';
import { isBlank, type KeptObservation } from '../kept-observation.ts';
import type { Paper, PaperRecord, PaperSource } from '../record.ts';
import { isCut, isOpening } from '../wholeness.ts';
import { impliedType } from './implied-type.ts';
import { withOnlineDate } from './precedence.ts';

export type PaperField = Exclude<keyof PaperRecord, 'sameAs'>;
/** A user's values. `null` clears a field. */
export type Corrections = { [Field in PaperField]?: PaperRecord[Field] | null };
/** For each field that has a value, the id of the observation that gave it. */
export type Origins = Partial<Record<PaperField, number | 'user'>>;

type Candidate = Pick<KeptObservation, 'id' | 'key' | 'source' | 'depth' | 'record'>;
/** Higher is better. */
type Merit = (record: PaperRecord, candidate: Candidate) => unknown;

const SOURCE_ORDER = ['cnki', 'wanfang', 'cqvip', 'chaoxing', 'pubmed', 'crossref', 'openalex'];
const ENGLISH_TWINS = [
  ['title', 'titleEn'],
  ['abstract', 'abstractEn'],
  ['keywords', 'keywordsEn'],
  ['authors', 'authorsEn'],
  ['venue', 'venueEn'],
] as const;
const PLAIN_FIELDS = [
  'title',
  'titleEn',
  'authorsEn',
  'keywords',
  'keywordsEn',
  'subjects',
  'publicationTypes',
  'venue',
  'venueEn',
  'doi',
  'issn',
  'pmid',
  'language',
  'degree',
  'supervisors',
  'editors',
  'proceedings',
  'publisher',
  'place',
  'number',
  'classCodes',
] as const;

const isPrinted: Merit = (record) => !record.onlineFirst && record.type !== 'preprint';
const isChinese: Merit = (record) => hasHan(record.title);
const hasNumbers: Merit = (record) => Boolean(record.volume || record.issue);
const sourceMerit: Merit = (_, { source }) => -(SOURCE_ORDER.indexOf(source) + 1 || SOURCE_ORDER.length + 1);

/** Stable, so what ties keeps the order it had. */
function ranked(candidates: Candidate[], merits: Merit[]): Candidate[] {
  if (candidates.length < 2) return candidates;
  return candidates.toSorted((a, b) => {
    for (const merit of merits) {
      const lead = Number(merit(b.record, b) ?? 0) - Number(merit(a.record, a) ?? 0);
      if (lead) return lead;
    }
    return 0;
  });
}

/** An English record of a Chinese paper gives the English fields. */
function asTranslation(record: PaperRecord): PaperRecord {
  const moved: Record<string, unknown> = { ...record, language: undefined };
  for (const [field, twin] of ENGLISH_TWINS) {
    if (isBlank(record[field]) || hasHan(`${record[field]}`)) continue;
    moved[twin] ??= record[field];
    if (field === 'abstract' || field === 'keywords') moved[field] = undefined;
  }
  return moved as unknown as PaperRecord;
}

/** Files seldom flag an online-first record, but it is paged from 1 and lacks the numbers that the printed one has. */
function looksEarlier(record: PaperRecord, other: PaperRecord): boolean {
  const lacksNumbers = !record.volume && (other.volume || (!record.issue && other.issue));
  return Boolean(lacksNumbers && record.pages?.startsWith('1-') && record.pages !== other.pages);
}

/** CNKI writes issue 3 as 03. */
function isSameIssue(record: PaperRecord, other: PaperRecord | undefined): boolean {
  return record.issue?.replace(/^0+/, '') === other?.issue?.replace(/^0+/, '') && record.year === other?.year;
}

function inPrecedence(observations: Candidate[]): Candidate[] {
  const byKey = observations.toSorted((a, b) => (a.key < b.key ? -1 : 1));
  const chinese = byKey.some(({ record }) => hasHan(record.title));
  const printed = byKey.map(({ record }) => record).filter(({ onlineFirst }) => !onlineFirst);
  const numbered = printed.find(({ volume }) => volume) ?? printed.find(({ issue }) => issue);
  const candidates = byKey.map((one) => {
    const record = chinese && !hasHan(one.record.title) ? asTranslation(one.record) : one.record;
    const isEarly = numbered !== undefined && looksEarlier(record, numbered);
    return { ...one, record: isEarly ? { ...record, onlineFirst: true } : record };
  });
  const isDeep: Merit = (record, { depth }) => depth !== 'list' || Boolean(record.abstract);

  return ranked(candidates, [isChinese, isPrinted, (record) => Boolean(record.year), isDeep, hasNumbers, sourceMerit]);
}

function chooseFields(candidates: Candidate[]): { fields: Corrections; origins: Origins } {
  const fields: Record<string, unknown> = {};
  const origins: Origins = {};
  const take = (from: Candidate | undefined, ...names: PaperField[]): void => {
    for (const name of names) {
      if (!from || name in fields || isBlank(from.record[name])) continue;
      fields[name] = from.record[name];
      origins[name] = from.id;
    }
  };
  const best = (name: PaperField, merits: Merit[] = [], among = candidates): Candidate | undefined =>
    ranked(
      among.filter(({ record }) => !isBlank(record[name])),
      merits,
    )[0];

  for (const name of PLAIN_FIELDS) take(best(name), name);
  take(best('type', [({ type }) => type !== 'other']), 'type');
  for (const name of ['abstract', 'abstractEn'] as const) {
    take(best(name, [(record) => !isOpening(record[name] ?? ''), (record) => !isCut(record[name] ?? '')]), name);
  }
  if (!fields.abstract) take(best('opening'), 'opening');
  for (const name of ['funds', 'references'] as const) take(best(name, [(record) => record[name]?.length]), name);
  take(best('citedBy', [({ citedBy }) => citedBy]), 'citedBy');
  take(best('retracted', [({ retracted }) => retracted]), 'retracted');

  const authored = best('authors', [isChinese, ({ authorsCut }) => !authorsCut]);
  take(authored, 'authors', 'authorsCut');
  const mapsAuthors: Merit = ({ authors, authorAffiliations }) =>
    Boolean(authorAffiliations) && `${authors}` === `${fields.authors}`;
  const affiliated = best('affiliations', [isChinese, mapsAuthors]);
  take(affiliated, 'affiliations');
  if (affiliated && mapsAuthors(affiliated.record, affiliated)) take(affiliated, 'authorAffiliations');

  const printed = candidates.filter(
    (one) => isPrinted(one.record, one) && (one.record.year || one.record.date || one.record.issue),
  );
  const current = printed.length > 0 ? printed : candidates;
  if (printed.length === 0) take(best('onlineFirst', [({ onlineFirst }) => onlineFirst]), 'onlineFirst');
  // CNKI's exports may count pages from the front of the issue's file, and no pages are better than wrong ones.
  const hasPrintedPages: Merit = (_, { source }) => source === 'wanfang' || source === 'cqvip';
  const [numbered] = ranked(current, [hasNumbers, hasPrintedPages, ({ pages }) => Boolean(pages)]);
  take(numbered, 'volume', 'issue', 'pages');
  const givesPrintedPages = ({ source, depth, record }: Candidate): boolean =>
    !(source === 'cnki' && depth === 'import') && isSameIssue(record, numbered?.record);
  take(best('pages', [], current.filter(givesPrintedPages)), 'pages');
  if (numbered && hasNumbers(numbered.record, numbered)) take(numbered, 'year');
  take(best('year', [], current) ?? best('year'), 'year');
  const inYear = current.filter(({ record }) => !fields.year || record.date?.startsWith(`${fields.year}`));
  take(best('date', [({ date }) => date?.length], inYear), 'date');
  return { fields, origins };
}

function sourcesOf(observations: KeptObservation[]): PaperSource[] {
  const order = ({ source, key }: KeptObservation): string => `${source} ${key}`;
  return observations
    .toSorted((a, b) => (order(a) < order(b) ? -1 : 1))
    .flatMap(({ source, sourceId: id, url, places }): PaperSource[] =>
      places.length === 0
        ? [{ source, id, url, file: null, index: null }]
        : places
            .toSorted((a, b) => (a.file === b.file ? (a.index ?? 0) - (b.index ?? 0) : a.file < b.file ? -1 : 1))
            .map((place) => ({ source, id, url, ...place })),
    );
}

/** One paper from its observations, field by field. Their order does not matter. docs/matching.md has the precedence. */
export function derivePaper(
  observations: KeptObservation[],
  corrections: Corrections = {},
): { paper: Paper; origins: Origins } {
  const candidates = inPrecedence(
    observations.map((one) => ({ ...one, record: withOnlineDate(withBareNames(one.record), one) })),
  );
  const { fields, origins } = chooseFields(candidates);
  if ('authors' in corrections) delete fields.authorsCut;
  if ('authors' in corrections || 'affiliations' in corrections) delete fields.authorAffiliations;
  if ('year' in corrections && !fields.date?.startsWith(`${corrections.year}`)) delete fields.date;
  if (corrections.date) fields.year = Number(corrections.date.slice(0, 4));
  if (corrections.date) origins.year = 'user';
  for (const [name, value] of Object.entries(corrections)) {
    origins[name as PaperField] = 'user';
    if (value === null) delete fields[name as PaperField];
    else Object.assign(fields, { [name]: value });
  }
  if (!('type' in corrections)) fields.type = impliedType(fields);
  for (const name of Object.keys(origins))
    if (!(name in fields || name in corrections)) delete origins[name as PaperField];

  const dois = new Map<string, string>();
  // A DOI that the user replaced was wrong, so it is not kept as a further one.
  for (const { record } of 'doi' in corrections ? [] : candidates) {
    for (const doi of [record.doi, ...(record.otherDois ?? [])]) if (doi) dois.set(doi.toLowerCase(), doi);
  }
  dois.delete(fields.doi?.toLowerCase() ?? '');
  const oldest = observations.reduce((a, b) => (a.id < b.id ? a : b));
  const paper = {
    id: oldest.id,
    type: 'other',
    title: '',
    titleEn: null,
    authors: [],
    affiliations: [],
    abstract: null,
    abstractEn: null,
    keywords: [],
    keywordsEn: [],
    venue: null,
    date: null,
    year: fields.date && !('year' in corrections) ? Number(fields.date.slice(0, 4)) : null,
    volume: null,
    issue: null,
    pages: null,
    doi: null,
    funds: [],
    citedBy: null,
    ...(dois.size > 0 && { otherDois: [...dois.values()] }),
    ...fields,
    addedAt: oldest.addedAt,
    sources: sourcesOf(observations),
  } as Paper;
  return { paper, origins };
}
