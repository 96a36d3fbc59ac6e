import type { CheerioAPI } from 'cheerio';
import type { Database } from '../../db/database.ts';
import { streamPages } from '../../db/pages/pages.ts';
import { observationsBy } from '../../db/papers/read.ts';
import type { Source } from '../../scrapers/contract.ts';
import { findLists } from '../../scrapers/infer/list/find-lists.ts';
import { selectorFor } from '../../scrapers/infer/list/selectors.ts';
import { webAddress } from '../../scrapers/kit/text/links.ts';
import { select } from '../../scrapers/recipe/parser.ts';
import { fieldLine } from '../learn/draft.ts';
import { rowsRule, ruleFor } from '../learn/draft-list.ts';
import type { Match } from './count-matches.ts';

/** One stored value in a column may be chance. */
const LEAST_EVIDENCE = 2;

/** What the library holds of one record, by field. */
type Stored = Record<string, unknown>;

/** A line for a recipe. */
export interface Proposal {
  table: 'list' | 'list.fields' | 'detail.fields';
  line: string;
  /** How many stored values it finds in the page. */
  found: number;
}

/** A stored list has lost the page's separators, so only letters and digits are compared. */
const bare = (value: unknown): string =>
  [value ?? '']
    .flat()
    .join('')
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** A source's stored records, by their titles. */
export async function storedByTitle(db: Database, { name, yields }: Source): Promise<Map<string, Stored>> {
  const stored = new Map<string, Stored>();
  if (yields === 'records')
    for await (const { title, url, text, data } of streamPages(db, { source: name }))
      stored.set(bare(title), { text, ...data, title, url });
  else
    for (const { record, url, sourceId: id } of await observationsBy(db, 'source', [name]))
      stored.set(bare(record.title), { ...record, id, url });
  stored.delete('');
  return stored;
}

/** The fields of the stored records that a recipe has selectors for, each with what its selector now matches. */
function matchesByField(matches: Match[], prefix: string, records: (Stored | undefined)[]): [string, Match][] {
  const names = new Set(records.flatMap((record) => Object.keys(record ?? {})));
  return matches.flatMap((match): [string, Match][] => {
    const name = [...names].find((one) => match.name.toLowerCase() === prefix + one.toLowerCase());
    return name ? [[name, match]] : [];
  });
}

const most = <One extends { found: number }>(all: One[]): One | undefined =>
  all.toSorted((a, b) => b.found - a.found)[0];

/** New selectors for a list whose rows or fields no longer match, or now match other values. */
export function proposeForList($: CheerioAPI, url: string, matches: Match[], stored: Map<string, Stored>): Proposal[] {
  const rows = matches.find(({ name }) => name === 'listRow');
  const best = most(
    findLists($).flatMap((list) =>
      list.columns.map(({ values }) => {
        const records = values.map((value) => stored.get(bare(value)));
        return { list, records, found: new Set(records.filter(Boolean)).size };
      }),
    ),
  );
  if (!rows || !best || best.found < Math.min(LEAST_EVIDENCE, stored.size) || best.found === 0) return [];
  const { list, records, found } = best;
  const proposals = matchesByField(matches, 'row', records).flatMap(([name, match]): Proposal[] => {
    const wanted = records.map((record) => bare(record?.[name]));
    const asStored = (value: string): string => bare(name === 'url' ? webAddress(value, url)?.href : value);
    const column = most(
      list.columns.map((one) => ({
        ...one,
        found: one.values.filter((value, at) => wanted[at] && asStored(value) === wanted[at]).length,
      })),
    );
    if (!column || column.found * 2 < Math.min(found, wanted.filter(Boolean).length) || column.found === 0) return [];
    // A rule may cut its value out of a longer text, or read it from an attribute.
    const read = select($, rows.selector)
      .find(match.selector)
      .toArray()
      .map((one) => bare($(one).text()));
    const hasMoved =
      !column.attribute &&
      read.length > 0 &&
      !wanted.some((value) => value && read.some((text) => text.includes(value)));
    if (match.count > 0 && !hasMoved) return [];
    return [
      { table: 'list.fields', line: fieldLine({ name, rule: ruleFor(column, name === 'url') }), found: column.found },
    ];
  });
  const keepsRows = list.rows.every((row) => $(row).is(rows.selector));
  if (keepsRows || (rows.count > 0 && proposals.length === 0)) return proposals;
  return [{ table: 'list', line: fieldLine({ name: 'rows', rule: rowsRule($, list) }), found }, ...proposals];
}

/** New selectors for the fields of a detail page that match nothing. `title` is that of the row which led to it. */
export function proposeForDetail(
  $: CheerioAPI,
  title: string,
  matches: Match[],
  stored: Map<string, Stored>,
): Proposal[] {
  const record = stored.get(bare(title));
  const broken = matchesByField(matches, 'detail', [record]).filter(([, { count }]) => count === 0);
  const elements = broken.length > 0 ? select($, 'body *:not(script, style)').toArray() : [];
  const texts = elements.map((element) => bare($(element).text()));
  return broken.flatMap(([name]): Proposal[] => {
    const element = bare(record?.[name]) ? elements[texts.lastIndexOf(bare(record?.[name]))] : undefined;
    return element
      ? [{ table: 'detail.fields', line: fieldLine({ name, rule: selectorFor($, [element]) }), found: 1 }]
      : [];
  });
}
