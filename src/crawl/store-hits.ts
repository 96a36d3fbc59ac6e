import type { Database } from '../../db/database.ts';
import { getPages, type NewPage, type Page, pageIdOf, storePages } from '../../db/pages/pages.ts';
import { type PaperState, papersOfObservations } from '../../db/papers/store.ts';
import { addRecordHits, pagesListedIn } from '../../db/runs/crawled.ts';
import { addHitsAt, type Listing } from '../../db/runs/listings.ts';
import type { Hit } from '../../scrapers/contract.ts';
import type { Lane } from '../access/lane.ts';
import type { BlankFields, Depth, KeyedHit } from './blank-fields.ts';
import { blanksOf } from './blank-fields.ts';
import type { SeenFilter } from './seen-filter.ts';

/** What the detail queue knows a hit by. A free-form record has its page's id, negated, for both ids. */
export interface StoredHit extends PaperState {
  observationId: number;
  /** An observation's, which is not its row's where a different work holds that. */
  key?: string;
}

type Alongside = (db: Database, stored: StoredHit[]) => Promise<void>;

/** Where a source's hits go. `alongside` writes in the same transaction. */
export interface HitStore {
  /** `isNew`: the listing has not taken this row before. */
  rows(
    listing: Listing,
    rows: (KeyedHit & { position: number; isNew: boolean })[],
    alongside: Alongside,
  ): Promise<StoredHit[]>;
  detail(source: string, detail: KeyedHit, alongside: Alongside): Promise<StoredHit[]>;
}

export const isPaper = ({ paperId }: Pick<PaperState, 'paperId'>): boolean => paperId > 0;

/** How some stored hits stand now. Only its own detail page can make a free-form record whole. */
export async function statesOf(db: Database, observationIds: number[]): Promise<Map<number, PaperState>> {
  const states = await papersOfObservations(
    db,
    observationIds.filter((id) => id > 0),
  );
  for (const id of observationIds) if (id < 0) states.set(id, { paperId: id, needsDetail: true });
  return states;
}

function paperStore(database: Database, seen: SeenFilter, blanks: BlankFields): HitStore {
  const observed = (source: string, depth: 'list' | 'detail', { key, hit: { id, url, record } }: KeyedHit) => ({
    key,
    source,
    id,
    url,
    record,
    depth,
  });
  return {
    rows: (listing, rows, alongside) =>
      seen.store(
        database,
        rows.map((row) => observed(listing.source, 'list', row)),
        async (db, stored) => {
          blanks.note('list', rows);
          const taken = rows.flatMap(({ position, isNew }, at) =>
            isNew ? { ...(stored[at] as StoredHit), position } : [],
          );
          await addHitsAt(db, listing.id, taken);
          await alongside(db, stored);
        },
      ),
    detail(source, detail, alongside) {
      blanks.note('detail', [detail]);
      return seen.store(database, [observed(source, 'detail', detail)], alongside);
    },
  };
}

/** A record's `text` field, or else all that it says. */
export function textOfRecord({ data = {} }: Hit): string {
  const lines = [data.text ?? Object.values(data)].flat(2).filter((value) => value !== undefined && value !== null);
  return lines.map((value) => (typeof value === 'object' ? JSON.stringify(value) : String(value))).join('\n');
}

function pageOf(source: string, { key, hit }: KeyedHit): NewPage {
  const { text: _text, ...data } = hit.data ?? {};
  const { title, date, authors } = hit.record;
  const author = [data.author ?? authors ?? []].flat().join('; ') || undefined;
  return {
    source,
    key,
    url: hit.url,
    title,
    date,
    author,
    text: textOfRecord(hit),
    data: hit.showsId ? { id: hit.id, ...data } : data,
  };
}

/** A hit with a stored page's values for some of its fields. Undefined where the page has none of them. */
function withStored(hit: Hit, { url, text, date, data }: Page, names: string[]): Hit | undefined {
  // A record without a body has all its values as its text.
  const { id: _id, ...fields } = data ?? {};
  const hasBody = text !== textOfRecord({ ...hit, data: fields });
  const stored = Object.entries({ ...fields, ...(hasBody && { text }) });
  const keepsUrl = url !== null && names.includes('url');
  if (!keepsUrl && !stored.some(([name]) => names.includes(name))) return undefined;
  const inOrder = stored.filter(([name]) => names.includes(name) || hit.data?.[name] !== undefined);
  return {
    ...hit,
    url: keepsUrl ? url : hit.url,
    record: { ...hit.record, ...(date !== null && names.includes('date') && { date }) },
    data: { ...Object.fromEntries(inOrder), ...hit.data },
  };
}

const storedRecord = (pageId: number, needsDetail: boolean): StoredHit => ({
  observationId: -pageId,
  paperId: -pageId,
  needsDetail,
});

/** Free-form records are kept as pages. Every run reads a record's detail page afresh, once. */
function recordStore(database: Database, blanks: BlankFields): HitStore {
  /** A field that no hit has had so far keeps its stored value. */
  async function save(db: Database, source: string, depth: Depth, read: KeyedHit): Promise<number> {
    const page = pageOf(source, read);
    const knownId = blanks.at(depth).length > 0 ? await pageIdOf(db, page) : undefined;
    const [known] = knownId === undefined ? [] : await getPages(db, [knownId]);
    const hit = known && withStored(read.hit, known, blanks.at(depth));
    if (hit) blanks.hold(depth, read);
    return (await storePages(db, [hit ? pageOf(source, { ...read, hit }) : page])).ids[0] as number;
  }
  async function noteBlanks(db: Database, source: string, depth: Depth, hits: KeyedHit[]): Promise<void> {
    for (const held of blanks.note(depth, hits)) await save(db, source, depth, held);
  }
  return {
    rows: (listing, rows, alongside) =>
      database.write(async (db) => {
        await noteBlanks(db, listing.source, 'list', rows);
        const taken = [];
        for (const row of rows) {
          const knownId = await pageIdOf(db, pageOf(listing.source, row));
          // A row that has lost its link has its details read where they were before.
          const [known] = row.hit.lacksLink && knownId ? await getPages(db, [knownId]) : [];
          if (known?.url) Object.assign(row.hit, { url: known.url, link: { url: known.url } });
          // A row must not replace what a detail page said: the run may stop before that is read again.
          const pageId = (row.hit.link && knownId) || (await save(db, listing.source, 'list', row));
          taken.push({ ...row, pageId, isAdded: knownId === undefined });
        }
        const listed = await pagesListedIn(
          db,
          listing.runId,
          taken.map(({ pageId }) => pageId),
        );
        await addRecordHits(
          db,
          listing.id,
          taken.filter(({ isNew }) => isNew),
        );
        const stored = taken.map(({ pageId }) => storedRecord(pageId, !listed.has(pageId)));
        await alongside(db, stored);
        return stored;
      }),
    detail: (source, detail, alongside) =>
      database.write(async (db) => {
        await noteBlanks(db, source, 'detail', [detail]);
        const stored = [storedRecord(await save(db, source, 'detail', detail), false)];
        await alongside(db, stored);
        return stored;
      }),
  };
}

export function hitStoreFor(lane: Lane, { db, seen }: { db: Database; seen: SeenFilter }): HitStore {
  const blanks = blanksOf(lane);
  return lane.source.yields === 'records' ? recordStore(db, blanks) : paperStore(db, seen, blanks);
}
