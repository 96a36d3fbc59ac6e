import { createHash } from 'node:crypto';
import type { Selectable } from 'kysely';
import { selectIn } from '../batches.ts';
import type { Database } from '../database.ts';
import type { PageTables } from '../schema/pages.ts';

const STREAMED_PAGES = 100;

type PageRow = Selectable<PageTables['pages']>;

/** A web page, or a recipe's free-form record. Its `source` is the site's host, or the recipe's name. */
export interface Page extends Omit<PageRow, 'key_hash' | 'revision' | 'data' | 'markup' | 'added_at'> {
  /** A free-form record's fields. Their values are searched as the text is. */
  data: Record<string, unknown> | null;
  addedAt: string;
}

/** It is known by its `key` within its source, or else by its URL. */
export type NewPage = Pick<Page, 'source' | 'title' | 'text'> &
  Partial<Pick<Page, 'url' | 'date' | 'author' | 'data'> & Pick<PageRow, 'markup'>> &
  ({ url: string; key?: string } | { key: string });

function pageOf({ key_hash, revision, added_at, data, markup, ...row }: PageRow): Page {
  return { ...row, data: data === null ? null : JSON.parse(data), addedAt: added_at };
}

function columnsOf({ source, title, text, url = null, date = null, author = null, markup = null, data }: NewPage) {
  return { source, title, text, url, date, author, markup, data: data ? JSON.stringify(data) : null };
}

export async function pagesRevision(db: Database): Promise<number> {
  const row = await db.sql.selectFrom('pages').select('revision').orderBy('revision', 'desc').limit(1).execute();
  return row[0]?.revision ?? 0;
}

export async function countPages(db: Database): Promise<number> {
  const { count } = await db.sql.selectFrom('pages').select(db.sql.fn.countAll().as('count')).executeTakeFirstOrThrow();
  return Number(count);
}

function keyHashOf({ source, key, url }: Partial<NewPage>): string {
  return createHash('sha1')
    .update(JSON.stringify(key === undefined ? [url] : [source, key]))
    .digest('hex');
}

/** The id of the stored page that this one would replace. */
export async function pageIdOf(db: Database, page: NewPage): Promise<number | undefined> {
  const known = db.sql.selectFrom('pages').select('id').where('key_hash', '=', keyHashOf(page));
  return (await known.executeTakeFirst())?.id;
}

/** A web page's stored text, and hashes of the requests that had failed when it was read. */
export interface StoredReading {
  title: string;
  text: string;
  lacks: number[];
}

export async function storedReadingOf(db: Database, url: string): Promise<StoredReading | undefined> {
  const row = await db.sql
    .selectFrom('pages')
    .leftJoin('page_lacks', 'page_lacks.page_id', 'pages.id')
    .select(['title', 'text', 'requests'])
    .where('key_hash', '=', keyHashOf({ url }))
    .executeTakeFirst();
  return row && { title: row.title, text: row.text, lacks: JSON.parse(row.requests ?? '[]') };
}

export function saveLacks(database: Database, page_id: number, lacks: number[]): Promise<void> {
  return database.write(async (db) => {
    await db.sql.deleteFrom('page_lacks').where('page_id', '=', page_id).execute();
    if (lacks.length > 0)
      await db.sql
        .insertInto('page_lacks')
        .values({ page_id, requests: JSON.stringify(lacks) })
        .execute();
  });
}

/** Adds each page, or replaces the one with its key. Gives an id for each, in order, and how many were new. */
export function storePages(database: Database, pages: NewPage[]): Promise<{ ids: number[]; added: number }> {
  return database.write(async (db) => {
    let revision = await pagesRevision(db);
    const stored = { ids: [] as number[], added: 0 };
    for (const page of pages) {
      const key_hash = keyHashOf(page);
      const columns = columnsOf(page);
      const known = await db.sql.selectFrom('pages').selectAll().where('key_hash', '=', key_hash).executeTakeFirst();
      if (!known) {
        const row = { ...columns, key_hash, revision: ++revision, added_at: new Date().toISOString() };
        const { insertId } = await db.sql.insertInto('pages').values(row).executeTakeFirstOrThrow();
        stored.ids.push(Number(insertId));
        stored.added++;
        continue;
      }
      stored.ids.push(known.id);
      if (Object.entries(columns).every(([name, value]) => known[name as keyof typeof columns] === value)) continue;
      const change = { ...columns, revision: ++revision };
      await db.sql.updateTable('pages').set(change).where('id', '=', known.id).execute();
    }
    return stored;
  });
}

/** In the order of `ids`, leaving out those that no page has. */
export async function getPages(db: Database, ids: number[]): Promise<Page[]> {
  const rows = await selectIn(ids, (some) => db.sql.selectFrom('pages').selectAll().where('id', 'in', some));
  const pages = new Map(rows.map((row) => [row.id, pageOf(row)]));
  return ids.flatMap((id) => pages.get(id) ?? []);
}

export async function storedMarkupOf(db: Database, id: number): Promise<string | null> {
  const row = await db.sql.selectFrom('pages').select('markup').where('id', '=', id).executeTakeFirst();
  return row?.markup ?? null;
}

/** Every page, or every page of one source, oldest first. */
export async function* streamPages(db: Database, { source }: { source?: string } = {}): AsyncGenerator<Page> {
  const all = db.sql.selectFrom('pages').selectAll().orderBy('id').limit(STREAMED_PAGES);
  const wanted = source === undefined ? all : all.where('source', '=', source);
  for (let after: number | undefined = 0; after !== undefined; ) {
    const rows: PageRow[] = await wanted.where('id', '>', after).execute();
    yield* rows.map(pageOf);
    after = rows.at(-1)?.id;
  }
}

/** Up to `limit` pages that changed after a revision, and the revision to ask from next. */
export async function pageChangesSince(
  db: Database,
  revision: number,
  limit: number,
): Promise<{ revision: number; changed: Page[] }> {
  const changed = db.sql.selectFrom('pages').selectAll().where('revision', '>', revision);
  const rows = await changed.orderBy('revision').limit(limit).execute();
  return { revision: rows.at(-1)?.revision ?? revision, changed: rows.map(pageOf) };
}
