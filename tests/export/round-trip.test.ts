import { createWriteStream, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { getPapers, paperIds } from '../../db/papers/read.ts';
import { correctPaper, mergePapers, rematch, splitPaper } from '../../db/papers/review.ts';
import { storeObservations } from '../../db/papers/store.ts';
import { exportPapers, papersToExport } from '../../src/formats/export/export-papers.ts';
import { importFiles } from '../../src/formats/import/import-files.ts';
import { readRecords } from '../../src/formats/import/open-export.ts';
import { addRun } from '../report/runs.ts';
import { DIALECTS, withNewLibrary } from '../support/databases.ts';
import { scratchFolder } from '../support/scratch.ts';
import { ARTICLE, exportedBytes, THESIS } from './papers.ts';

const papersOf = async (db) => (await getPapers(db, await paperIds(db))).map(({ id, ...paper }) => paper);

test.each(DIALECTS)('JSON Lines carries every field, source, merge, split and correction out of %s', (dialect) =>
  withNewLibrary(dialect, async (db) => {
    await addRun(db, {}, [
      { source: 'cnki', papers: [0, 1, 2, 3] },
      { source: 'wanfang', papers: [0, 1] },
    ]);
    const { id, addedAt, sources, abstractEn, ...fields } = ARTICLE;
    const record = {
      ...fields,
      abstract: '第一段\n第二段\u2028<b>',
      authorAffiliations: [[0], [0, 1], []],
      funds: ['虚构基金(1)'],
      retracted: true,
      otherDois: ['10.5555/other'],
      classCodes: ['TP391'],
    };
    await storeObservations(db, [
      { source: 'cqvip', depth: 'import', file: 'old.txt', index: 7, url: sources[0].url, record },
    ]);
    await splitPaper(db, 2);
    await mergePapers(db, [3, 4]);
    await correctPaper(db, 1, { year: 1999 });
    const file = join(scratchFolder(), 'library.jsonl');
    expect(await exportPapers(papersToExport(db, {}, 'jsonl'), 'jsonl', createWriteStream(file))).toBe(5);

    await withNewLibrary('sqlite', async (copy) => {
      await importFiles(copy, [file], {});
      await rematch(copy);
      const originals = await papersOf(db);
      const copies = await papersOf(copy);
      expect(copies).toHaveLength(originals.length);
      expect(copies).toEqual(expect.arrayContaining(originals));
    });
  }),
);

test.each(['csv', 'xlsx', 'ris', 'bibtex', 'csl-json', 'endnote', 'noteexpress', 'refworks'])(
  "Siku's import reads its %s",
  async (format) => {
    const file = join(scratchFolder(), 'export');
    writeFileSync(file, await exportedBytes([ARTICLE, THESIS], format));
    const pick = (paper, fields) =>
      Object.fromEntries(
        ['type', 'title', 'authors', 'venue', 'year', ...fields].map((field) => [field, paper[field]]),
      );
    expect((await readRecords(file)).records.map(({ record }) => record)).toMatchObject([
      pick(ARTICLE, ['abstract', 'keywords', 'volume', 'issue', 'pages', 'doi']),
      pick(THESIS, []),
    ]);
  },
);
