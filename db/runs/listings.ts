import type { Selectable } from 'kysely';
import { insertAll, selectIn } from '../batches.ts';
import { chunks } from '../chunks.ts';
import type { Database } from '../database.ts';
import type { RunTables } from '../schema/runs.ts';
import { noteFirstHits } from './hits.ts';

/** One search at one source, or one imported file. */
export interface Listing extends Omit<Selectable<RunTables['listings']>, 'run_id' | 'searched_at'> {
  runId: number;
  searchedAt: string | null;
  /** How many records it took. */
  listed: number;
}

export type ListingChange = Partial<Omit<Listing, 'id' | 'runId' | 'listed'>>;

export async function createListing(
  database: Database,
  runId: number,
  { searchedAt, ...listing }: ListingChange & { source: string },
): Promise<number> {
  const row = {
    filtered: 0,
    unreadable: 0,
    state: 'pending' as const,
    ...listing,
    searched_at: searchedAt,
    run_id: runId,
  };
  const { insertId } = await database.write((db) =>
    db.sql.insertInto('listings').values(row).executeTakeFirstOrThrow(),
  );
  return Number(insertId);
}

export async function updateListing(
  database: Database,
  id: number,
  { searchedAt, ...change }: ListingChange,
): Promise<void> {
  const columns = { ...change, searched_at: searchedAt };
  await database.write((db) => db.sql.updateTable('listings').set(columns).where('id', '=', id).execute());
}

export async function listingsOf(db: Database, runIds: number[]): Promise<Listing[]> {
  const listings: Listing[] = [];
  for (const ids of chunks(runIds)) {
    const rows = await db.sql
      .selectFrom('listings')
      .selectAll()
      .select(({ selectFrom, fn }) =>
        selectFrom('hits')
          .select(fn.countAll<number>().as('count'))
          .whereRef('listing_id', '=', 'listings.id')
          .as('listed'),
      )
      .select(({ selectFrom, fn }) =>
        selectFrom('record_hits')
          .select(fn.countAll<number>().as('count'))
          .whereRef('listing_id', '=', 'listings.id')
          .as('records'),
      )
      .where('run_id', 'in', ids)
      .orderBy('id')
      .execute();
    for (const { run_id, searched_at, listed, records, ...row } of rows) {
      listings.push({ ...row, runId: run_id, searchedAt: searched_at, listed: Number(listed) + Number(records) });
    }
  }
  return listings;
}

/** Notes which observations a listing took, and at which positions. */
export function addHitsAt(
  database: Database,
  listingId: number,
  hits: { position: number; observationId: number }[],
): Promise<void> {
  const rows = hits.map(({ position, observationId }) => ({
    listing_id: listingId,
    position,
    observation_id: observationId,
  }));
  return database.write(async (db) => {
    await insertAll(db, 'hits', rows);
    await noteFirstHits(
      db,
      listingId,
      hits.map(({ observationId }) => observationId),
    );
  });
}

/** The same, at consecutive positions. */
export function addHits(
  db: Database,
  listingId: number,
  firstPosition: number,
  observationIds: number[],
): Promise<void> {
  return addHitsAt(
    db,
    listingId,
    observationIds.map((observationId, at) => ({ position: firstPosition + at, observationId })),
  );
}

/** Takes rows out of a listing. Call it inside a write. */
export async function dropHits(db: Database, listingId: number, positions: number[]): Promise<void> {
  const ofListing = db.sql.deleteFrom('hits').where('listing_id', '=', listingId);
  await selectIn(positions, (some) => ofListing.where('position', 'in', some));
}
