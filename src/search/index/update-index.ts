import type { Database } from '../../../db/database.ts';
import { listSegments, type SegmentSpan, storeSegment } from '../../../db/papers/search-segments.ts';
import { updateGlossary } from '../glossary/update-glossary.ts';
import { buildSegment } from './build-segment.ts';
import { type Collection, PAGES, PAPERS } from './collections.ts';

/** When the segments hold this many documents for each that is current, they are built afresh. */
const MOST_COPIES = 1.5;

/**
 * The revision from which to index `pending` changes. It goes back over the last segments while they are small beside
 * what follows them, so that they merge as the digits of a binary counter do and stay few.
 */
export function mergePoint(segments: SegmentSpan[], pending: number, largest: number): number {
  let [from, size] = [segments.at(-1)?.to ?? 0, pending];
  for (const segment of segments.toReversed()) {
    if (segment.size > 2 * size || segment.size + Math.min(size, largest / 2) > largest) break;
    from = Math.min(from, segment.from);
    size += segment.size;
  }
  return from;
}

/** Stores segments from one revision on, until they reach another. */
async function indexSpan(db: Database, collection: Collection, from: number, to: number): Promise<void> {
  for (let reached = from; reached < to; ) {
    const segment = await buildSegment(db, collection, reached);
    if (segment.to === reached) return;
    await storeSegment(db, collection.name, segment);
    reached = segment.to;
  }
}

export async function updateCollection(db: Database, collection: Collection, wholeSegmentsOnly = false): Promise<void> {
  const { name, segmentSize } = collection;
  const segments = await listSegments(db, name);
  const [indexed, newest] = [segments.at(-1)?.to ?? 0, await collection.revision(db)];
  const least = wholeSegmentsOnly ? segmentSize : 1;
  if (newest - indexed < least) return;
  const held = segments.reduce((sum, { size }) => sum + size, 0);
  const isStale = !wholeSegmentsOnly && held > segmentSize && held > MOST_COPIES * (await collection.count(db));
  const from = isStale ? 0 : mergePoint(segments, newest - indexed, segmentSize);
  await indexSpan(db, collection, from, newest - least + 1);
}

/**
 * Brings the stored index and glossary up to date. Call it outside `db.write` when an import or a crawl ends; a search is right
 * without it, but must first index in memory what is missing. Between the batches of a long job, pass
 * `wholeSegmentsOnly`: that does only work which the end would do anyway.
 */
export async function updateIndex(db: Database, { wholeSegmentsOnly = false } = {}): Promise<void> {
  for (const collection of [PAPERS, PAGES]) await updateCollection(db, collection, wholeSegmentsOnly);
  await updateGlossary(db, wholeSegmentsOnly ? PAPERS.segmentSize : 1);
}

/** Indexes everything afresh. The old segments serve searches until the new ones cover them. */
export async function rebuildIndex(db: Database): Promise<void> {
  for (const collection of [PAPERS, PAGES]) await indexSpan(db, collection, 0, await collection.revision(db));
}
