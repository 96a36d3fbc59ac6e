import type { Database } from '../database.ts';

/** How often one field was found, of the rows or detail pages in which it was looked for. */
export interface Fill {
  filled: number;
  of: number;
  /** How many values were kept as text, since they were not plainly of the field's type, and the first of them. */
  untyped?: number;
  example?: string;
}

/** By source, and then by field. */
export type Fills = Record<string, Partial<Record<'list' | 'detail', Record<string, Fill>>>>;

export async function fillsOf(db: Database, runId: number): Promise<Fills> {
  const run = await db.sql.selectFrom('runs').select('fills').where('id', '=', runId).executeTakeFirst();
  return JSON.parse(run?.fills ?? '{}');
}

export function changeFills(database: Database, runId: number, change: (fills: Fills) => void): Promise<void> {
  return database.write(async (db) => {
    const fills = await fillsOf(db, runId);
    change(fills);
    await db.sql
      .updateTable('runs')
      .set({ fills: JSON.stringify(fills) })
      .where('id', '=', runId)
      .execute();
  });
}
