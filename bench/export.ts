import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chunks } from '../db/chunks.ts';
import { openDatabase } from '../db/connection/open.ts';
import { storeObservations } from '../db/papers/store.ts';
import { addHits, createListing } from '../db/runs/listings.ts';
import { createRun, finishRun } from '../db/runs/runs.ts';
import { syntheticObservations } from './support/synthetic-papers.ts';

const SIZES = [5_000, 50_000];
const FORMATS = ['jsonl', 'csv', 'xlsx', 'csl-json', 'ris', 'bibtex', 'gbt7714-2025'];
const ROOT = fileURLToPath(new URL('..', import.meta.url));
const MAIN = join(ROOT, 'dist/src/cli/main.js');
const TELL_PEAK = "data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))";
const CITATION_JS = `
  const [input, format, out] = process.argv.slice(1), fs = require('node:fs');
  require('@citation-js/plugin-' + format);
  const items = JSON.parse(fs.readFileSync(input, 'utf8'));
  fs.writeFileSync(out, require('@citation-js/core').plugins.output.format(format, items));`;

async function makeLibrary(path: string, papers: number): Promise<void> {
  const db = await openDatabase(path);
  const runId = await createRun(db, { kind: 'import', options: {} });
  const listingId = await createListing(db, runId, { source: 'file', state: 'complete' });
  const ids: number[] = [];
  for (const batch of chunks([...syntheticObservations(papers, { overlap: 0 })], 1000)) {
    ids.push(...(await storeObservations(db, batch)).map(({ observationId }) => observationId));
  }
  await addHits(db, listingId, 0, ids);
  await finishRun(db, runId, 'done');
  await db.close();
}

/** The seconds and peak megabytes of a Node process that writes `out`. */
function measure(args: string[], out: string): string {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ['--import', TELL_PEAK, ...args, out], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  if (status !== 0 || statSync(out).size === 0) throw new Error(stderr);
  const peakKilobytes = Number(/peak (\d+)/.exec(stderr)?.[1]);
  return `${((performance.now() - start) / 1000).toFixed(1)} s, ${Math.round(peakKilobytes / 1024)} MB`;
}

const folder = mkdtempSync(join(tmpdir(), 'siku-bench-'));
const file = (size: number, ending: string): string => join(folder, `${size}.${ending}`);
const row = (name: string, cell: (size: number) => string): void =>
  console.log(`| ${name} | ${SIZES.map(cell).join(' | ')} |`);
try {
  for (const size of SIZES) await makeLibrary(file(size, 'db'), size);
  console.log('Export of generated papers: time and peak memory. Target: time about linear, memory about level.\n');
  row('', (size) => `${size.toLocaleString('en')} papers`);
  row('---', () => '---');
  for (const format of FORMATS) {
    row(format, (size) =>
      measure([MAIN, 'export', '--db', file(size, 'db'), '--format', format, '--out'], file(size, format)),
    );
  }
  for (const format of ['ris', 'bibtex']) {
    row(`baseline: Citation.js, ${format}`, (size) =>
      measure(['--eval', CITATION_JS, file(size, 'csl-json'), format], file(size, 'peer')),
    );
  }
  row('`siku report`', (size) => measure([MAIN, 'report', '--db', file(size, 'db'), '--out'], file(size, 'md')));
} finally {
  rmSync(folder, { recursive: true, force: true });
}
