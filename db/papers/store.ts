import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../src/paper/group-by.ts';
import { type KeptObservation, type Seen, see } from '../../src/paper/kept-observation.ts';
import { type Claimant, isStranger } from '../../src/paper/match/compare.ts';
import { contentKey, exactKey, observationKey } from '../../src/paper/observation-key.ts';
import type { Observation } from '../../src/paper/record.ts';
import { insertAll, selectIn } from '../batches.ts';
import type { Database } from '../database.ts';
import { Matching } from './matching.ts';
import { lastObservationId, observationsBy, toRow } from './read.ts';
import { savePapers } from './save.ts';

const KEYS_A_BATCH = 10_000;

export interface PaperState {
  paperId: number;
  needsDetail: boolean;
}

export interface Stored extends PaperState {
  observationId: number;
  key: string;
  /** The library did not hold this observation. */
  isNew: boolean;
  /** It is the first observation of a paper that the library did not hold. */
  addedPaper: boolean;
}

/**
 * An entry that finds a stranger under its key moves on to a key made from its content, and from there to an exact one.
 * What the new keys hold is added to `found`.
 */
async function rekeyStrangers(
  db: Database,
  keyed: { observation: Observation; key: string }[],
  found: KeptObservation[],
): Promise<void> {
  const owners = new Map(found.map((kept): [string, Seen & Claimant] => [kept.key, kept]));
  let moving = keyed;
  for (const nextKey of [contentKey, exactKey]) {
    moving = moving.filter(({ observation, key }) => {
      const owner = owners.get(key);
      if (owner && isStranger(observation, owner)) return true;
      // The next entry is judged against all that the key has taken in.
      owners.set(key, { ...owner, ...see(owner && { ...owner, places: [] }, [observation]) });
      return false;
    });
    for (const entry of moving) entry.key = nextKey(entry.observation);
    const unread = new Set(moving.map(({ key }) => key).filter((key) => !owners.has(key)));
    for (const kept of await observationsBy(db, 'key', unread)) {
      found.push(kept);
      owners.set(kept.key, kept);
    }
  }
}

/**
 * Stores observations, matches them and updates their papers, in one write. The result is in the order of the input.
 * Where `mayExist` says no, the look-up is skipped; if it is wrong, the unique key fails the write.
 * @example const [{ paperId }] = await storeObservations(db, [{ source: 'cnki', id, depth: 'list', record }]);
 */
export function storeObservations(
  database: Database,
  observations: (Observation & { key?: string; addedAt?: string })[],
  { mayExist = () => true }: { mayExist?: (key: string) => boolean } = {},
): Promise<Stored[]> {
  const keyed = observations.map((observation) => ({
    observation,
    key: observation.key ?? observationKey(observation),
  }));
  return database.write(async (db) => {
    const found = await observationsBy(
      db,
      'key',
      keyed.map(({ key }) => key).filter((key) => mayExist(key)),
    );
    await rekeyStrangers(db, keyed, found);
    const current = new Map(found.map((kept) => [kept.key, kept]));
    const lastId = await lastObservationId(db);
    const now = new Date().toISOString();
    let nextId = lastId;
    const founders = new Set<unknown>();
    for (const [key, entries] of groupBy(keyed, ({ key }) => key)) {
      const before = current.get(key);
      const sightings = entries.map(({ observation }) => observation);
      const kept = before ?? {
        id: ++nextId,
        key,
        paperId: nextId,
        addedAt: sightings[0]?.addedAt ?? now,
        updatedAt: now,
      };
      current.set(key, { ...kept, ...see(before, sightings) });
      if (!before) founders.add(entries[0]);
    }
    const taken = keyed.map((entry) => ({
      observationId: current.get(entry.key)?.id as number,
      key: entry.key,
      isNew: founders.has(entry),
    }));

    const earlier = found.filter((kept) => !isDeepStrictEqual(kept, current.get(kept.key)));
    const updated = earlier.map(({ key }) => ({ ...(current.get(key) as KeptObservation), updatedAt: now }));
    for (const { id, key, ...row } of updated.map(toRow)) {
      await db.sql.updateTable('observations').set(row).where('id', '=', id).execute();
    }
    const added = [...current.values()].filter(({ id }) => id > lastId);
    const changed = [...updated, ...added];
    const matching = new Matching(db, changed);
    const groups = await matching.regroup(
      await matching.relink(
        changed.map(({ id }) => id),
        earlier,
      ),
    );
    for (const group of groups) for (const kept of group) if (kept.id > lastId) kept.paperId = group[0]?.id ?? kept.id;
    await insertAll(db, 'observations', added.map(toRow));
    await savePapers(db, groups);

    const papers = await papersOfObservations(
      db,
      taken.map(({ observationId }) => observationId),
    );
    return taken.map((one) => {
      const paper = papers.get(one.observationId) as PaperState;
      return { ...one, ...paper, addedPaper: one.isNew && paper.paperId === one.observationId };
    });
  });
}

export async function papersOfObservations(db: Database, observationIds: number[]): Promise<Map<number, PaperState>> {
  const rows = await selectIn(observationIds, (some) =>
    db.sql
      .selectFrom('observations')
      .innerJoin('papers', 'papers.id', 'observations.paper_id')
      .select(['observations.id', 'paper_id', 'needs_detail'])
      .where('observations.id', 'in', some),
  );
  return new Map(rows.map((row) => [row.id, { paperId: row.paper_id, needsDetail: row.needs_detail === 1 }]));
}

/** The keys stored after an observation, oldest first: what a Bloom filter needs to catch up. */
export async function* observationKeys(
  db: Database,
  afterObservationId = 0,
): AsyncGenerator<{ id: number; key: string }[]> {
  for (let after: number | undefined = afterObservationId; after !== undefined; ) {
    const rows: { id: number; key: string }[] = await db.sql
      .selectFrom('observations')
      .select(['id', 'key'])
      .where('id', '>', after)
      .orderBy('id')
      .limit(KEYS_A_BATCH)
      .execute();
    if (rows.length > 0) yield rows;
    after = rows.at(-1)?.id;
  }
}

/** Ids count from 1 and none is ever deleted, so the last is the count. */
export const countObservations = lastObservationId;
