import { readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { openDatabase } from '../../db/connection/open.ts';
import { countPapers } from '../../db/papers/read.ts';
import { storeObservations } from '../../db/papers/store.ts';
import { newLocation, withNewLibrary } from '../support/databases.ts';
import { seen, WHOLE } from './records.ts';

test('closing lets go of the file, so that SQLite removes its log', async () => {
  const { location } = newLocation();
  const db = await openDatabase(location);
  await storeObservations(db, [seen('cnki', 'c', WHOLE)]);
  await db.close();
  expect(readdirSync(dirname(location))).toEqual(['library.db']);
});

test('a loop of queries lets timers run', () =>
  withNewLibrary('sqlite', async (db) => {
    let hasFired = false;
    setTimeout(() => {
      hasFired = true;
    });
    for (let query = 0; query < 100_000 && !hasFired; query++) await countPapers(db);
    expect(hasFired).toBe(true);
  }));
