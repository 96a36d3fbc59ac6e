import { extname } from 'node:path';
import type { Page } from '../../db/pages/pages.ts';
import { InputError } from '../errors.ts';
import { type Cell, csvText } from '../formats/export/csv-text.ts';

export type PageFormat = 'jsonl' | 'csv' | 'md' | 'txt';

const NAMES: Record<string, PageFormat> = {
  jsonl: 'jsonl',
  ndjson: 'jsonl',
  csv: 'csv',
  md: 'md',
  markdown: 'md',
  txt: 'txt',
  text: 'txt',
};
const MAX_NAME_LENGTH = 60;

const formatNamed = (name: string): PageFormat | undefined => new Map(Object.entries(NAMES)).get(name.toLowerCase());

/** The format that was named or that `out` ends in, and whether `out` is a folder with a file for each page. */
export function choosePageFormat({ format, out }: { format?: string; out?: string }): {
  format: PageFormat;
  isFolder: boolean;
} {
  const byEnding = out === undefined ? 'jsonl' : formatNamed(extname(out).slice(1));
  const chosen = format === undefined ? byEnding : formatNamed(format);
  if (chosen) return { format: chosen, isFolder: (chosen === 'md' || chosen === 'txt') && byEnding === undefined };
  const cause =
    format === undefined ? `The name ${out} does not tell a format for pages` : `"${format}" is not a format for pages`;
  throw new InputError(`${cause}; give --format with one of jsonl, md, txt, csv.`);
}

function factsOf({ url, date, author, data }: Page): [string, string][] {
  return [...Object.entries({ url, date, author }), ...Object.entries(data ?? {})].flatMap(([name, value]) =>
    value === null || value === ''
      ? []
      : [[name, (typeof value === 'string' ? value : JSON.stringify(value)).replace(/\s+/g, ' ')]],
  );
}

/** A site's text stays text: it can bring no link, picture, heading or HTML of its own. */
const literal = (line: string): string =>
  line
    .trimStart()
    .replace(/[\\`*_[\]<&~|]/g, '\\$&')
    .replace(/^[#>+=-]/, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');

function markdownOf(page: Page): string {
  const facts = factsOf(page).map(([name, value]) =>
    name === 'url' && /^https?:[^\s<>]+$/.test(value) ? `- url: <${value}>` : `- ${literal(name)}: ${literal(value)}`,
  );
  const blocks = [
    `# ${literal(page.title.replace(/\s+/g, ' '))}`,
    facts.join('\n'),
    ...page.text.split(/[\r\n]/).map(literal),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

/** One page, ending in a line break. */
export function pageText(page: Page, format: PageFormat): string {
  const { url, title, date, author, text, source, data } = page;
  if (format === 'jsonl')
    return `${JSON.stringify({ url, title, date, author, text, source, data: data ?? undefined })}\n`;
  if (format === 'md') return markdownOf(page);
  return `${[title, ...factsOf(page).map((fact) => fact.join(': ')), '', text].join('\n')}\n`;
}

const cellOf = (value: unknown): Cell =>
  Array.isArray(value)
    ? value.join('; ')
    : typeof value === 'object' && value
      ? JSON.stringify(value)
      : (value as Cell);

function fieldsOf({ title, url, date, author, text, source, data }: Page): Record<string, unknown> {
  return { title, url, author, source, ...data, date: date ?? data?.date ?? null, text };
}

/** The header of a table: every field that some page has. */
export async function columnsOf(pages: AsyncIterable<Page>): Promise<string[]> {
  const names = new Set(['title']);
  for await (const page of pages)
    for (const [name, value] of Object.entries(fieldsOf(page))) if (value !== null && value !== '') names.add(name);
  return [...names];
}

export function pageRow(page: Page, columns: string[]): string {
  const fields = new Map(Object.entries(fieldsOf(page)));
  return csvText([columns.map((name) => cellOf(fields.get(name)))], { continued: true });
}

/** Its id makes it unique and keeps it clear of the names that Windows reserves. */
export function pageFileName({ id, title }: Page, format: PageFormat): string {
  const words = [...title.replace(/[^\p{L}\p{N}]+/gu, '-')].slice(0, MAX_NAME_LENGTH).join('');
  return `${`${String(id).padStart(5, '0')}-${words}`.replace(/-+/g, '-').replace(/-$/, '')}.${format}`;
}
