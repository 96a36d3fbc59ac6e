// npm run bench -- search [--papers 200000] [--db PATH|mysql://…] [--only quality|speed|import]
// A library named by --db is filled only if it is empty, so a second run is quick.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { loadavg } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { sql } from 'kysely';
import { openDatabase } from '../db/connection/open.ts';
import type { Database } from '../db/database.ts';
import { countPapers, getPapers, paperIds, streamPapers } from '../db/papers/read.ts';
import type { Paper } from '../src/paper/record.ts';
import { rebuildIndex, updateIndex } from '../src/search/index/update-index.ts';
import { matchingIds, search } from '../src/search/search.ts';
import { MAIN, startSiku } from '../tests/support/cli.ts';
import { scratchFolder } from '../tests/support/scratch.ts';
import { hasShared, NO_SHARED } from '../tests/support/shared.ts';
import { corpusRecords, fill, observed, splicedObservations } from './support/search-library.ts';
import { seededRandom, syntheticObservations } from './support/synthetic-papers.ts';

const QUERIES_A_KIND = 60;
const SCANS_A_KIND = 3;
const IMPORTED_RECORDS = 20_000;

const { values: options } = parseArgs({
  options: { papers: { type: 'string', default: '200000' }, db: { type: 'string' }, only: { type: 'string' } },
});
const row = (...cells: (string | number)[]): void => console.log(`| ${cells.join(' | ')} |`);
const head = (...cells: string[]): void => console.log(`\n| ${cells.join(' | ')} |\n${'|---'.repeat(cells.length)}|`);
const percentile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? Number.NaN;

async function timeMs(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function quality(): Promise<void> {
  const db = await openDatabase(join(scratchFolder(), 'corpus.db'));
  await fill(db, corpusRecords().map(observed));
  const papers: Paper[] = [];
  for await (const some of streamPapers(db)) papers.push(...some);
  const texts = papers.map(({ title, keywords }) => [title, ...keywords].join('\n').toLowerCase());
  const keywords = [...new Set(papers.flatMap((paper) => paper.keywords))];
  const missed: string[] = [];
  for (const keyword of keywords) {
    const found = new Set(await matchingIds(db, keyword).catch(() => []));
    const wanted = keyword.toLowerCase();
    if (papers.some(({ id }, at) => !found.has(id) && texts[at]?.includes(wanted))) missed.push(keyword);
  }
  const firsts = async (queryOf: (title: string) => string): Promise<string> => {
    let first = 0;
    for (const { id, title } of papers) {
      if ((await matchingIds(db, queryOf(title)).catch(() => []))[0] === id) first++;
    }
    return `${first} of ${papers.length} (${((100 * first) / papers.length).toFixed(2)}%)`;
  };
  head('On the real corpus', 'Result', 'Target');
  row(
    'Keywords that find every paper whose title or keywords hold them',
    `${keywords.length - missed.length} of ${keywords.length}`,
    'all',
  );
  row('Titles that rank their own paper first', await firsts((title) => title), '99%');
  row('The same, less their last two characters', await firsts((title) => title.slice(0, -2)), 'none');
  if (missed.length > 0) console.log(`\nMissed: ${missed.map((keyword) => `\`${keyword}\``).join(', ')}`);
  await db.close();
}

/** Each kind's queries, each with the text that a scan would look for. */
async function queriesByKind(db: Database): Promise<Record<string, { query: string; terms: string[] }[]>> {
  const [random, ids] = [seededRandom(7), await paperIds(db)];
  const drawn = Array.from({ length: QUERIES_A_KIND }, () => ids[Math.floor(random() * ids.length)] as number);
  const papers = await getPapers(db, drawn);
  const common = (await search(db, { facets: true })).facets?.keyword.map(({ value }) => value) ?? [];
  const each = (make: (paper: Paper, at: number) => string[], write = (terms: string[]) => terms.join(' ')) =>
    papers.map((paper, at) => ({ terms: make(paper, at), query: write(make(paper, at)) }));
  const quoted = (term = ''): string => `"${term.replaceAll('"', '')}"`;
  return {
    "A paper's keyword": each(
      ({ keywords }) => keywords.slice(-1),
      ([term]) => quoted(term),
    ),
    'One of the 20 commonest keywords': each((_, at) => [common[at % common.length] as string]),
    'A very common word (研究, 分析)': each((_, at) => [at % 2 ? '研究' : '分析']),
    'A whole title': each(
      ({ title }) => [title],
      ([title = '']) => title.replace(/[()（）"“”]/g, ' '),
    ),
    'An author': each(
      ({ authors }) => authors.slice(0, 1),
      ([name]) => `author:${quoted(name)}`,
    ),
    'Years, and one keyword or another': each(
      ({ keywords }) => keywords.slice(0, 1),
      ([term]) => `year:2015..2024 (${quoted(term)} OR 深度学习) NOT 综述`,
    ),
  };
}

/** The least that a scan must do: count the matches, with no ranking, no page of hits and no facets. */
async function likeScan(db: Database, [term]: string[]): Promise<void> {
  await sql`select count(*) from papers where paper like ${`%${term}%`}`.execute(db.sql);
}

async function speed(db: Database): Promise<void> {
  head('Query', 'Median matches', 'p50 ms', 'p95 ms', 'p50 with facets', 'p95 with facets', 'LIKE p50 ms');
  const all = { bare: [] as number[], faceted: [] as number[], like: [] as number[], totals: [] as number[] };
  const processorMs: number[] = [];
  const report = (kind: string, { bare, faceted, like, totals }: typeof all): void =>
    row(
      kind,
      percentile(totals, 0.5).toLocaleString('en'),
      ...[bare, faceted].flatMap((times) => [0.5, 0.95].map((share) => percentile(times, share).toFixed(1))),
      percentile(like, 0.5).toFixed(0),
    );
  for (const [kind, queries] of Object.entries(await queriesByKind(db))) {
    const own: typeof all = { bare: [], faceted: [], like: [], totals: [] };
    for (const [at, { query, terms }] of queries.entries()) {
      own.bare.push(await timeMs(async () => own.totals.push((await search(db, { query })).total)));
      const before = process.cpuUsage();
      own.faceted.push(await timeMs(() => search(db, { query, facets: true })));
      const { user, system } = process.cpuUsage(before);
      processorMs.push((user + system) / 1000);
      if (at < SCANS_A_KIND) own.like.push(await timeMs(() => likeScan(db, terms)));
    }
    report(kind, own);
    for (const name of Object.keys(all) as (keyof typeof all)[]) all[name].push(...own[name]);
  }
  report('**All**', all);

  const scanMs = percentile(all.like, 0.95);
  head('All queries', 'p95 ms', 'p99 ms', 'LIKE p95 ms', 'Times ahead at p95', 'Target');
  for (const [name, times] of [
    ['Without facets', all.bare],
    ['With facets', all.faceted],
  ] as const) {
    const [p95, p99] = [percentile(times, 0.95), percentile(times, 0.99)];
    row(name, p95.toFixed(1), p99.toFixed(1), scanMs.toFixed(0), (scanMs / p95).toFixed(1), 'under 100 ms, 10 times');
  }
  const [cpu, load] = [percentile(processorMs, 0.95).toFixed(1), loadavg()[0]?.toFixed(1)];
  console.log(`\nWith facets, this process's own processor time was ${cpu} ms at p95. The load average was ${load}.`);
}

async function costs(db: Database, location: string, indexMs: number): Promise<void> {
  const medianMs = async (work: () => unknown): Promise<string> => {
    const times: number[] = [];
    for (let round = 0; round < 5; round++) times.push(await timeMs(work));
    return `${percentile(times, 0.5).toFixed(0)} ms`;
  };
  const siku = (...args: string[]) =>
    execFileSync(process.execPath, [MAIN, ...args], { env: { ...process.env, SIKU_HOME: scratchFolder() } });
  const { rows } = await sql<{ bytes: number }>`select sum(length(data)) as bytes from search_blocks`.execute(db.sql);
  head('Other costs', 'Result');
  row('Building the index', `${(indexMs / 1000).toFixed(1)} s`);
  row('Its size', `${(Number(rows[0]?.bytes) / 1e6).toFixed(0)} MB`);
  row('The empty query, with facets', await medianMs(() => search(db, { facets: true })));
  row('The commonest character, 的', await medianMs(() => search(db, { query: '的' })));
  row('`siku search 神经网络`, start to exit', await medianMs(() => siku('search', '神经网络', '--db', location)));
  row('`siku --version`, for comparison', await medianMs(() => siku('--version')));
}

async function besideAnImport(): Promise<void> {
  const folder = scratchFolder();
  const [file, location] = [join(folder, 'records.jsonl'), join(folder, 'library.db')];
  const records = Array.from(syntheticObservations(IMPORTED_RECORDS), ({ source, id, record }) => ({
    source,
    id,
    ...record,
  }));
  writeFileSync(file, records.map((record) => JSON.stringify(record)).join('\n'));
  const db = await openDatabase(location);
  const { child, ended } = startSiku(['import', file, '--db', location]);
  const times: number[] = [];
  while (child.exitCode === null && child.signalCode === null) {
    times.push(await timeMs(() => search(db, { query: '神经网络', facets: true })));
    await sleep(100);
  }
  const { code, stderr } = await ended;
  if (code !== 0) throw new Error(stderr);
  head(
    `While another process imports ${IMPORTED_RECORDS.toLocaleString('en')} records`,
    'p50 ms',
    'p95 ms',
    'Slowest ms',
  );
  row(
    `${times.length} searches with facets, 100 ms apart`,
    ...[0.5, 0.95, 1].map((share) => percentile(times, share).toFixed(0)),
  );
  await db.close();
}

async function largeLibrary(): Promise<void> {
  const location = options.db ?? join(scratchFolder(), 'large.db');
  const db = await openDatabase(location);
  if ((await countPapers(db)) === 0) {
    const count = Number(options.papers);
    await fill(
      db,
      hasShared ? splicedObservations(corpusRecords(), count) : syntheticObservations(count, { overlap: 0 }),
    );
  }
  const indexMs = await timeMs(() => rebuildIndex(db));
  // The glossary too, as the end of an import or a crawl leaves it.
  await updateIndex(db);
  const papers = (await countPapers(db)).toLocaleString('en');
  console.log(`\n${papers} papers in ${db.label.startsWith('mysql:') ? 'MySQL' : 'SQLite'}`);
  await speed(db);
  await costs(db, location, indexMs);
  await db.close();
}

if (!hasShared) console.log(`Recall and rank are not measured, and the papers are fictitious: ${NO_SHARED}.`);
const parts = { ...(hasShared && { quality }), speed: largeLibrary, import: besideAnImport };
for (const [name, measure] of Object.entries(parts)) if ((options.only ?? name) === name) await measure();
