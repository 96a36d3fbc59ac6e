import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { backUp, copyLibrary } from '../../db/connection/copy-library.ts';
import { openDatabase } from '../../db/connection/open.ts';
import { storePages } from '../../db/pages/pages.ts';
import { storeObservations } from '../../db/papers/store.ts';
import { seen, WHOLE } from '../db/records.ts';
import { siku } from '../support/cli.ts';
import { DIALECTS } from '../support/databases.ts';
import { contentOf, emptyPlace, filesBeside, filledLibrary, openAsItIs, using } from './libraries.ts';

const copy = (from, to, options) => using(openDatabase(from), (db) => copyLibrary(db, to, options));
const addPaper = (db) => storeObservations(db, [seen('cnki', 'later', { ...WHOLE, title: '后来存入的一篇论文' })]);

describe.each(DIALECTS)('with %s', (dialect) => {
  test('a copy there and a backup back keep every row of every table', async () => {
    const [start, there, back] = [await filledLibrary('sqlite'), emptyPlace(dialect), emptyPlace('sqlite')];
    // Together they are more than one statement to a server may hold.
    const long = (key) => ({ source: 'a', key, title: "?\\'", text: '长'.repeat(1_500_000) });
    await using(openDatabase(start), (db) => storePages(db, ['1', '2', '3', '4'].map(long)));
    const copied = await siku(['db', 'copy', start, there, '--json']);
    expect(JSON.parse(copied.stdout)).toMatchObject({ from: start, papers: 107, leftBehind: [] });
    expect(await siku(['db', 'backup', back, '--db', there])).toMatchObject({ code: 0 });
    expect(Object.keys(filesBeside(back))).toEqual(['library.db']);
    const content = await contentOf(start);
    expect(await contentOf(there)).toEqual(content);
    expect(await contentOf(back)).toEqual(content);
  });

  test('a copy of an older library is migrated, and the older one is not', async () => {
    const [from, to] = [await filledLibrary('sqlite'), emptyPlace(dialect)];
    const before = await contentOf(from);
    await using(openAsItIs(from), (db) => copyLibrary(db, to));
    expect(await contentOf(from)).toEqual(before);
    await (await openDatabase(from)).close();
    expect(await contentOf(to)).toEqual(await contentOf(from));
  });

  test('a copy is of one moment, though another command writes between its tables', async () => {
    const [from, to] = [await filledLibrary(dialect), emptyPlace('sqlite')];
    await (await openDatabase(from)).close();
    const before = await contentOf(from);
    await using(openDatabase(from), (writer) => copy(from, to, { onProgress: () => addPaper(writer) }));
    expect(await contentOf(to)).toEqual(before);
    expect((await contentOf(from)).papers).toHaveLength(before.papers.length + 1);
  });

  test('a backup holds what an open command has stored, and nothing of a write under way', async () => {
    const [from, to] = [await filledLibrary(dialect), emptyPlace('sqlite')];
    await using(openDatabase(from), async (writer) => {
      await storePages(writer, [{ source: 'a', key: 'a', title: 'a', text: 'a' }]);
      const before = await contentOf(from);
      await writer.write(async (db) => {
        await addPaper(db);
        await using(openDatabase(from), (reader) => backUp(reader, to));
      });
      expect(await contentOf(to)).toEqual(before);
    });
  });

  test('a target may be an empty library, but not one with anything in it', async () => {
    const [from, to] = [await filledLibrary('sqlite'), emptyPlace(dialect)];
    await (await openDatabase(to)).close();
    await copy(from, to);
    await using(openDatabase(to), addPaper);
    const content = await contentOf(to);
    await expect(copy(from, to)).rejects.toThrow(/is not empty/);
    expect(await contentOf(to)).toEqual(content);
  });

  test('an interrupted copy is no library, until copying again makes it whole', async () => {
    const [from, to] = [await filledLibrary(dialect), emptyPlace(dialect)];
    const stop = new AbortController();
    const onProgress = ({ table }) => table === 'papers' && stop.abort(new Error('stopped'));
    await expect(copy(from, to, { signal: stop.signal, onProgress })).rejects.toThrow('stopped');
    await expect(openDatabase(to)).rejects.toThrow(/copy that has not finished/);
    await copy(from, to);
    expect(await contentOf(to)).toEqual(await contentOf(from));
  });

  test('a source that does not exist is refused, and neither library is made', async () => {
    const [from, to] = [emptyPlace(dialect), emptyPlace('sqlite')];
    const { code, stderr } = await siku(['db', 'copy', to, '--db', from]);
    expect([code, existsSync(from), existsSync(to)]).toEqual([2, false, false]);
    expect(stderr).toMatch(/There is no library at/);
  });
});

test('of two copies into one target, the earlier stops', async () => {
  const [from, to] = [await filledLibrary('sqlite'), emptyPlace('sqlite')];
  await expect(copy(from, to, { onProgress: () => copy(from, to) })).rejects.toThrow(/Another command/);
  expect(await contentOf(to)).toEqual(await contentOf(from));
});

test("a copy names the user's own tables that it left behind, and is partial", async () => {
  const from = await filledLibrary('sqlite');
  await using(openDatabase(from), (db) => sql`create table my_notes (note text)`.execute(db.sql));
  const { code, stderr } = await siku(['db', 'copy', from, 'copy.db']);
  expect([code, stderr]).toEqual([3, expect.stringContaining('my_notes')]);
});

test('a backup replaces a file only when forced, and never a library that is open', async () => {
  const [from, to] = [await filledLibrary('sqlite'), emptyPlace('sqlite')];
  const backup = (...args) => siku(['db', 'backup', ...args, '--db', from]);
  writeFileSync(to, 'precious');
  expect(await backup(to)).toMatchObject({ code: 2, stderr: expect.stringMatching(/already exists/) });
  expect(readFileSync(to, 'utf8')).toBe('precious');
  expect(await backup(from, '--force')).toMatchObject({ code: 2, stderr: expect.stringMatching(/library itself/) });
  expect((await backup(to, '--force')).code).toBe(0);
  const backedUp = filesBeside(to);
  expect((await siku(['db', 'copy', to, 'restored.db'])).code).toBe(0);
  expect(filesBeside(to)).toEqual(backedUp);
  expect(await contentOf(to)).toEqual(await contentOf(from));
  await using(openDatabase(to), async () => {
    expect(await backup(to, '--force')).toMatchObject({ code: 2, stderr: expect.stringMatching(/is in use/) });
  });
});
