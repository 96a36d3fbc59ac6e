import type { CheerioAPI } from 'cheerio';
import { squash } from '../../../src/paper/fold.ts';
import type { BrowserSource, Hit, Selectors } from '../../contract.ts';
import type { InferredList } from '../../infer/list/read-papers.ts';
import type { Elements } from '../text/elements.ts';
import { loadPage } from '../text/load-page.ts';
import type { InferredPage } from './inferring-controller.ts';

/** The four sites name their selectors alike: `row` or `detail`, and then one of these. */
const ENDINGS = {
  title: ['Title'],
  id: ['Id'],
  authors: ['Authors', 'Author'],
  authorsCut: ['MoreAuthors'],
  venue: ['Venue'],
  year: ['Date', 'Issue', 'Byline', 'FirstLine'],
  abstract: ['WholeAbstract', 'Abstract'],
  keywords: ['Keywords', 'Keyword'],
};
type Field = keyof typeof ENDINGS;
const PLAIN_NAME = /^[.#][a-z][\w-]*$/i;
const LABEL = /^[\s【]*关\s*键\s*词[\s】:：]*$/;
const NAMED = '[class], [id]';
const SAMPLED_ROWS = 3;
const MAX_CANDIDATES = 5;

const valuesOf = ({ id, record }: Hit, field: Field): string[] =>
  [field === 'id' ? id : record[field]].flat().flatMap((value) => squash(`${value || ''}`) || []);

const tagOf = (element: Elements): string | undefined => element.prop('tagName')?.toLowerCase();

const namesOf = (element: Elements): string[] =>
  [`#${element.attr('id') ?? ''}`, ...(element.attr('class') ?? '').split(/\s+/).map((name) => `.${name}`)].filter(
    (name) => PLAIN_NAME.test(name),
  );

/** Selectors for the smallest elements that hold a hit's value, in their text or in an attribute. */
function holdersOf($: CheerioAPI, scope: Elements, values: string[]): string[] {
  const holds = (element: Elements, some: string[]): boolean => {
    const shown = squash([element.text(), ...Object.values(element.attr() ?? {})].join());
    return some.length > 0 && some.every((value) => shown.includes(value));
  };
  const all = scope
    .find(':not(script, style)')
    .toArray()
    .map((element) => $(element) as Elements);
  return [values, values.slice(0, 1)].flatMap((some) =>
    all
      .filter((one) => holds(one, some) && !one.children().is((_, child) => holds($(child) as Elements, some)))
      .sort((one, other) => one.text().length - other.text().length)
      .flatMap((one) => {
        const named = one.closest(NAMED) as Elements;
        const [[name], [outer]] = [namesOf(named), namesOf(named.parent().closest(NAMED) as Elements)];
        const self = one.is(NAMED) ? name : `${name} ${tagOf(one)}:not(:has(*))`;
        return name && self ? [name, self, ...(outer ? [`${outer} ${self}`] : [])] : [];
      }),
  );
}

/** Selectors for what says that a row shows only its first authors. */
function cutMarksOf($: CheerioAPI, rows: InferredList['rows'] = []): string[] {
  const marks = $(rows)
    .find(NAMED)
    .filter((_, one) => /^\s*\+\d+[^\d]{0,8}$/.test($(one).text()));
  return namesOf(marks.first() as Elements).slice(0, 1);
}

/** Selectors for a paper's page that is a row for each field, which starts with its label. */
function labelledRowsOf($: CheerioAPI): Selectors[] {
  const label = $('body *')
    .filter((_, one) => LABEL.test($(one).text()))
    .last() as Elements;
  const row = label.parent() as Elements;
  const [[detailLabel], [holder]] = [namesOf(label), namesOf(row.closest(NAMED) as Elements)];
  const rows = row.is(NAMED) ? namesOf(row) : holder ? [`${holder} ${tagOf(row)}`] : [];
  return rows.map((detailRow) => ({ detailRow, ...(detailLabel && { detailLabel }) }));
}

/** The same elements by their names, so that the selector holds on other pages and matches nothing on other kinds. */
function byName($: CheerioAPI, selector: string): string {
  const wanted = $(selector) as Elements;
  const last = wanted.last();
  const own = namesOf(last);
  const selves = [...own, tagOf(last), selector];
  const inside = namesOf(last.parent().closest(NAMED) as Elements).flatMap((name) =>
    selves.map((self) => `${name} ${self}`),
  );
  const isSame = (other: string): boolean => wanted.not(other).length + $(other).not(wanted).length === 0;
  return [...own, ...inside].find(isSame) ?? selector;
}

/** How well two readings agree. A wrong value costs more than a right one gains. */
function agreement(inferred: Hit[], read: Hit[]): number {
  if (read.length !== inferred.length) return -Infinity;
  const fields = Object.keys(ENDINGS) as Field[];
  return inferred
    .flatMap((hit, at) => fields.map((field) => [valuesOf(hit, field).join(), valuesOf(read[at] as Hit, field).join()]))
    .reduce((sum, [wanted, found]) => sum + (!wanted || !found ? 0 : wanted === found ? 1 : -0.5), 0);
}

/**
 * Selectors, by the source's own names, with which its own parser reads a page as inference did. Nothing where none
 * are found that give the same papers, authors and total.
 */
export function findOverride(source: BrowserSource, current: Selectors, page: InferredPage): Selectors | undefined {
  const $ = loadPage(page.html);
  const list = 'list' in page ? page.list : undefined;
  const hits = 'list' in page ? page.list.reading.hits : [page.hit];
  const scopes = (list?.rows.slice(0, SAMPLED_ROWS).map((row) => $(row)) ?? [$('body')]) as Elements[];
  const parse = (override: Selectors): { hits: Hit[]; total?: number } => {
    const reading = source.parse(Buffer.from(page.html), { url: page.url, selectors: { ...current, ...override } });
    return reading.state === 'results' ? reading : { hits: reading.state === 'detail' ? [reading.hit] : [] };
  };
  const holders = (valuesAt: (at: number) => string[]): string[] =>
    [...new Set(scopes.flatMap((scope, at) => holdersOf($, scope, valuesAt(at))))].slice(0, MAX_CANDIDATES);
  const choicesFor = (field: Field): Selectors[] => {
    const found = list?.selectors[(field === 'year' ? 'date' : field) as 'title'];
    const candidates =
      field === 'authorsCut' ? cutMarksOf($, list?.rows) : holders((at) => valuesOf(hits[at] as Hit, field));
    const names = ENDINGS[field].map((ending) => `${list ? 'row' : 'detail'}${ending}`);
    return names
      .filter((name) => name in current)
      .flatMap((name) => [...candidates, ...(found ? [found] : [])].map((selector) => ({ [name]: selector })));
  };

  const { row, total, next } = list?.selectors ?? {};
  const [listRow, listTotal, listNext] = [row, total, next].map((selector) => selector && byName($, selector));
  // The browser has to find this control too, and on every page.
  if (/:contains|-of-type/.test(listNext ?? '')) return undefined;
  const frame = Object.entries({ listRow, listTotal, listNext }).filter(([name, found]) => found && name in current);
  let override: Selectors = Object.assign(Object.fromEntries(frame), choicesFor('title')[0], choicesFor('id')[0]);
  let read = parse(override);
  const labelled = list
    ? []
    : labelledRowsOf($).filter((choice) => Object.keys(choice).every((name) => name in current));
  const isSame = (field: Field): boolean =>
    read.hits.length === hits.length &&
    hits.every((hit, at) => valuesOf(hit, field).join() === valuesOf(read.hits[at] as Hit, field).join());
  const consider = (choice: Selectors): void => {
    const tried = parse({ ...override, ...choice });
    if (agreement(hits, tried.hits) > agreement(hits, read.hits))
      [override, read] = [{ ...override, ...choice }, tried];
  };
  for (const field of Object.keys(ENDINGS) as Field[])
    for (const choice of choicesFor(field)) if (!isSame(field)) consider(choice);
  labelled.forEach(consider);

  const needed: Field[] = list
    ? ['id', 'title', 'authors', 'authorsCut']
    : ['title', 'authors', 'abstract', 'keywords'];
  return needed.every(isSame) && read.total === list?.reading.total ? override : undefined;
}
