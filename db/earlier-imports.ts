import { squash } from '../src/paper/fold.ts';
import type { Place } from '../src/paper/kept-observation.ts';
import { observationKey } from '../src/paper/observation-key.ts';
import type { Observation } from '../src/paper/record.ts';
import type { Database } from './database.ts';
import { observationsBy } from './papers/read.ts';

/** The observation that each entry of a file became when the same bytes were imported before, by the entry's index. */
export async function earlierEntries(db: Database, cursor: string): Promise<Map<number | null, number>> {
  const rows = await db.sql
    .selectFrom('listings')
    .innerJoin('hits', 'hits.listing_id', 'listings.id')
    .innerJoin('observations', 'observations.id', 'hits.observation_id')
    .select(['observations.id', 'observations.places', 'listings.file'])
    .where('listings.cursor', '=', cursor)
    .execute();
  return new Map(
    rows.flatMap(({ id, places, file }) => {
      // A second place may be in another file of that name.
      const [place, second] = (JSON.parse(places) as Place[]).filter((one) => one.file === file);
      return place && !second ? [[place.index, id] as const] : [];
    }),
  );
}

/**
 * A newer reader, or other `--column` options, may read an entry differently and so give it another key.
 * Such an entry is given the key and date of its earlier reading, which it then corrects.
 */
export async function asEarlierRead(
  db: Database,
  observations: Observation[],
  earlier: Map<number | null, number>,
): Promise<(Observation & { key?: string; addedAt?: string })[]> {
  if (earlier.size === 0) return observations;
  const idOf = ({ index }: Observation): number => earlier.get(index ?? null) ?? 0;
  const held = new Set((await observationsBy(db, 'key', observations.map(observationKey))).map(({ key }) => key));
  const unheld = new Set(observations.filter((observation) => !held.has(observationKey(observation))));
  const readings = new Map((await observationsBy(db, 'id', [...unheld].map(idOf))).map((kept) => [kept.id, kept]));
  return observations.map((observation) => {
    const kept = unheld.has(observation) ? readings.get(idOf(observation)) : undefined;
    const isSameEntry =
      kept &&
      [observation.source, 'file'].includes(kept.source) &&
      squash(kept.record.title) === squash(observation.record.title);
    return isSameEntry ? { ...observation, key: kept.key, addedAt: kept.addedAt } : observation;
  });
}
