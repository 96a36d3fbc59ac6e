import { selectIn } from '../batches.ts';
import { chunks } from '../chunks.ts';
import type { Database } from '../database.ts';

const BLOCKS_A_SEGMENT = 2 ** 20;
/** MySQL takes blobs in hexadecimal, in a packet of 16 MB by default. */
const BLOCKS_A_STATEMENT = 64;

/** What changed after revision `from`, up to `to`. */
export interface SegmentSpan {
  from: number;
  to: number;
  size: number;
}

export type StoredSegment = SegmentSpan & { id: number };

/** Oldest first. */
export function listSegments(db: Database, collection: string): Promise<StoredSegment[]> {
  return db.sql
    .selectFrom('search_segments')
    .select(['id', 'from_revision as from', 'to_revision as to', 'size'])
    .where('collection', '=', collection)
    .orderBy('to_revision')
    .orderBy('id')
    .execute();
}

/** Those whose whole span is covered by segments that were stored later. */
function superseded(segments: StoredSegment[]): StoredSegment[] {
  const byStart = segments.toSorted((a, b) => a.from - b.from);
  return segments.filter((old) => {
    let reached = old.from;
    for (const { id, from, to } of byStart) if (id > old.id && from <= reached) reached = Math.max(reached, to);
    return reached >= old.to;
  });
}

/** Stores a segment and drops those that it makes needless. Spans may overlap, so two commands may index at once. */
export function storeSegment(
  database: Database,
  collection: string,
  { from, to, size, blocks }: SegmentSpan & { blocks: Uint8Array[] },
): Promise<void> {
  return database.write(async (db) => {
    const { insertId } = await db.sql
      .insertInto('search_segments')
      .values({ collection, from_revision: from, to_revision: to, size })
      .executeTakeFirstOrThrow();
    const rows = blocks.map((block, at) => ({
      id: Number(insertId) * BLOCKS_A_SEGMENT + at,
      data: Buffer.from(block.buffer, block.byteOffset, block.byteLength),
    }));
    for (const some of chunks(rows, BLOCKS_A_STATEMENT))
      await db.sql.insertInto('search_blocks').values(some).execute();
    for (const { id } of superseded(await listSegments(db, collection))) {
      await db.sql.deleteFrom('search_segments').where('id', '=', id).execute();
      await db.sql
        .deleteFrom('search_blocks')
        .where('id', '>=', id * BLOCKS_A_SEGMENT)
        .where('id', '<', (id + 1) * BLOCKS_A_SEGMENT)
        .execute();
    }
  });
}

/** For each wish, its blocks. `undefined` if a segment has been replaced since it was listed. */
export async function readBlocks(
  db: Database,
  wishes: { segmentId: number; blocks: number[] }[],
): Promise<Uint8Array[][] | undefined> {
  const ids = wishes.map(({ segmentId, blocks }) => blocks.map((block) => segmentId * BLOCKS_A_SEGMENT + block));
  const rows = await selectIn(ids.flat(), (some) =>
    db.sql.selectFrom('search_blocks').selectAll().where('id', 'in', some),
  );
  if (rows.length < ids.flat().length) return undefined;
  // libsql gives an ArrayBuffer, and mysql2 a slice of its packet, which this copies to where any typed array aligns.
  const found = new Map(rows.map(({ id, data }) => [id, new Uint8Array(data)]));
  return ids.map((some) => some.map((id) => found.get(id) as Uint8Array));
}
