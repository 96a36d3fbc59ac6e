// npm run bench -- matching [accuracy] [scale] [million]    With no argument, accuracy and scale. Build first.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { countPapers } from '../db/papers/read.ts';
import { doubtfulPairs } from '../db/papers/review.ts';
import { storeObservations } from '../db/papers/store.ts';
import { groupBy } from '../src/paper/group-by.ts';
import { MAIN } from '../tests/support/cli.ts';
import { DIALECTS, newLocation, withNewLibrary } from '../tests/support/databases.ts';
import { scratchFolder } from '../tests/support/scratch.ts';
import { hasShared, NO_SHARED, sharedPath } from '../tests/support/shared.ts';
import { hardNegatives, wronglyJoined } from './support/hard-negatives.ts';
import { type Labelled, paperIdsOf, readLabelledSet, score } from './support/labelled-sets.ts';
import { bare, lookAlikes, noAbstract, noDoi, noSourceOrType, thinRows } from './support/perturbations.ts';
import { type SyntheticOptions, syntheticObservations } from './support/synthetic-papers.ts';

const BASELINES: Record<string, (title: string) => string> = {
  'exact title': (title) => title,
  'normalised title': (title) =>
    title
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, ''),
};
/** Sensitivity and specificity, from bib-dedupe's output/current_results.md at 4dc3f02140da. */
const PUBLISHED = {
  respiratory: { ASySD: ['0.915', '1.000'], BibDedupe: ['0.936', '1.000'] },
  'cytology-screening': { ASySD: ['0.973', '0.999'], BibDedupe: ['0.992', '1.000'] },
};
/** Loaded into the command, which then reports on itself as it ends. */
const REPORT_USAGE = `process.on('exit', () => console.error('usage', JSON.stringify(process.resourceUsage())))`;

const row = (...cells: unknown[]): void =>
  console.log(`| ${cells.map((cell) => (typeof cell === 'number' ? cell.toLocaleString('en') : cell)).join(' | ')} |`);
function heading(title: string, ...columns: string[]): void {
  console.log(`\n### ${title}\n`);
  row(...columns);
  row(...columns.map(() => '---'));
}

function match(records: Labelled[]): Promise<{ found: number[]; doubts: number }> {
  return withNewLibrary('sqlite', async (db) => ({
    found: await paperIdsOf(db, records),
    doubts: (await doubtfulPairs(db, { limit: 0 })).total,
  }));
}

function pairCells(records: Labelled[], found: unknown[]): unknown[] {
  const { truePairs, foundPairs, wrongPairs } = score(records, found);
  return [`${foundPairs} of ${truePairs} (${((100 * foundPairs) / truePairs).toFixed(1)}%)`, wrongPairs];
}

const byTitle = (records: Labelled[], baseline: string): unknown[] =>
  records.map(({ record }) => BASELINES[baseline]?.(record.title));

async function chinese(): Promise<void> {
  const records = readLabelledSet(sharedPath('data/dedupe/chinese'));
  heading(
    'Chinese records (target: no wrong pair, 315 of the true pairs)',
    'matcher',
    'true pairs found',
    'wrong pairs',
    'left for review',
  );
  const { found, doubts } = await match(records);
  row('Siku', ...pairCells(records, found), doubts);
  for (const name of Object.keys(BASELINES)) row(name, ...pairCells(records, byTitle(records, name)), '');

  heading(
    'The same records, made harder',
    'change',
    'true pairs found',
    'wrong pairs',
    'left for review',
    'normalised title: found',
    'wrong',
  );
  const changes = {
    'no DOI': noDoi,
    'no abstract': noAbstract,
    'no source or type': noSourceOrType,
    'none of the four': bare,
    "CNKI's records cut to result rows": thinRows,
    'look-alikes added': lookAlikes,
  };
  for (const [name, change] of Object.entries(changes)) {
    const changed = change(records);
    const { found, doubts } = await match(changed);
    row(name, ...pairCells(changed, found), doubts, ...pairCells(changed, byTitle(changed, 'normalised title')));
  }

  const rows = thinRows(records);
  const papers = groupBy(rows, ({ paper }) => paper);
  const isShared = (one: Labelled): boolean =>
    one.source === 'cnki' && Boolean(papers.get(one.paper)?.some(({ source }) => source !== 'cnki'));
  await withNewLibrary('sqlite', async (db) => {
    const stored = await storeObservations(db, rows);
    const elsewhere = new Set(stored.filter((_, at) => rows[at]?.source !== 'cnki').map(({ paperId }) => paperId));
    const shared = stored.filter((_, at) => isShared(rows[at] as Labelled));
    heading(
      'CNKI rows whose paper Wanfang or CQVIP holds too',
      'rows',
      "joined to the other site's record",
      'need no detail page',
    );
    row(
      shared.length,
      shared.filter(({ paperId }) => elsewhere.has(paperId)).length,
      shared.filter(({ needsDetail }) => !needsDetail).length,
    );
  });
}

async function english(): Promise<void> {
  heading(
    'English records (target: no wrong pair, sensitivity at least BibDedupe)',
    'set',
    'matcher',
    'sensitivity',
    'specificity',
    'true pairs found',
    'wrong pairs',
    'left for review',
  );
  for (const [set, published] of Object.entries(PUBLISHED)) {
    const records = readLabelledSet(sharedPath('data/dedupe/english', set));
    const cells = (found: unknown[]): unknown[] => {
      const { sensitivity, specificity } = score(records, found);
      return [sensitivity.toFixed(3), specificity.toFixed(3), ...pairCells(records, found)];
    };
    const { found, doubts } = await match(records);
    row(set, 'Siku', ...cells(found), doubts);
    for (const [name, figures] of Object.entries(published)) row('', `${name} (published)`, ...figures, '', '', '');
    for (const name of Object.keys(BASELINES)) row('', name, ...cells(byTitle(records, name)), '');
  }
}

async function negatives(): Promise<void> {
  heading('Hard negatives (target: no wrong merge)', 'kind', 'cases', 'wrongly merged', 'left for review');
  const sets = ['chinese', ...Object.keys(PUBLISHED).map((set) => `english/${set}`)];
  const records = sets.flatMap((set) => readLabelledSet(sharedPath('data/dedupe', set)));
  for (const [kind, cases] of hardNegatives(records, 100)) {
    await withNewLibrary('sqlite', async (db) => {
      const { length } = await wronglyJoined(db, cases);
      row(kind, cases.length, length, (await doubtfulPairs(db, { limit: 0 })).total);
    });
  }
}

async function timeImport(dialect: string, count: number, options: SyntheticOptions): Promise<void> {
  const home = scratchFolder();
  const file = createWriteStream(join(home, 'records.jsonl'));
  let papers = 0;
  for (const { source, id, record, paper } of syntheticObservations(count, options)) {
    papers = Math.max(papers, paper);
    if (!file.write(`${JSON.stringify({ source, id, ...record })}\n`)) await once(file, 'drain');
  }
  await once(file.end(), 'close');
  const hook = createWriteStream(join(home, 'usage.mjs'));
  await once(hook.end(REPORT_USAGE), 'close');

  const { location, drop } =
    dialect === 'sqlite' ? { location: join(home, 'library.db'), drop: () => {} } : newLocation(dialect);
  const args = [
    '--import',
    pathToFileURL(`${hook.path}`).href,
    MAIN,
    'import',
    `${file.path}`,
    '--db',
    location,
    '--json',
  ];
  const startMs = performance.now();
  const { stdout, stderr, status } = spawnSync(process.execPath, args, {
    encoding: 'utf8',
    env: { ...process.env, SIKU_HOME: home },
  });
  const seconds = (performance.now() - startMs) / 1000;
  await drop();
  rmSync(home, { recursive: true });
  if (status !== 0) throw new Error(stderr);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(/^usage (.*)/m.exec(stderr)?.[1] ?? '');
  const cpuSeconds = (userCPUTime + systemCPUTime) / 1e6;
  row(
    dialect,
    count,
    count * (options.sharedTitle ?? 0),
    seconds.toFixed(1),
    cpuSeconds.toFixed(1),
    Math.round(maxRSS / 1024),
    JSON.parse(stdout).added,
    papers,
  );
}

async function scale(): Promise<void> {
  heading(
    '`siku import`, with the search index (target: 100,000 in about a minute, under 1 GB)',
    'database',
    'records',
    'with one title',
    'seconds',
    'CPU seconds',
    'peak MB',
    'papers',
    'true papers',
  );
  for (const dialect of DIALECTS) {
    await timeImport(dialect, 10_000, { sharedTitle: 0.05 });
    if (dialect === 'sqlite') await timeImport(dialect, 10_000, { sharedTitle: 1 });
    await timeImport(dialect, 100_000, { sharedTitle: 0.05 });
  }
}

async function million(dialect: string): Promise<void> {
  heading(
    `Storing and matching a million records in ${dialect}`,
    'records',
    'seconds for the last 200,000',
    'CPU seconds',
    'MB',
    'papers',
    'true papers',
  );
  await withNewLibrary(dialect, async (db) => {
    let batch: Labelled[] = [];
    let [stored, papers, spentMs, cpuMs] = [0, 0, 0, 0];
    for (const observation of syntheticObservations(1_000_000, { sharedTitle: 0.01 })) {
      papers = Math.max(papers, observation.paper);
      if (batch.push(observation) < 1000) continue;
      const [startMs, startCpu] = [performance.now(), process.cpuUsage()];
      stored += (await storeObservations(db, batch)).length;
      spentMs += performance.now() - startMs;
      const { user, system } = process.cpuUsage(startCpu);
      cpuMs += (user + system) / 1000;
      batch = [];
      if (stored % 200_000 > 0) continue;
      row(
        stored,
        Math.round(spentMs / 1000),
        Math.round(cpuMs / 1000),
        Math.round(process.memoryUsage.rss() / 2 ** 20),
        await countPapers(db),
        papers,
      );
      [spentMs, cpuMs] = [0, 0];
    }
  });
}

const parts = process.argv.length > 2 ? process.argv.slice(2) : ['accuracy', 'scale'];
console.log('## Matching');
if (parts.includes('accuracy')) {
  if (hasShared) await chinese().then(english).then(negatives);
  else console.log(`\nAccuracy was not measured: ${NO_SHARED}.`);
}
if (parts.includes('scale')) await scale();
if (parts.includes('million')) for (const dialect of DIALECTS) await million(dialect);
