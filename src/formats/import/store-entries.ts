import type { Database } from '../../../db/database.ts';
import { asEarlierRead } from '../../../db/earlier-imports.ts';
import { restoreHistories } from '../../../db/papers/histories.ts';
import { type Stored, storeObservations } from '../../../db/papers/store.ts';
import { stableId } from '../../paper/observation-key.ts';
import type { Observation } from '../../paper/record.ts';
import type { ReadEntry } from './entry.ts';

export type PlacedEntry = ReadEntry & { file: string; index: number };

function observationsIn({ observation, alsoAt = [], file, index }: PlacedEntry): Observation[] {
  const origins = [observation, ...alsoAt];
  const sameAs =
    alsoAt.length > 0
      ? origins.flatMap(({ source, id }) => (id && stableId({ source, id }) ? { source, id } : []))
      : [];
  const record = sameAs.length > 1 ? { ...observation.record, sameAs } : observation.record;
  return origins.map(({ source, id, url }) => ({ source, id, url, record, file, index, depth: 'import' }));
}

/** Stores entries inside a write. Gives, for each, the observation that stands for it. */
export async function storeEntries(
  db: Database,
  entries: PlacedEntry[],
  earlier: Map<number | null, number>,
): Promise<Stored[]> {
  const groups = entries.map((entry) => (entry.history ? [] : observationsIn(entry)));
  const observations = await asEarlierRead(db, groups.flat(), earlier);
  const histories = entries.flatMap(({ history }) => history ?? []);
  const stored = observations.length > 0 ? await storeObservations(db, observations) : [];
  const restored = histories.length > 0 ? await restoreHistories(db, histories) : [];
  let [nextStored, nextRestored] = [0, 0];
  return groups.map(({ length }) => {
    nextStored += length;
    return (length > 0 ? stored[nextStored - length] : restored[nextRestored++]?.[0]) as Stored;
  });
}
