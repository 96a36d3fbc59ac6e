import { extname } from 'node:path';
import type { Page } from '../../../db/pages/pages.ts';
import { InputError } from '../../errors.ts';
import { ownTextOf } from './page-table.ts';
import { literal, toMarkdown } from './to-markdown.ts';

export type PageFormat = 'jsonl' | 'csv' | 'xlsx' | 'md' | 'txt';

const NAMES: Record<string, PageFormat> = {
  jsonl: 'jsonl',
  ndjson: 'jsonl',
  csv: 'csv',
  xlsx: 'xlsx',
  excel: 'xlsx',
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
  throw new InputError(`${cause}; give --format with one of jsonl, md, txt, csv, xlsx.`);
}

function factsOf({ url, date, author, data }: Page): [string, string][] {
  return [...Object.entries({ url, date, author }), ...Object.entries(data ?? {})].flatMap(([name, value]) =>
    value === null || value === ''
      ? []
      : [[name, (typeof value === 'string' ? value : JSON.stringify(value)).replace(/\s+/g, ' ')]],
  );
}

function markdownOf(page: Page, markup: string | null): string {
  const facts = factsOf(page).map(([name, value]) =>
    name === 'url' && /^https?:[^\s<>]+$/.test(value) ? `- url: <${value}>` : `- ${literal(name)}: ${literal(value)}`,
  );
  const lines = ownTextOf(page).split(/[\r\n]/);
  const blocks = [
    `# ${literal(page.title.replace(/\s+/g, ' '))}`,
    facts.join('\n'),
    ...(markup === null ? lines.map((line) => literal(line.trimStart())) : [toMarkdown(markup)]),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

/** One page, ending in a line break. */
export function pageText(page: Page, format: PageFormat, markup: string | null = null): string {
  const { url, title, date, author, text, source, data } = page;
  if (format === 'jsonl')
    return `${JSON.stringify({ url, title, date, author, text, source, data: data ?? undefined })}\n`;
  if (format === 'md') return markdownOf(page, markup);
  return `${[title, ...factsOf(page).map((fact) => fact.join(': ')), '', ownTextOf(page)].join('\n')}\n`;
}

/** Its id makes it unique and keeps it clear of the names that Windows reserves. */
export function pageFileName({ id, title }: Page, format: PageFormat): string {
  const words = [...title.replace(/[^\p{L}\p{N}]+/gu, '-')].slice(0, MAX_NAME_LENGTH).join('');
  return `${`${String(id).padStart(5, '0')}-${words}`.replace(/-+/g, '-').replace(/-$/, '')}.${format}`;
}
