import { existsSync } from 'node:fs';
import { Hono } from 'hono';
import { describe, expect, test } from 'vitest';
import { openDatabase } from '../../db/connection/open.ts';
import { countPapers, paperIds } from '../../db/papers/read.ts';
import { mergePapers } from '../../db/papers/review.ts';
import { storeObservations } from '../../db/papers/store.ts';
import { papersToExport } from '../../src/formats/export/export-papers.ts';
import { matchingIds } from '../../src/search/search.ts';
import { papersDownload } from '../../src/web/api/export.ts';
import { DIALECTS } from '../support/databases.ts';
import { emptyPlace, using } from './libraries.ts';

const COUNT = 510;
const filled = (kind, work) =>
  using(openDatabase(kind === 'memory' ? ':memory:' : emptyPlace(kind)), async (db) => {
    const record = (at) => ({ title: `Paper number ${at}` });
    const numbers = Array.from({ length: COUNT }, (_, at) => at + 1);
    await storeObservations(
      db,
      numbers.map((at) => ({ source: 'cnki', id: `R${at}`, depth: 'list', record: record(at) })),
    );
    await work(db);
  });

describe.each([...DIALECTS, 'memory'])('on %s', (kind) => {
  test('a merge during an export neither waits for it nor takes a record out of it', () =>
    filled(kind, async (db) => {
      const records = [];
      for await (const papers of papersToExport(db, {}, 'jsonl')) {
        if (records.length === 0) await mergePapers(db, [1, COUNT]);
        records.push(...papers.flatMap(({ sources }) => sources.map(({ id }) => id)));
      }
      expect([records.length, new Set(records).size, await countPapers(db)]).toEqual([COUNT, COUNT, COUNT - 1]);
      await db.atOneMoment(async (moment) => {
        await mergePapers(db, [2, 3]);
        expect(await matchingIds(moment, 'number')).toHaveLength(COUNT - 1);
      });
      expect(existsSync(':memory:')).toBe(false);
    }));
});

test('a download holds the papers as they were when they were picked', () =>
  filled('sqlite', async (db) => {
    async function pick(moment) {
      const ids = await paperIds(moment);
      await mergePapers(db, [1, COUNT]);
      return ids;
    }
    const reply = await new Hono().get('/', (c) => papersDownload(c, db, pick, 'jsonl')).request('/');
    expect((await reply.text()).trim().split('\n')).toHaveLength(COUNT);
  }));
