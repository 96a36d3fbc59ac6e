import type { KeptObservation } from '../src/paper/kept-observation.ts';
import type { Database } from './database.ts';
import type { PaperTables } from './schema/papers.ts';
import { selectIn } from './select-in.ts';

type Row = PaperTables['observations'];

export function toRow(kept: KeptObservation): Row {
  return {
    id: kept.id,
    key: kept.key,
    source: kept.source,
    source_id: kept.sourceId,
    url: kept.url,
    places: JSON.stringify(kept.places),
    depth: kept.depth,
    printed_since: Number(kept.printedSince),
    paper_id: kept.paperId,
    added_at: kept.addedAt,
    updated_at: kept.updatedAt,
    record: JSON.stringify(kept.record),
  };
}

function fromRow(row: Row): KeptObservation {
  return {
    id: row.id,
    key: row.key,
    source: row.source,
    sourceId: row.source_id,
    url: row.url,
    places: JSON.parse(row.places),
    depth: row.depth,
    printedSince: row.printed_since === 1,
    paperId: row.paper_id,
    addedAt: row.added_at,
    updatedAt: row.updated_at,
    record: JSON.parse(row.record),
  };
}

/** Oldest first. */
export async function observationsBy<Column extends 'id' | 'key' | 'paper_id'>(
  db: Database,
  column: Column,
  values: Iterable<Row[Column]>,
): Promise<KeptObservation[]> {
  const rows = await selectIn(values, (some) =>
    db.sql
      .selectFrom('observations')
      .selectAll()
      .where(column as 'id', 'in', some as number[]),
  );
  return rows.map(fromRow).sort((a, b) => a.id - b.id);
}

/** The id of one that was discarded is never given again. */
export async function lastObservationId(db: Database): Promise<number> {
  const lastIn = (table: 'observations' | 'removed_papers') =>
    db.sql.selectFrom(table).select('id').orderBy('id', 'desc').limit(1).executeTakeFirst();
  return Math.max((await lastIn('observations'))?.id ?? 0, (await lastIn('removed_papers'))?.id ?? 0);
}
