import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { countPapers } from '../../db/papers/read.ts';
import { storeObservations } from '../../db/papers/store.ts';
import { addHits, createListing } from '../../db/runs/listings.ts';
import { createRun, listRuns } from '../../db/runs/runs.ts';
import { runReport } from '../../src/crawl/run-report.ts';
import { importFiles } from '../../src/formats/import/import-files.ts';
import { shortfallsOf } from '../../src/formats/report/shortfalls.ts';
import { word } from '../../src/words/message.ts';
import { DIALECTS, withNewLibrary } from '../support/databases.ts';
import { scratchFolder } from '../support/scratch.ts';

const paper = (at) => ({ source: 'cnki', id: `R${at}`, title: `Paper number ${at}` });

function fileOf(from, to) {
  const path = join(scratchFolder(), `${from}.jsonl`);
  writeFileSync(path, Array.from({ length: to - from }, (_, at) => JSON.stringify(paper(from + at))).join('\n'));
  return path;
}

describe.each(DIALECTS)('on %s', (dialect) => {
  test('two imports at once add each paper once between them', () =>
    withNewLibrary(dialect, async (db) => {
      const [one, other] = await Promise.all([importFiles(db, [fileOf(0, 300)]), importFiles(db, [fileOf(20, 320)])]);
      expect([one.added + other.added, await countPapers(db)]).toEqual([320, 320]);
    }));

  test('a run that goes on after another took its papers has not added them', () =>
    withNewLibrary(dialect, async (db) => {
      const runId = await createRun(db, { kind: 'crawl', options: { observationsBefore: 0 } });
      const listingId = await createListing(db, runId, { source: 'cnki' });
      async function take(at) {
        const { title, ...origin } = paper(at);
        const [{ observationId }] = await storeObservations(db, [{ ...origin, depth: 'list', record: { title } }]);
        await addHits(db, listingId, at, [observationId]);
      }
      await take(0);
      expect((await importFiles(db, [fileOf(0, 3)])).added).toBe(2);
      for (const at of [1, 2, 3]) await take(at);
      expect(await runReport(db, runId)).toMatchObject({ papers: 4, added: 2 });
    }));

  test('a stopped import is warned of until every file of it has been read to the end', () =>
    withNewLibrary(dialect, async (db) => {
      const files = [fileOf(0, 260), fileOf(300, 302)];
      const warnings = async () => (await shortfallsOf(db, await listRuns(db))).map((said) => word(said));
      const stop = new AbortController();
      await importFiles(db, files, { signal: stop.signal, onProgress: () => stop.abort() });
      await importFiles(db, files.slice(0, 1));
      expect(await warnings()).toEqual(['Run 1 is partial.']);
      await importFiles(db, files);
      expect(await warnings()).toEqual([]);
      expect(await shortfallsOf(db, await listRuns(db, { ids: [1] }))).toHaveLength(1);
    }));
});
