import { createWriteStream, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { lastStep, markPaper, marksOfPapers, undoStep } from '../../db/labels/marks.ts';
import { countPapers, getPaper } from '../../db/papers/read.ts';
import { correctPaper, mergePapers, splitPaper } from '../../db/papers/review.ts';
import { storeObservations } from '../../db/papers/store.ts';
import { exportPapers, papersToExport } from '../../src/formats/export/export-papers.ts';
import { importFiles } from '../../src/formats/import/import-files.ts';
import { screeningProgress } from '../../src/screening/decisions.ts';
import { DIALECTS, withNewLibrary } from '../support/databases.ts';
import { scratchFolder } from '../support/scratch.ts';

const REVIEW = { kind: 'screening', project: 'review' };
const TITLES = ['Soil moisture on the plateau', 'Bronze mirrors of the Han', 'Graph colouring by annealing'];

async function exported(db) {
  const path = join(scratchFolder(), 'old.jsonl');
  await exportPapers(papersToExport(db, {}, 'jsonl'), 'jsonl', createWriteStream(path));
  return path;
}

/** The same file as Siku 0.1.0 wrote it. */
function undated(path) {
  const lines = readFileSync(path, 'utf8').trim().split('\n');
  const withoutTimes = (key, value) =>
    ['madeAt', 'updatedAt', 'correctedAt', 'marks'].includes(key) ? undefined : value;
  writeFileSync(`${path}.jsonl`, lines.map((line) => JSON.stringify(JSON.parse(line), withoutTimes)).join('\n'));
  return `${path}.jsonl`;
}

const values = async (db, scope) =>
  Object.fromEntries([...(await marksOfPapers(db, scope))].map(([id, marks]) => [id, marks.map(({ value }) => value)]));

describe.each(DIALECTS)('on %s', (dialect) => {
  const filled = (work) =>
    withNewLibrary(dialect, async (db) => {
      const seen = (title, at) => ({ source: 'cnki', id: `R${at}`, depth: 'list', record: { title, year: 2000 } });
      await storeObservations(db, TITLES.map(seen));
      await work(db);
    });

  test('an old export undoes no later correction, and restores none that was taken back', () =>
    filled(async (db) => {
      for (const id of [1, 2]) await correctPaper(db, id, { year: 2012 });
      const old = await exported(db);
      await correctPaper(db, 1, { year: 2021 });
      await correctPaper(db, 2, { year: undefined });
      await importFiles(db, [old, undated(old)]);
      expect([(await getPaper(db, 1)).year, (await getPaper(db, 2)).year]).toEqual([2021, 2000]);
    }));

  test('an old export undoes nothing that a site has said since', () =>
    filled(async (db) => {
      const cited = (citedBy) =>
        storeObservations(db, [{ source: 'cnki', id: 'R0', depth: 'list', record: { title: TITLES[0], citedBy } }]);
      await cited(5);
      const older = await exported(db);
      await cited(9);
      const newer = await exported(db);
      await importFiles(db, [older, undated(older)]);
      expect((await getPaper(db, 1)).citedBy).toBe(9);
      await withNewLibrary(dialect, async (other) => {
        await importFiles(other, [older, newer, older]);
        expect((await getPaper(other, 1)).citedBy).toBe(9);
      });
    }));

  test('an old export undoes no later merge or split', () =>
    filled(async (db) => {
      await mergePapers(db, [1, 2, 3]);
      const merged = await exported(db);
      await splitPaper(db, 1);
      await importFiles(db, [merged, undated(merged)]);
      expect(await countPapers(db)).toBe(3);
      const split = await exported(db);
      await mergePapers(db, [1, 2, 3]);
      await importFiles(db, [split, undated(split)]);
      expect(await countPapers(db)).toBe(1);
    }));

  test('an old export undoes no later screening decision, and restores none that was undone', () =>
    filled(async (db) => {
      for (const id of [1, 2, 3]) await markPaper(db, REVIEW, id, { value: 'included' });
      const old = await exported(db);
      await undoStep(db, REVIEW, (await lastStep(db, REVIEW)).step);
      await markPaper(db, REVIEW, 1, { value: 'excluded' });
      await markPaper(db, REVIEW, 2, { value: null });
      await importFiles(db, [old]);
      expect(await values(db, REVIEW)).toEqual({ 1: ['excluded'] });
    }));

  test('another library ends with the later of everything, in whichever order it reads two exports', () =>
    filled(async (db) => {
      await mergePapers(db, [2, 3]);
      await correctPaper(db, 1, { year: 2012 });
      await markPaper(db, REVIEW, 1, { value: 'included' });
      const older = await exported(db);
      await splitPaper(db, 2);
      await correctPaper(db, 1, { year: 2021 });
      await markPaper(db, REVIEW, 1, { value: 'excluded', reason: 'no trial' });
      await markPaper(db, { kind: 'class' }, 2, { value: '考古' });
      const newer = await exported(db);
      for (const files of [
        [older, newer],
        [newer, older],
      ]) {
        await withNewLibrary(dialect, async (other) => {
          expect((await importFiles(other, files)).screeningNote).toMatch(/"review", so this import is filed/);
          expect((await screeningProgress(other, 'review')).ids.excluded).toEqual([1]);
          expect(await values(other, REVIEW)).toEqual({ 1: ['excluded'] });
          expect(await values(other, { kind: 'class' })).toEqual({ 2: ['考古'] });
          expect(readFileSync(await exported(other), 'utf8')).toBe(readFileSync(newer, 'utf8'));
        });
      }
    }));
});
