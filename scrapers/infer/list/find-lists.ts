import type { CheerioAPI } from 'cheerio';
import { squash } from '../../../src/paper/fold.ts';
import { isDate } from '../shapes.ts';
import { type Box, best, type Element, type Outline, outlineOf, share, textIn } from './outline.ts';
import { rankTables, rulesPage, SURE_SCORE, type Table } from './rank.ts';
import { selectorFor, slotSelector } from './selectors.ts';
import { isWithin, ownSize, type Slot } from './slots.ts';
import { linkOf } from './titles.ts';

export interface Column {
  /** Its heading or label as printed, or else a word for what it holds. No two columns share one. */
  name: string;
  /** Within a row. It is empty for the row itself, and starts with `+` for a sibling that follows it. */
  selector: string;
  attribute?: 'href' | 'src' | 'title';
  /** The words before a colon that the selector's text begins with, and `values` do not. */
  label?: string;
  /** A row may have several, which `values` join with semicolons. */
  isList?: boolean;
  /** One for each row. */
  values: string[];
}

export interface FoundList {
  readonly rowSelector: string;
  /** The first element of each row. */
  rows: Element[];
  /** The rows' main text, then its link if it has one, then the rest in page order. */
  readonly columns: Column[];
  score: number;
  /** It is not a menu, facets or a sidebar. */
  isSure: boolean;
}

const ACTION = /下载|阅读|收藏|download|full text|pdf|permissions/i;
const MAX_COLUMNS = 24;
const MAX_EXAMPLE_SIZE = 1500;

export function rowSelectorOf($: CheerioAPI, table: Table): string {
  const title = titleSelectorOf($, table);
  const [head] = table.rows[0] ?? [];
  const tests = [':has(> td)', ...(title && !title.startsWith('+') ? [`:has(${title})`] : [])];
  const inner = head?.children.at(-1);
  if (inner) tests.push(`:has(> ${inner.tag}:nth-child(${inner.at + 1}))`);
  const seen = new Set(head?.page.boxes.map((box) => box.element));
  const heads = [...table.rows, ...table.unreadable].map(([box]) => box.element);
  // Rows that are folded away are rows all the same.
  const parents = new Set(heads.map(({ parent }) => parent));
  const isFolded = (other: Element): boolean =>
    !seen.has(other) && parents.has(other.parent) && other.attribs.class === head?.element.attribs.class;
  return selectorFor($, heads, head?.tag === 'tr' ? tests : tests.slice(1), isFolded);
}

export function titleSelectorOf($: CheerioAPI, { rows, title, titleBoxes }: Table): string {
  const isUniform = titleBoxes.every((box) => box.tag === titleBoxes[0]?.tag);
  const outer = title.fill < 1 && title.parent ? title.parent : title;
  return slotSelector($, rows, isUniform ? { ...title, boxes: titleBoxes.map((box) => [box]) } : outer);
}

/** Whether a slot holds a value of its own, and is no wrapper, button or highlight. */
function isField(slot: Slot, { title, rows }: Table): boolean {
  if (
    slot.fill < 0.25 ||
    (slot.sample.linkSize > 0 &&
      slot.variety < 0.2 &&
      slot.fill > 0.9 &&
      slot.texts.some((text) => ACTION.test(text))) ||
    isWithin(slot, title) ||
    isWithin(title, slot)
  )
    return false;
  const isConstant = new Set(slot.texts.filter(Boolean)).size === 1 && rows.length > 2;
  if (isConstant && !slot.heading && !slot.label && !isDate(slot.texts.find(Boolean) ?? '')) return false;
  if (slot.heading && slot.parent && !slot.parent.parent) return !isConstant || slot.sample.linkSize === 0;
  const boxes = slot.boxes.flatMap(([box]) => (box?.size ? box : []));
  const said = share(boxes, (box) => ownSize(box) > 0);
  const isWrapper = slot.children.some((child) => child.fill >= slot.fill * 0.9 && child.variety >= slot.variety * 0.9);
  return Boolean(slot.label) || (said > 0.5 && !(isWrapper && boxes.every((box) => ownSize(box) < 8)));
}

function nameOf({ heading, label, texts, sample }: Slot): string {
  const printed = heading || label || sample.element.attribs.itemprop;
  if (printed) return printed;
  if (share(texts.filter(Boolean), isDate) > 0.8) return 'date';
  const classes = [...sample.classes, ...(sample.parent?.children.length === 1 ? sample.parent.classes : [])];
  return (
    classes.find((name) => /^[a-z]{3,}(?:[-_A-Z][a-z]{2,}){0,2}$/.test(name) && !/clear|left|right/.test(name)) ??
    'text'
  );
}

function valuesOf({ boxes, label, isList }: Slot): string[] {
  const bare = (text: string): string =>
    label && text.includes(label) ? text.slice(text.indexOf(label) + label.length).replace(/^\s*[:：】]\s*/, '') : text;
  return boxes.map((own) => (isList ? own : own.slice(0, 1)).map((box) => bare(textIn(box))).join('; '));
}

/** How well a text answers an example: wholly, or by holding it with little else. */
function fit(text: string, example: string): number {
  const squashed = text.length > MAX_EXAMPLE_SIZE ? '' : squash(text);
  return example && squashed.includes(example) ? example.length / squashed.length : 0;
}

function slotFor({ slots }: Table, example: string): { slot: Slot; fit: number } | undefined {
  const fits = slots.map((slot) => ({
    slot,
    fit: slot.boxes.flat().reduce((most, box) => Math.max(most, fit(textIn(box), example)), 0) * (1 + slot.fill),
  }));
  return best(fits.reverse(), (one) => one.fit);
}

function columnsOf($: CheerioAPI, table: Table, examples: [string, string][]): Column[] {
  const { rows, slots, title, titles, titleBoxes } = table;
  const columnOf = (slot: Slot, name: string): Column => ({
    name,
    selector: slotSelector($, rows, slot),
    ...(slot.label && { label: slot.label }),
    ...(slot.isList && { isList: true }),
    values: valuesOf(slot),
  });
  const attributeColumn = (name: string, attribute: 'href' | 'src', boxes: (Box | undefined)[]): Column[] => {
    const values = boxes.map(
      (box) => box?.element.attribs[attribute]?.trim().replace(/^(?:javascript:|data:|#$).*/is, '') ?? '',
    );
    if (new Set(values.filter(Boolean)).size <= rows.length / 2) return [];
    const selector = slotSelector($, rows, { boxes: boxes.map((box) => (box ? [box] : [])), isList: false });
    return [{ name, selector, attribute, values }];
  };

  const named = new Map<Slot, string>();
  for (const [name, example] of examples) {
    const slot = slotFor(table, example)?.slot;
    if (slot) named.set(titles.some((text) => fit(text, example) > 0.9) ? title : slot, name);
  }
  const fields: Slot[] = [];
  for (const slot of slots) {
    const isPart = fields.some((outer) => isWithin(slot, outer) && (outer.heading || outer.label || outer.size > 80));
    if (slot !== title && (named.has(slot) || (isField(slot, table) && !isPart))) fields.push(slot);
  }
  const firstOf = (tag: string): (Box | undefined)[] =>
    slots
      .find((slot) => slot.sample.tag === tag && share(slot.boxes, ([box]) => box) > 0.8)
      ?.boxes.map(([box]) => box) ?? [];
  const links = titleBoxes.map(linkOf);
  const columns = [
    { name: named.get(title) ?? (title.heading || 'title'), selector: titleSelectorOf($, table), values: titles },
    ...attributeColumn('link', 'href', links.some(Boolean) ? links : firstOf('a')),
    ...fields
      .filter((slot, at) => at < MAX_COLUMNS || named.has(slot))
      .map((slot) => columnOf(slot, named.get(slot) ?? nameOf(slot))),
    ...attributeColumn('image', 'src', firstOf('img')),
  ];
  const counts = new Map<string, number>();
  return columns.map((column) => {
    const count = (counts.get(column.name) ?? 0) + 1;
    counts.set(column.name, count);
    return count === 1 ? column : { ...column, name: column.name + count };
  });
}

function boxesWith({ boxes }: Outline, example: string): Box[] {
  return boxes.filter((box) => ownSize(box) > 0 && box.size < MAX_EXAMPLE_SIZE && fit(textIn(box), example) > 0);
}

/**
 * The lists on a page, best first. Their selectors and columns are worked out when they are first asked for.
 * @param examples values by the name of their field. Only lists that show the most of them are returned, and the one
 * named `title` says which text is the rows' main one.
 */
export function findLists($: CheerioAPI, { examples = {} }: { examples?: Record<string, string> } = {}): FoundList[] {
  const page = outlineOf($);
  const hints = Object.entries(examples).map(([name, value]): [string, string] => [name, squash(value)]);
  const wanted = hints.flatMap(([, example]) => boxesWith(page, example));
  const titles = new Set(hints.flatMap(([name, example]) => (name === 'title' ? example : [])));
  const tables = rankTables(page, titles, wanted).map((table) => {
    const fits = hints.map(([, example]) => slotFor(table, example)?.fit ?? 0).filter((one) => one > 0.2);
    return { table, met: fits.length, score: fits.reduce((score, one) => score * one ** 2, table.score) };
  });
  const most = Math.max(Math.min(1, hints.length), ...tables.map(({ met }) => met));
  return tables
    .filter(({ met }) => met === most)
    .sort((a, b) => b.score - a.score)
    .map(({ table, score }) => {
      let [rowSelector, columns]: [string?, Column[]?] = [];
      return {
        get rowSelector(): string {
          rowSelector ??= rowSelectorOf($, table);
          return rowSelector;
        },
        rows: table.rows.map(([box]) => box.element),
        get columns(): Column[] {
          columns ??= columnsOf($, table, hints);
          return columns;
        },
        score,
        isSure:
          most > 0 || ((!table.isAside || rulesPage(table)) && (score >= SURE_SCORE || Boolean(table.title.heading))),
      };
    });
}
