import { setImmediate as breathe } from 'node:timers/promises';
import type { Database } from '../../../db/database.ts';
import type { SegmentSpan } from '../../../db/papers/search-segments.ts';
import type { Collection } from './collections.ts';
import { documentOf, FIELDS, isFacetCode, type Searchable, yearOf } from './document.ts';
import { KeyTable } from './key-table.ts';
import { encodePostings, type Postings } from './postings.ts';
import { CHARACTER_CODES, END } from './tokenize.ts';

/** Changes read and indexed before other work of the process gets a turn. */
const CHANGES_A_TURN = 100;

/**
 * The codes of all a segment's documents stand in one row, field after field, and a position is a place in that row.
 * A word is posted under its code. A character is posted under itself and the next, so any run of them can be found.
 * Its first blocks are these columns, and the postings follow.
 */
export const COLUMNS = ['ids', 'removed', 'starts', 'dates', 'citations', 'fences', 'facetEnds', 'facetCodes'] as const;
export type Column = (typeof COLUMNS)[number];

export interface BuiltSegment extends SegmentSpan {
  blocks: Uint8Array[];
}

export const pairKey = (code: number, next: number): number =>
  code * CHARACTER_CODES + (next < CHARACTER_CODES ? next : END);

/** The date of an online-first paper that has none: the newest of all, and in no year. */
const NOT_YET_DATED = 2 ** 31;

export const isUndated = (date: number | undefined): boolean => !date || date === NOT_YET_DATED;

/** As the number YYYYMMDD, with zeros for what is not known. */
function dateOf(record: Searchable): number {
  const year = Math.max(0, Math.min(9999, yearOf(record) ?? 0));
  if (year === 0 && record.onlineFirst) return NOT_YET_DATED;
  const [, dateYear, month = 0, day = 0] = /^(\d{4})(?:-(\d\d))?(?:-(\d\d))?/.exec(record.date ?? '') ?? [];
  return year * 10_000 + (Number(dateYear) === year ? Number(month) * 100 + Number(day) : 0);
}

/** A counting sort of the positions by their keys. */
function invert(table: KeyTable, row: Int32Array): Postings {
  const keys = table.keys.slice().sort();
  const cursors = new Uint32Array(keys.length);
  for (let at = 0; at < row.length; at++) (cursors[row[at] as number] as number)++;
  const ends = new Uint32Array(keys.length);
  for (let rank = 0, end = 0; rank < keys.length; rank++) {
    const number = table.numberOf(keys[rank] as number);
    const count = cursors[number] as number;
    cursors[number] = end;
    end += count;
    ends[rank] = end;
  }
  const positions = new Uint32Array(row.length);
  for (let at = 0; at < row.length; at++) positions[(cursors[row[at] as number] as number)++] = at;
  return encodePostings(keys, ends, positions);
}

class SegmentBuilder {
  readonly columns = Object.fromEntries(COLUMNS.map((name) => [name, [] as number[]])) as Record<Column, number[]>;
  readonly #table = new KeyTable();
  /** For each position, the number of its key. */
  #row = new Int32Array(1 << 12);
  #length = 0;

  add(record: Searchable & { id: number }): void {
    const { ids, starts, dates, citations, facetCodes, facetEnds } = this.columns;
    const document = documentOf(record);
    for (const field of FIELDS) {
      starts.push(this.#length);
      this.#append(document[field]);
    }
    for (const code of document.whole) if (isFacetCode(code)) facetCodes.push(code);
    facetEnds.push(facetCodes.length);
    ids.push(record.id);
    dates.push(dateOf(record));
    citations.push(Math.min(2 ** 31, (record.citedBy ?? -1) + 1));
  }

  #append(codes: number[]): void {
    if (this.#length + codes.length > this.#row.length) {
      const longer = new Int32Array((this.#length + codes.length) * 2);
      longer.set(this.#row);
      this.#row = longer;
    }
    for (let at = 0; at < codes.length; at++) {
      const code = codes[at] as number;
      const key = code >= CHARACTER_CODES ? code : pairKey(code, code === END ? END : (codes[at + 1] as number));
      this.#row[this.#length++] = this.#table.numberOf(key);
    }
  }

  blocks(): Uint8Array[] {
    this.columns.starts.push(this.#length);
    const { blocks, fences } = invert(this.#table, this.#row.subarray(0, this.#length));
    const column = (name: Column): Uint32Array | Float64Array => {
      if (name === 'fences') return fences;
      return name === 'facetCodes' ? Float64Array.from(this.columns[name]) : Uint32Array.from(this.columns[name]);
    };
    return [...COLUMNS.map((name) => new Uint8Array(column(name).buffer)), ...blocks];
  }
}

/** Indexes what changed after revision `from`, as far as one segment goes. It takes no lock. */
export async function buildSegment(db: Database, collection: Collection, from: number): Promise<BuiltSegment> {
  const builder = new SegmentBuilder();
  const { ids, removed } = builder.columns;
  const seen = new Set<number>();
  let to = from;
  while (seen.size < collection.segmentSize) {
    const changes = await collection.changesSince(db, to, CHANGES_A_TURN);
    // Between turns a paper may change again. That goes into the next segment, which overrides this one.
    const changedIds = [...changes.changed.map(({ id }) => id), ...changes.removed];
    if (changedIds.some((id) => seen.has(id))) break;
    for (const id of changedIds) seen.add(id);
    for (const record of changes.changed) builder.add(record);
    removed.push(...changes.removed);
    to = changes.revision;
    if (changedIds.length < CHANGES_A_TURN) break;
    await breathe();
  }
  return { from, to, size: ids.length, blocks: builder.blocks() };
}
