import type { CheerioAPI } from 'cheerio';
import { squash } from '../../../src/paper/fold.ts';
import type { PaperRecord } from '../../../src/paper/record.ts';
import type { Hit, Results } from '../../contract.ts';
import { withoutEmpty } from '../../kit/text/clean-text.ts';
import { webAddress } from '../../kit/text/links.ts';
import { labelOf, splitLabel } from '../labels.ts';
import { namesIn } from '../shapes.ts';
import { findNext, saysEmpty, statedTotal } from './controls.ts';
import { rowSelectorOf, titleSelectorOf } from './find-lists.ts';
import { type Element, median, outlineOf, share, sizeOf } from './outline.ts';
import { type KnownPaper, readFields, VENUE_WORD } from './paper-fields.ts';
import { loneTable, MAIN_SHARE, rankTables, SURE_SCORE, type Table } from './rank.ts';

import { selectorFor, slotSelector } from './selectors.ts';
import type { Slot } from './slots.ts';
import { linkOf } from './titles.ts';

export type { KnownPaper };

export interface InferredList {
  reading: Results;
  /** The first element of each hit's row. */
  rows: Element[];
  /** Those of the fields are within a row. */
  selectors: {
    row: string;
    title: string;
    authors?: string;
    venue?: string;
    date?: string;
    total?: string;
    next?: string;
  };
  /** How many of the rows are known papers. */
  confirmed: number;
}

const MAX_TRIED = 4;
const MIN_TITLE_SIZE = 14;
const MAX_TITLE_SIZE = 300;

/** Notices and goods have titles and dates too. Papers also have authors, or a place in a periodical. */
function arePapers(records: PaperRecord[], confirmed: number): boolean {
  if (confirmed >= Math.min(3, records.length)) return true;
  const isPlaced = ({ venue, year, doi, issue, volume }: PaperRecord): unknown =>
    doi ?? (year && (issue ?? volume ?? VENUE_WORD.test(venue ?? '')));
  const isPaper = (record: PaperRecord): unknown =>
    record.authors ? (record.year ?? record.venue ?? record.pages ?? record.authors[1]) : isPlaced(record);
  return share(records, isPaper) >= 0.5 && median(records.map(({ title = '' }) => sizeOf(title))) >= MIN_TITLE_SIZE;
}

/** Where a page's titles are missing, as before its script fills them in, another field may pass for them. */
function areTitles({ title }: Table, records: PaperRecord[]): boolean {
  for (let slot: Slot | undefined = title; slot; slot = slot.parent) {
    if ((labelOf(slot.heading ?? slot.label ?? '') ?? 'title') !== 'title') return false;
  }
  const isOtherField = ({ title = '', authors = [] }: PaperRecord): unknown =>
    sizeOf(title) > MAX_TITLE_SIZE ||
    /^《[^《》]+》.{0,2}\d{4}/.test(title) ||
    authors.some((name) => title.includes(name)) ||
    namesIn(title)?.[1];
  return share(records, isOtherField) < 0.5;
}

/** A page about one paper says so in its head, or has an abstract before any list. */
function isPapersOwnPage($: CheerioAPI, { rows }: Table): boolean {
  if ($('meta[name="citation_title" i]').length === 1) return true;
  const first = rows[0]?.[0];
  const lines =
    first?.page.text
      .slice(0, first.start)
      .split('\n')
      .filter((line) => line.trim()) ?? [];
  return lines.some((line, at) => {
    const text = labelOf(line.trim()) === 'abstract' ? lines[at + 1] : splitLabel(line)?.label === 'abstract' && line;
    return text && sizeOf(text) > 150;
  });
}

function hitOf(record: PaperRecord, href: string | undefined, pageUrl?: string): Hit {
  const url = webAddress(href, pageUrl)?.href;
  return url ? { record, url, link: withoutEmpty({ url, referer: pageUrl }) } : { record };
}

/**
 * The main list of papers on a page whose layout is unknown. There is none on a wall, a form, an empty result or a
 * paper's own page, whatever they recommend or cite.
 * @param known papers that the list may hold. They show where each field stands, and whether the reading is right.
 */
export function inferList(
  $: CheerioAPI,
  { url, known = [] }: { url?: string; known?: readonly KnownPaper[] } = {},
): InferredList | undefined {
  const key = new Map(known.map((paper) => [squash(paper.title ?? ''), paper]));
  // A short title may as well be a keyword or a journal.
  for (const title of key.keys()) if (sizeOf(title) < MIN_TITLE_SIZE) key.delete(title);
  const stated = statedTotal($);
  if (stated?.total === 0) return undefined;
  const tables = rankTables(outlineOf($), new Set(key.keys()));
  const rivals = tables.filter((table) => !table.isAside && table.score >= (tables[0]?.score ?? 0) * 0.15);
  const lone = stated?.total === 1 ? loneTable(outlineOf($), stated.element) : undefined;
  for (const table of [...rivals.slice(0, MAX_TRIED), ...(lone ? [lone] : [])]) {
    if (lone && table.rows.length > 1) continue;
    const matches = table.titles.map((title) => key.get(squash(title)));
    const confirmed = matches.filter(Boolean).length;
    const { records, slots } = readFields(table, matches);
    const isList = table.score >= SURE_SCORE || confirmed > 0 || table.title.heading || table === lone;
    if (!isList || !arePapers(records, confirmed) || !areTitles(table, records)) continue;

    const rows = table.rows.map(([box]) => box.element);
    const total = statedTotal($, rows);
    const next = findNext($);
    // A search's results and an issue's contents fill their page. A home page's picks are one box among many.
    const isMain =
      total || (!saysEmpty($) && (table.title.heading || table.pageShare > MAIN_SHARE)) || (next && confirmed > 0);
    if (!isMain || isPapersOwnPage($, table)) return undefined;
    const base = webAddress($('base').attr('href'), url)?.href ?? url;
    const hrefs = table.titleBoxes.map((box) => linkOf(box)?.element.attribs.href);
    // An address that every row shares is no paper's own.
    const areOwn = new Set(hrefs).size > hrefs.length / 2;
    const hits = records.map((record, at) => hitOf(record, areOwn ? hrefs[at] : undefined, base));
    const selectorOf = (slot?: Slot): string | undefined => slot && slotSelector($, table.rows, slot);
    return {
      reading: {
        state: 'results',
        hits,
        ...withoutEmpty({ total: total?.total, unreadable: table.unreadable.length || undefined }),
        ...(next && { hasNext: !next.isDisabled }),
      },
      rows,
      selectors: {
        row: rowSelectorOf($, table),
        title: titleSelectorOf($, table),
        ...withoutEmpty({
          authors: selectorOf(slots.authors),
          venue: selectorOf(slots.venue),
          date: selectorOf(slots.date),
          total: total && selectorFor($, [total.element]),
          next: next?.selector,
        }),
      },
      confirmed,
    };
  }
  return undefined;
}
