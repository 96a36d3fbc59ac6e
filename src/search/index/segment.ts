import type { Database } from '../../../db/database.ts';
import { readBlocks, type SegmentSpan, type StoredSegment } from '../../../db/papers/search-segments.ts';
import { type BuiltSegment, COLUMNS, type Column } from './build-segment.ts';
import { FIELDS } from './document.ts';

/** Another command has merged away a segment that this search was reading. The search starts again. */
export class SegmentReplacedError extends Error {}

type Source = StoredSegment | BuiltSegment;

/** The part of a segment that stays in memory. Postings are read for each search. */
export interface Segment extends SegmentSpan {
  source: Source;
  ids: Uint32Array;
  removed: Uint32Array;
  /** Where each field of each document starts, and at last where the row ends. */
  starts: Uint32Array;
  /** YYYYMMDD, or 0. */
  dates: Uint32Array;
  /** One more than the count, or 0. */
  citations: Uint32Array;
  fences: Float64Array;
  /** For each field, its length summed over the documents. */
  lengths: number[];
}

async function read(db: Database, wishes: { source: Source; blocks: number[] }[]): Promise<Uint8Array[][]> {
  const stored = await readBlocks(
    db,
    wishes.map(({ source, blocks }) =>
      'id' in source ? { segmentId: source.id, blocks } : { segmentId: 0, blocks: [] },
    ),
  );
  if (!stored) throw new SegmentReplacedError();
  return wishes.map(({ source, blocks }, at) =>
    'id' in source ? (stored[at] as Uint8Array[]) : blocks.map((block) => source.blocks[block] as Uint8Array),
  );
}

export function readPostings(db: Database, wishes: { segment: Segment; blocks: number[] }[]): Promise<Uint8Array[][]> {
  return read(
    db,
    wishes.map(({ segment, blocks }) => ({ source: segment.source, blocks: blocks.map((at) => at + COLUMNS.length) })),
  );
}

export async function readColumns<Name extends Column>(
  db: Database,
  source: Source,
  names: Name[],
): Promise<Record<Name, ArrayBuffer>> {
  const [blocks] = await read(db, [{ source, blocks: names.map((name) => COLUMNS.indexOf(name)) }]);
  return Object.fromEntries(names.map((name, at) => [name, blocks?.[at]?.buffer])) as Record<Name, ArrayBuffer>;
}

export const lengthOf = (starts: Uint32Array, cell: number): number =>
  (starts[cell + 1] as number) - (starts[cell] as number);

export async function loadSegment(db: Database, source: Source): Promise<Segment> {
  const columns = await readColumns(db, source, ['ids', 'removed', 'starts', 'dates', 'citations', 'fences']);
  const starts = new Uint32Array(columns.starts);
  const lengths = FIELDS.map((_, field) => {
    let sum = 0;
    for (let cell = field; cell + 1 < starts.length; cell += FIELDS.length) sum += lengthOf(starts, cell);
    return sum;
  });
  return {
    from: source.from,
    to: source.to,
    size: source.size,
    source,
    ids: new Uint32Array(columns.ids),
    removed: new Uint32Array(columns.removed),
    starts,
    dates: new Uint32Array(columns.dates),
    citations: new Uint32Array(columns.citations),
    fences: new Float64Array(columns.fences),
    lengths,
  };
}
