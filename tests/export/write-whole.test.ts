import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exportCiteSpace } from '../../src/formats/export/citespace.ts';
import { exportPapers } from '../../src/formats/export/export-papers.ts';
import { writeWhole } from '../../src/formats/write-whole.ts';
import { scratchFolder } from '../support/scratch.ts';
import { ARTICLE, inBatches } from './papers.ts';

const many = (count) => Array.from({ length: count }, () => ARTICLE);
const contentsOf = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
const exportTo = (path, papers, options = {}) =>
  writeWhole(options, async (drafts) => exportPapers(papers, 'ris', await drafts.open(path)));

async function* interrupted(midway) {
  yield many(600);
  midway();
  yield many(1);
}
const failing = () =>
  interrupted(() => {
    throw new Error('the database went away');
  });

test('a failed export leaves the file that it was to replace, and nothing else', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'a.ris'), 'old');
  await expect(exportTo(join(folder, 'a.ris'), failing(), { force: true })).rejects.toThrow('went away');
  await expect(exportCiteSpace(failing(), folder, {})).rejects.toThrow('went away');
  expect(contentsOf(folder)).toEqual({ 'a.ris': 'old' });
});

test('a stopped export leaves nothing', async () => {
  const [folder, stop] = [scratchFolder(), new AbortController()];
  const papers = interrupted(() => stop.abort(new Error('stopped')));
  await expect(exportTo(join(folder, 'a.ris'), papers, { signal: stop.signal })).rejects.toThrow('stopped');
  expect(contentsOf(folder)).toEqual({});
});

test('a file that appears while the export runs is not overwritten', async () => {
  const folder = scratchFolder();
  const path = join(folder, 'a.ris');
  await expect(
    exportTo(
      path,
      interrupted(() => writeFileSync(path, 'theirs')),
    ),
  ).rejects.toThrow('already exists');
  expect(contentsOf(folder)).toEqual({ 'a.ris': 'theirs' });
});

test("CiteSpace's files hold 500 each, and none is left from a longer export", async () => {
  const folder = join(scratchFolder(), 'input');
  const records = () => Object.entries(contentsOf(folder)).map(([name, text]) => [name, text.match(/^RT /gm)?.length]);
  expect(await exportCiteSpace(inBatches(many(1001), 333), folder, {})).toBe(1001);
  expect(records()).toEqual([
    ['download_1.txt', 500],
    ['download_2.txt', 500],
    ['download_3.txt', 1],
  ]);
  writeFileSync(join(folder, 'notes.txt'), 'mine');
  await expect(exportCiteSpace(inBatches(many(2)), folder, {})).rejects.toThrow('--force');
  await exportCiteSpace(inBatches(many(2)), folder, { force: true });
  expect(records()).toEqual([
    ['download_1.txt', 2],
    ['notes.txt', undefined],
  ]);
});
