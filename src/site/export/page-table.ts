import type { Database } from '../../../db/database.ts';
import { type Page, streamPages } from '../../../db/pages/pages.ts';
import { textOfItem } from '../../crawl/store-items.ts';
import { type Cell, csvText } from '../../formats/export/csv-text.ts';
import { xlsxChunks } from '../../formats/export/xlsx.ts';

const WIDTH_CHARACTERS = { least: 8, most: 50 };

/** A record with no `text` field is stored with all its values as its text, for searching. That is not its own. */
export function ownTextOf({ text, data }: Page): string {
  const { id: _id, ...fields } = data ?? {};
  return data && text === textOfItem({ record: { title: '' }, data: fields }) ? '' : text;
}

/** The fields that have a value. */
function fieldsOf(page: Page): Record<string, unknown> {
  const { title, url, date, author, data } = page;
  const fields = { id: null, title, url, ...data, date: date ?? data?.date, author: data?.author ?? author };
  return Object.fromEntries(
    Object.entries({ ...fields, text: ownTextOf(page) }).filter(([, value]) => (value ?? '') !== ''),
  );
}

/**
 * The free-form records that recipes have collected, oldest first, each with the fields that have a value.
 * @example for await (const { id, price } of streamRecords(db, { source: 'shop' })) console.log(id, price);
 */
export async function* streamRecords(
  db: Database,
  options: { source?: string } = {},
): AsyncGenerator<Record<string, unknown>> {
  for await (const page of streamPages(db, options)) if (page.data) yield fieldsOf(page);
}

function cellOf(value: unknown): Cell {
  if (Array.isArray(value)) return value.length === 1 ? cellOf(value[0]) : value.map(cellOf).join('; ');
  return value === undefined || typeof value === 'string' || typeof value === 'number' ? value : JSON.stringify(value);
}

/** Every field that some page has, with the length of its longest value. `source` is there only to tell several apart. */
async function survey(pages: AsyncIterable<Page>): Promise<{ lengths: Map<string, number>; count: number }> {
  const lengths = new Map<string, number>();
  const sources = new Set<string>();
  let count = 0;
  for await (const page of pages) {
    count++;
    sources.add(page.source);
    for (const [name, value] of Object.entries({ ...(sources.size > 1 && { source: page.source }), ...fieldsOf(page) }))
      lengths.set(name, Math.max(lengths.get(name) ?? name.length, `${cellOf(value)}`.length));
  }
  return { lengths, count };
}

/** A row for each page and a column for each field. It reads the pages twice, and returns their number. */
export async function* tableChunks(
  pages: () => AsyncIterable<Page>,
  format: 'csv' | 'xlsx',
): AsyncGenerator<string | Uint8Array, number> {
  const { lengths, count } = await survey(pages());
  const rank = (name: string): number => Number(name === 'text') - Number(name === 'id');
  const names = (count > 0 ? [...lengths.keys()] : ['title']).sort((a, b) => rank(a) - rank(b));
  async function* batches(): AsyncGenerator<Cell[][]> {
    for await (const page of pages()) {
      const fields = new Map(Object.entries({ source: page.source, ...fieldsOf(page) }));
      yield [names.map((name) => cellOf(fields.get(name)))];
    }
  }
  if (format === 'csv') {
    yield csvText([names]);
    for await (const rows of batches()) yield csvText(rows, { continued: true });
  } else {
    const { least, most } = WIDTH_CHARACTERS;
    const columns = names.map((header) => ({
      header,
      widthCharacters: Math.min(most, Math.max(least, (lengths.get(header) ?? 0) + 2)),
    }));
    yield* xlsxChunks({ name: 'Records', columns, batches: batches() });
  }
  return count;
}
