import { squash } from '../../../src/paper/fold.ts';
import type { PaperRecord } from '../../../src/paper/record.ts';
import type { Hit, Reading } from '../../contract.ts';
import { jatsText } from '../../kit/api/jats-text.ts';
import { splitList, withoutEmpty } from '../../kit/text/clean-text.ts';
import { webAddress } from '../../kit/text/links.ts';
import { markupText, readCount, readDoi, readPages } from '../../kit/text/values.ts';
import { valuesAt } from '../../recipe/json-path.ts';
import { type Label, labelOf } from '../labels.ts';
import { keywordsIn } from '../paper/declared.ts';
import type { Clues } from '../paper/infer-paper.ts';
import { bylineParts, dateIn, isDate, namesIn } from '../shapes.ts';
import { type JsonColumn, type JsonRows, jsonRows } from './rows.ts';

/** Keys that only wrap a value, or a whole record. */
const WRAPPER =
  /^(?:(?:display|full)?name|text|value|content|literal|dateparts|source|fields|attributes|metadata|bibjson|info|doc|primarylocation|biblio|externalids|ids|authorships)$/;
/** Other works, and a record's own upkeep. */
const FOREIGN =
  /refer|relat|cit(?:ing|ations)$|similar|recommend|^first(?:author)|update|licen[sc]e|assertion|^locations|^bestoa/;
const SHORT_KEYS: Record<string, Label> = { num: 'issue', byrefcnt: 'citedBy', organ: 'affiliations' };
const FIRST_PAGE = /^(?:first|begin|start(?:ing)?)page$|^pagestart$/;
const LAST_PAGE = /^(?:last|end(?:ing)?)page$|^pageend$/;

const bareKey = (key: string): string => squash(key.replace(/^\w+:/, '')).replace(/(?<=...)(?:info|list)$/, '');
const labelOfKey = (key: string): Label | undefined =>
  Object.hasOwn(SHORT_KEYS, key) ? SHORT_KEYS[key] : labelOf(key);

/** The field that a column's keys name: `authors[].name` holds authors, `journal.title` a venue, `authors[].id` nothing. */
function labelOfColumn({ keys }: JsonColumn): Label | undefined {
  const bare = keys.map(bareKey);
  if (bare.slice(0, -1).some((key) => FOREIGN.test(key))) return undefined;
  const telling = bare.filter((key) => !WRAPPER.test(key));
  if (telling.length === 0) return bare.includes('source') && keys[0] !== '_source' ? 'venue' : undefined;
  const [inner, ...outer] = telling.map(labelOfKey).reverse();
  if (outer.length === 0 || outer.every((label) => label === inner)) return inner;
  if (outer.length > 1 || outer[0] !== 'venue') return undefined;
  return inner === 'title'
    ? 'venue'
    : (['volume', 'issue', 'year', 'pages', 'issn'] as const).find((label) => label === inner);
}

/** Whether most of the values that a column has pass a test. */
function mostly({ values }: JsonColumn, test: (text: string, row: number) => unknown): boolean {
  const filled = values.flatMap((own, row) => (own[0] ? [Boolean(test(markupText(own[0]), row))] : []));
  return filled.filter(Boolean).length > 0.6 * filled.length;
}

const isWording = (text: string): boolean => /\p{L}{2}/u.test(text) && !/^https?:|^[\w-]*\d[\w-]*$/.test(text);
const SHAPES: Partial<Record<Label, (text: string) => unknown>> = {
  title: isWording,
  authors: isWording,
  venue: isWording,
  keywords: isWording,
  affiliations: isWording,
  doi: readDoi,
  date: (text) => dateIn(text).year,
  year: (text) => dateIn(text).year,
};

/** For each field its columns, the likeliest first: by the answer key, then by their keys, then by their values. */
function chooseColumns({ columns }: JsonRows, known: NonNullable<Clues['known']>): (label: Label) => JsonColumn[] {
  const labels = new Map(columns.map((column) => [column, labelOfColumn(column)]));
  const papers = new Map(known.map((paper) => [squash(paper.title), paper]));
  const own = columns.filter(({ keys }) => !keys.some((key) => FOREIGN.test(bareKey(key))));
  const matches = (column: JsonColumn): number =>
    column.values.filter(([text]) => papers.has(squash(text ?? ''))).length;
  const [titles] = papers.size > 0 ? own.filter(matches).sort((a, b) => matches(b) - matches(a)) : [];
  const paperAt = (row: number): (typeof known)[number] | undefined =>
    papers.get(squash(titles?.values[row]?.[0] ?? ''));
  const unnamed = own.filter((column) => !labels.get(column) && column !== titles);
  const agreeing = (knownAt: (row: number) => string | number | undefined): JsonColumn[] =>
    unnamed.filter(({ values }) => {
      const rows = values.flatMap(([text = ''], row) =>
        knownAt(row) ? [squash(text).startsWith(squash(String(knownAt(row))))] : [],
      );
      return rows.length > 0 && rows.filter(Boolean).length > 0.6 * rows.length;
    });
  const plain = unnamed.filter(({ keys }) => keys.length === 1);
  const guessed: Partial<Record<Label, JsonColumn[]>> = {
    title: plain.filter(({ keys }) => keys[0] === 'name'),
    authors: [
      ...agreeing((row) => paperAt(row)?.authors?.[0]),
      ...plain.filter((column) => mostly(column, (text) => (namesIn(text)?.length ?? 0) > 1)),
    ],
    venue: agreeing((row) => paperAt(row)?.venue),
    year: agreeing((row) => paperAt(row)?.year).filter((column) => mostly(column, isDate)),
    doi: plain.filter((column) => mostly(column, (text) => text === readDoi(text))),
  };
  return (label) => {
    if (label === 'title' && titles) return [titles];
    const named = columns.filter((column) => labels.get(column) === label && mostly(column, SHAPES[label] ?? Boolean));
    // A bare `source` may name the database, so it serves only where nothing else names a venue.
    const sure = named.filter(({ path }) => !/^source$/i.test(path));
    return sure.length > 0 ? sure : named.length > 0 ? named : (guessed[label]?.slice(0, 1) ?? []);
  };
}

/** Authors who are given as `{ given, family }`, of whom some may lack either part. */
function partedNames(row: object): string[] {
  const people = Object.entries(row).find(([key]) => labelOf(bareKey(key)) === 'authors')?.[1];
  const part = (person: unknown, keys: string[]): unknown => keys.flatMap((key) => valuesAt(person, key))[0];
  const parts = [people]
    .flat()
    .map((person) => [
      part(person, ['given', 'firstName', 'first_name', 'first']),
      part(person, ['family', 'lastName', 'last_name', 'last', 'surname']),
      part(person, ['name']),
    ]);
  return parts.some(([, family]) => family)
    ? parts.map(([given, family, name]) => markupText((family ? [given, family] : [name]).join(' '))).filter(Boolean)
    : [];
}

function hitsOf(list: JsonRows, { url, known = [] }: Clues): Hit[] {
  const choose = chooseColumns(list, known);
  const chosen = new Map<Label, JsonColumn[]>();
  const keyed = (form: RegExp, depth: number): JsonColumn[] =>
    list.columns.filter(
      ({ keys }) => keys.length <= depth && !FOREIGN.test(keys[0] ?? '') && form.test(squash(keys.at(-1) ?? '')),
    );
  const [firstPages, lastPages, links, ids] = [
    keyed(FIRST_PAGE, 2),
    keyed(LAST_PAGE, 2),
    keyed(/^(?:detail)?(?:url|link|href)$/, 1),
    keyed(/^id$/, 1),
  ];
  return list.rows.flatMap((row, at): Hit | [] => {
    const valuesIn = (columns: JsonColumn[]): string[] =>
      columns
        .map(({ values }) => values[at] ?? [])
        .find((own) => own.length > 0)
        ?.map(jatsText) ?? [];
    const all = (label: Label): string[] =>
      valuesIn(chosen.get(label) ?? chosen.set(label, choose(label)).get(label) ?? []);
    const [title] = all('title');
    if (!title) return [];
    const [authors, keywords, parted] = [all('authors'), all('keywords'), partedNames(row)];
    const dated = dateIn(all('date').slice(0, 3).join('-'));
    const year = dateIn(all('year')[0] ?? '').year ?? dated.year;
    const range = [...new Set([...valuesIn(firstPages), ...valuesIn(lastPages)])].join('-');
    const record: PaperRecord = withoutEmpty({
      title,
      authors: parted.length > 0 ? parted : authors.length === 1 ? authors.flatMap(bylineParts) : authors,
      affiliations: splitList(all('affiliations')),
      abstract: all('abstract').join(' '),
      keywords: keywords.length === 1 ? keywords.flatMap(keywordsIn) : splitList(keywords),
      venue: all('venue')[0],
      date: dated.year === year ? dated.date : undefined,
      year,
      volume: all('volume')[0],
      issue: all('issue')[0],
      pages: readPages(all('pages')[0] ?? range),
      doi: readDoi(all('doi')[0]),
      citedBy: readCount(all('citedBy')[0]),
    });
    const address = webAddress(valuesIn(links)[0], url)?.href;
    return withoutEmpty({ id: valuesIn(ids)[0], url: address, link: address ? { url: address } : undefined, record });
  });
}

/** News and goods have titles, dates and sources too. */
function isPaper({ record }: Hit, knownTitles: Set<string>): boolean {
  const { authors, venue, year, abstract, keywords, doi, volume, issue, pages, citedBy } = record;
  const isPlaced = [volume, issue, pages, citedBy].some((value) => value !== undefined) && (authors ?? venue);
  const isYearly = authors && venue && year && (!record.date || record.date.length < 10 || (abstract && keywords));
  return Boolean(doi || isPlaced || isYearly || knownTitles.has(squash(record.title)));
}

/** The papers in a JSON reply, or its statement that there are none. Undefined if it has neither. */
export function inferReply(json: unknown, clues: Clues = {}): Reading | undefined {
  const lists = jsonRows(json).filter(({ path }) => !FOREIGN.test(path.toLowerCase()));
  const knownTitles = new Set(clues.known?.map(({ title }) => squash(title)));
  for (const list of lists) {
    const hits = hitsOf(list, clues);
    if (hits.filter((hit) => isPaper(hit, knownTitles)).length * 2 <= list.rows.length) continue;
    return withoutEmpty({
      state: 'results',
      hits,
      total: list.total,
      unreadable: list.rows.length - hits.length || undefined,
    });
  }
  return lists.some(({ rows, total }) => rows.length === 0 && total === 0) ? { state: 'empty' } : undefined;
}
