import type { CheerioAPI } from 'cheerio';
import { RE2JS } from 're2js';
import { jsonRows } from '../../scrapers/infer/json/rows.ts';
import { findTotal } from '../../scrapers/infer/list/controls.ts';
import { type Column, type FoundList, findLists } from '../../scrapers/infer/list/find-lists.ts';
import { selectorFor } from '../../scrapers/infer/list/selectors.ts';
import { markupText } from '../../scrapers/kit/text/values.ts';
import { readTotal, scopeOf } from '../../scrapers/recipe/parser.ts';
import { readField, SHADOW_ROOT } from '../../scrapers/recipe/read-field.ts';
import type { DraftField, DraftList, WrittenRule } from './draft.ts';

/** A recipe stays short. The fields that the user asked for come first, and then those that the page shows. */
const MAX_FIELDS = 20;
const MAX_DOUBTFUL_LISTS = 3;
const MENU_ROWS = 7;
const MAX_NAME_CHARACTERS = 40;
/** How many of the rows on show a reply must hold, to be where they came from. */
const LEAST_SHARE = 0.8;

/** A value of the list that is meant, by the name that its field should have. */
export type Examples = Record<string, string>;

/** Text as it is compared: a copy from the screen may differ in case and spaces. */
export const comparable = (text: string): string => text.normalize('NFKC').toLowerCase().replace(/\s+/g, '');

/** The first field that has a value, or failing that the first that has it as a part. */
export function fieldWith(fields: DraftField[], value: string): DraftField | undefined {
  const wanted = comparable(value);
  return (
    fields.find(({ values }) => values.some((one) => comparable(one) === wanted)) ??
    fields.find(({ values }) => values.some((one) => comparable(one).includes(wanted)))
  );
}

function plainName(heading: string): string {
  const words =
    heading
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1_$2')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const name = [...words.join('_')].slice(0, MAX_NAME_CHARACTERS).join('');
  return /^\p{L}/u.test(name) ? name : `field${name}`;
}

/**
 * Names the fields of a list. `own` are those that have a meaning to Siku, such as `title`, and examples overrule them.
 * Undefined if an example is in none of the fields.
 */
function nameFields(
  all: DraftField[],
  own: Record<string, DraftField | undefined>,
  examples: Examples,
): DraftField[] | undefined {
  const chosen = new Map(Object.entries(own));
  for (const [name, example] of Object.entries(examples)) {
    const likeliest = [chosen.get(name) ?? [], all.filter((one) => one.name === name), all].flat();
    const field = fieldWith(likeliest, example);
    if (!field) return undefined;
    chosen.set(name, field);
  }
  const taken = new Set(chosen.values());
  for (const field of all.filter((one) => !taken.has(one))) {
    const plain = plainName(field.name);
    // Rows that share an id would be stored as one.
    const mayBeId = new Set(field.values.filter(Boolean)).size === field.values.length;
    // A field named `text` would be taken for the record's body.
    const isFree = (name: string): boolean => !chosen.has(name) && name !== 'text' && (name !== 'id' || mayBeId);
    let name = plain;
    for (let count = plain === 'text' ? 1 : 2; !isFree(name); count++) name = `${plain.replace(/\d+$/, '')}${count}`;
    chosen.set(name, field);
  }
  const fields = [...chosen].flatMap(([name, field]) => (field ? { ...field, name } : []));
  return fields.slice(0, MAX_FIELDS + Object.keys(examples).length);
}

/** The rule that reads a column. `isUrl`: it is for the field `url`, which reads a link's address by itself. */
export function ruleFor(
  { selector, attribute, label, isList, omit }: Column & { omit?: string },
  isUrl = false,
): WrittenRule {
  const rule = {
    attribute: isUrl && attribute === 'href' ? undefined : attribute,
    omit,
    list: isList || undefined,
    pattern: label && `^(?:.?${RE2JS.quote(label)}\\s*[:：】]?)?(.*)`,
    type: !isUrl && (attribute === 'href' || attribute === 'src') ? 'url' : undefined,
  };
  // A host's text includes that of its shadow root, which is no element that a browser can select.
  const css = selector.replace(new RegExp(`( >)? ${SHADOW_ROOT}$`), '');
  return css && !Object.values(rule).some(Boolean) ? css : { css: css || undefined, ...rule };
}

/** The badges, such as `[PDF]`, that stand in the titles' elements and are no part of the titles. */
function badgesIn($: CheerioAPI, { rows }: FoundList, { selector, values }: Column): string | undefined {
  const parts = rows.flatMap((row, at) =>
    [...(selector ? $(row).find(selector).first() : $(row)).children()].map((part) => ({
      css: part.name + (/^[a-z][\w-]*/i.exec(part.attribs.class ?? '')?.[0].replace(/^/, '.') ?? ''),
      isBadge: Boolean(values[at]) && !comparable(values[at] ?? '').includes(comparable($(part).text())),
    })),
  );
  const kept = new Set(parts.flatMap(({ css, isBadge }) => (isBadge ? [] : [css, css.split('.')[0]])));
  return [...new Set(parts.map(({ css }) => css))].filter((css) => !kept.has(css)).join(', ') || undefined;
}

/** The total that a page states, with a rule by which a recipe reads that very number. */
function statedTotal($: CheerioAPI, rows: FoundList['rows']): { total: number; rule: WrittenRule } | undefined {
  const found = findTotal($, rows);
  if (!found) return undefined;
  const { total, selector: css } = found;
  const [text = ''] = readField(scopeOf($), [{ css }]);
  if (readTotal(text) === total) return { total, rule: css };
  const number = [...text.matchAll(/\d+(?:[,.]\d{3})*/g)].findLast(([digits]) => readTotal(digits) === total);
  const before = number && /[^\d\s]{1,12}(?=\s*$)/.exec(text.slice(0, number.index))?.[0];
  const pattern = before && `${RE2JS.quote(before)}\\s*(\\d[\\d,.]*)`;
  if (!pattern || readTotal(readField(scopeOf($), [{ css, pattern: RE2JS.compile(pattern) }])[0]) !== total)
    return undefined;
  return { total, rule: { css, pattern } };
}

/** A list as a page shows it. */
export interface ShownList {
  $: CheerioAPI;
  found: FoundList;
  list: DraftList;
  total?: number;
  /** Of its frame, where that is of another site. */
  host?: string;
}

/** Rows that say little are still a list, unless they are a form's, or a menu's, which are few and have one value each. */
function hasData($: CheerioAPI, { rows, columns }: FoundList): boolean {
  const filled = columns.filter(
    ({ attribute, values }) => !attribute && values.filter(Boolean).length * 2 > rows.length,
  );
  const isAside = $(rows[0]).closest('nav, aside, header, footer').length > 0;
  return (
    rows.length > 2 &&
    (filled.length > 1 || rows.length > MENU_ROWS) &&
    !isAside &&
    $(rows).find('input[type=text], input[type=password], select').length === 0
  );
}

/** The selector of a list's rows. A like neighbour with a linked title is a row too, though it lacks the other parts. */
export function rowsRule($: CheerioAPI, { rows, rowSelector, columns: [title] }: FoundList): string {
  const [first] = rows;
  const matched = $.root().find(rowSelector);
  const short = $(first)
    .siblings()
    .not(matched)
    .filter((_, one) => one.name === first?.name && one.attribs.class === first.attribs.class)
    .filter((_, one) => Boolean(title?.selector) && $(one).find(title?.selector).is('a[href]:not(:empty)'));
  return short.length > 0 ? selectorFor($, matched.add(short).toArray()) : rowSelector;
}

/** A page's main list, or the one that holds the examples. */
export function listInPage($: CheerioAPI, examples: Examples): ShownList | undefined {
  const lists = findLists($, { examples });
  const sure = lists.filter(({ isSure }) => isSure);
  for (const found of sure.length > 0 ? sure : lists.slice(0, MAX_DOUBTFUL_LISTS).filter((one) => hasData($, one))) {
    const link = found.columns.find(({ attribute }) => attribute === 'href');
    const all = found.columns.map((column, at) => {
      const omit = at === 0 ? badgesIn($, found, column) : undefined;
      return { ...column, rule: ruleFor({ ...column, omit }, column === link) };
    });
    const own = { title: all[0], url: link && all[found.columns.indexOf(link)] };
    const fields = nameFields(all, own, examples);
    if (!fields) continue;
    const stated = statedTotal($, found.rows);
    return { $, found, list: { rows: rowsRule($, found), fields, total: stated?.rule }, total: stated?.total };
  }
  return undefined;
}

/** The share of some values that a field has too. */
function shareIn({ values }: { values: string[] }, wanted: string[]): number {
  const held = new Set(values.map(comparable));
  const some = wanted.filter(Boolean);
  return some.filter((value) => held.has(comparable(value))).length / Math.max(1, some.length);
}

/** How each row's link is made from a value of the reply, such as its id. */
function linkFrom(fields: DraftField[], title: DraftField, shown: DraftList): DraftField | undefined {
  const titles = title.values.map(comparable);
  const pairs = (shown.fields.find(({ name }) => name === 'url')?.values ?? [])
    .map((href, at) => ({ href, row: titles.indexOf(comparable(shown.fields[0]?.values[at] ?? '')) }))
    .filter(({ href, row }) => href && row >= 0);
  const last = pairs.at(-1);
  if (!last) return undefined;
  for (const field of fields) {
    const value = field.values[last.row];
    const at = value ? last.href.lastIndexOf(value) : -1;
    if (!value || at < 0 || typeof field.rule !== 'string') continue;
    const [before, after] = [last.href.slice(0, at), last.href.slice(at + value.length)];
    if (!pairs.every(({ href, row }) => href === before + field.values[row] + after)) continue;
    if (!before && !after) return field;
    const values = field.values.map((one) => before + one + after);
    return { name: 'url', rule: { json: field.rule, template: `${before}{}${after}` }, values };
  }
  return undefined;
}

/** The field that is called a title, or else the one whose rows say the most that differs. */
function mainText(fields: DraftField[]): DraftField | undefined {
  const weight = ({ name, values }: DraftField): number =>
    [...new Set(values)]
      .filter((value) => !/^https?:/.test(value))
      .reduce((sum, value) => sum + Math.min(value.match(/\p{L}/gu)?.length ?? 0, 80), 0) *
    (/^(title|name|subject|headline|标题|名称)$/i.test(name) ? 100 : /title|name/i.test(name) ? 3 : 1);
  return fields.toSorted((a, b) => weight(b) - weight(a))[0];
}

/** The list in a JSON reply. With `shown`, only one that holds the rows which the page shows. */
export function listInJson(json: unknown, examples: Examples, shown?: DraftList): DraftList | undefined {
  for (const { path, rows, columns, totalPath } of jsonRows(json)) {
    const all = columns.map(({ name, path: json, values }): DraftField => {
      const rule = values.some(({ length }) => length > 1) ? { json, list: true } : json;
      return { name, rule, values: values.map((own) => own.map(markupText).join('; ')) };
    });
    const titles = shown?.fields[0]?.values.slice(0, rows.length);
    const title = titles ? all.find((field) => shareIn(field, titles) >= LEAST_SHARE) : mainText(all);
    if (!title) continue;
    const isLink = ({ name }: DraftField): boolean => /^(url|link|href)$/i.test(name);
    const url = (shown && linkFrom(all, title, shown)) ?? all.find(isLink);
    const isShown = (field: DraftField): number =>
      Number(shown?.fields.some(({ values }) => shareIn(field, values) > 0));
    const fields = nameFields(
      all.toSorted((a, b) => isShown(b) - isShown(a) || 0),
      { title, url },
      examples,
    );
    if (fields) return { rows: path, fields, total: totalPath };
  }
  return undefined;
}
