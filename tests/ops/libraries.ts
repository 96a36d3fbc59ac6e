import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { copyLibrary } from '../../db/connection/copy-library.ts';
import { connect, openDatabase } from '../../db/connection/open.ts';
import { newLocation } from '../support/databases.ts';

const FOLDER = fileURLToPath(new URL('../fixtures', import.meta.url));

/** One library for each release, made by `scripts/make-fixture.mjs`. */
export const FIXTURES = readdirSync(FOLDER).filter((name) => /^library-.*\.sqlite$/.test(name));

/** A place for a library, which is cleared after the test. */
export function emptyPlace(dialect) {
  const { location, drop } = newLocation(dialect);
  onTestFinished(drop);
  return location;
}

export async function using(opening, work) {
  const db = await opening;
  return Promise.resolve(work(db)).finally(() => db.close());
}

/** Opens any database at all, and migrates nothing. */
export const openAsItIs = (location) => connect(location, { check: async () => {}, prepare: async () => {} });

/** The location of a library that holds what a fixture does. */
export async function filledLibrary(dialect, fixture = FIXTURES[0]) {
  const file = emptyPlace('sqlite');
  copyFileSync(join(FOLDER, fixture), file);
  if (dialect === 'sqlite') return file;
  const location = emptyPlace(dialect);
  await using(openDatabase(file), (db) => copyLibrary(db, location));
  return location;
}

/** Every row of every table, in a form that is the same for both databases. */
export function contentOf(location) {
  const isBytes = (value) => value instanceof ArrayBuffer || Buffer.isBuffer(value);
  const asText = (row) =>
    JSON.stringify(
      Object.entries(row).map(([name, value]) => [
        name,
        isBytes(value) ? Buffer.from(value).toString('base64') : value,
      ]),
    );
  return using(openAsItIs(location), async ({ sql, dialect }) => {
    const content = {};
    for (const table of await dialect.tables(sql)) {
      content[table] = (await sql.selectFrom(table).selectAll().execute()).map(asText).sort();
    }
    return content;
  });
}

/** The files in a library's folder. SQLite's `-shm` holds locks, and no data. */
export const filesBeside = (path) =>
  Object.fromEntries(
    readdirSync(dirname(path))
      .filter((name) => !name.endsWith('-shm'))
      .map((name) => [name, readFileSync(join(dirname(path), name)).toString('base64')]),
  );
