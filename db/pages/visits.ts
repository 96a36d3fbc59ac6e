import { createHash } from 'node:crypto';
import { expressionBuilder } from 'kysely';
import { selectIn } from '../batches.ts';
import { chunks } from '../chunks.ts';
import type { Database } from '../database.ts';
import type { Schema } from '../schema/index.ts';
import type { Outcome } from '../schema/pages.ts';

export type Sketch = [number, number];

/** What became of one address in a site run. */
export interface Visit {
  key: string;
  url: string;
  outcome: Outcome;
  pageId?: number;
  sketch?: Sketch;
}

const hashOf = (key: string): string => createHash('sha1').update(key).digest('hex');

function rowOf(run_id: number, { key, url, outcome, pageId, sketch }: Visit) {
  const page = { page_id: pageId ?? null, sketch_a: sketch?.[0] ?? null, sketch_b: sketch?.[1] ?? null };
  return { run_id, key_hash: hashOf(key), url, outcome, ...page };
}

/** Notes addresses that the run has no word of yet. */
export function addVisits(database: Database, runId: number, visits: Visit[]): Promise<void> {
  return database.write(async (db) => {
    for (const rows of chunks(visits.map((visit) => rowOf(runId, visit))))
      await db.dialect.skipDuplicates(db.sql.insertInto('visits').values(rows), 'run_id').execute();
  });
}

/** Notes a visit in place of any earlier word of its address, unless that gave a page. False in that case. */
export function saveVisit(database: Database, runId: number, visit: Visit): Promise<boolean> {
  return database.write(async (db) => {
    const row = rowOf(runId, visit);
    const here = expressionBuilder<Schema, 'visits'>().and({ run_id: runId, key_hash: row.key_hash });
    const known = await db.sql.selectFrom('visits').select('page_id').where(here).executeTakeFirst();
    if (known?.page_id) return false;
    if (known) await db.sql.updateTable('visits').set(row).where(here).execute();
    else await db.sql.insertInto('visits').values(row).execute();
    return true;
  });
}

/** Whether the run has stored a page with this sketch from another address. */
export async function hasCopy(db: Database, runId: number, key: string, [a, b]: Sketch): Promise<boolean> {
  const copies = db.sql
    .selectFrom('visits')
    .select('page_id')
    .where((is) => is.and({ run_id: runId, sketch_a: a, sketch_b: b }))
    .where('key_hash', '!=', hashOf(key));
  return (await copies.limit(1).executeTakeFirst()) !== undefined;
}

export async function countVisits(
  db: Database,
  runId: number,
): Promise<{ outcome: Outcome; count: number; example: string }[]> {
  const rows = await db.sql
    .selectFrom('visits')
    .select(({ fn }) => ['outcome', fn.countAll<number>().as('count'), fn.min('url').as('example')])
    .where('run_id', '=', runId)
    .groupBy('outcome')
    .execute();
  return rows.map((row) => ({ ...row, count: Number(row.count) }));
}

/** The pages and free-form records that these runs stored. */
export async function pageIdsOfRuns(db: Database, runIds: number[]): Promise<Set<number>> {
  const rows = await selectIn(runIds, (some) =>
    db.sql.selectFrom('visits').select('page_id').where('run_id', 'in', some),
  );
  const records = await selectIn(runIds, (some) =>
    db.sql
      .selectFrom('record_hits')
      .innerJoin('listings', 'listings.id', 'listing_id')
      .select('page_id')
      .where('run_id', 'in', some),
  );
  return new Set([...rows, ...records].flatMap(({ page_id }) => page_id ?? []));
}
