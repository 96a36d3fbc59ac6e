// Records each stand-in site anew into recordings/. Run it after "npm run build".
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { openDatabase } from '../dist/db/connection/open.js';
import { crawl } from '../dist/src/crawl/crawl.js';
import { startStandIns } from '../dist/src/demo/stand-ins.js';
import { withRecording } from '../dist/src/recording/with-recording.js';

// Few enough for one short result page, which keeps each recording small.
const searches = [{ kind: 'keywords', keywords: ['知识图谱'], field: 'subject' }];
const scratch = await mkdtemp(join(tmpdir(), 'siku-record-'));
const db = await openDatabase(join(scratch, 'library.db'));
const standIns = await startStandIns();
try {
  for (const [name, url] of Object.entries(standIns.urls)) {
    const record = fileURLToPath(new URL(`../recordings/${name}`, import.meta.url));
    const request = { searches, sources: [name], limit: 3, intervalSeconds: 0, baseUrls: { [name]: url } };
    const options = { leaveNoTrace: true };
    await rm(record, { recursive: true, force: true });
    const report = await withRecording({ record, kind: 'crawl', request, options }, (recorded) =>
      crawl(db, request, recorded),
    );
    console.log(`${name}: ${report.state}, ${report.papers} papers`);
  }
} finally {
  await standIns.close();
  await db.close();
  await rm(scratch, { recursive: true, force: true });
}
