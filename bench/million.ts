// npm run bench -- million [PAPERS…] [--db PATH|mysql://…]
// One library grows through each size. One named by --db is kept, and a later run goes on from the size that it has.
import { once } from 'node:events';
import { createWriteStream, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { parseArgs } from 'node:util';
import { openDatabase } from '../db/connection/open.ts';
import { countPapers } from '../db/papers/read.ts';
import { APIS } from '../tests/english/apis.ts';
import { papers as apiPapers } from '../tests/english/papers.ts';
import { serveApi } from '../tests/english/serve-api.ts';
import { scratchFolder } from '../tests/support/scratch.ts';
import { type Cost, measureSiku } from './support/measure-siku.ts';
import { syntheticObservations, syntheticPaper } from './support/synthetic-papers.ts';

const PAPERS_A_FILE = 100_000;
const SEARCHES = 40;

const { values, positionals } = parseArgs({ allowPositionals: true, options: { db: { type: 'string' } } });
const sizes = positionals.length > 0 ? positionals.map(Number) : [10_000, 100_000];
const home = scratchFolder();
const location = values.db ?? join(home, 'library.db');

const start = (...args: string[]) => measureSiku([...args, '--db', location], home);
const count = (number: number): string => Math.round(number).toLocaleString('en');
const row = (...cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);
const head = (...cells: string[]): void => console.log(`\n| ${cells.join(' | ')} |\n${'|---'.repeat(cells.length)}|`);
const costRow = (name: string, { seconds, cpuSeconds, peakMegabytes, load }: Cost): void =>
  row(name, seconds.toFixed(1), cpuSeconds.toFixed(1), count(peakMegabytes), load.toFixed(1));

async function papersHeld(): Promise<number> {
  const db = await openDatabase(location);
  return countPapers(db).finally(() => db.close());
}

/** A tenth of the papers come from a second site too, so matching has work to do. */
function* lines(papers: number, seed: number): Generator<string> {
  for (const { paper, source, id, record } of syntheticObservations(Number.POSITIVE_INFINITY, { seed, overlap: 0.1 })) {
    if (paper > papers) return;
    yield `${JSON.stringify({ source, id, ...record })}\n`;
  }
}

async function growTo(size: number): Promise<void> {
  const file = join(home, 'records.jsonl');
  for (let held = await papersHeld(); held < size * 0.999; held = await papersHeld()) {
    const papers = Math.min(PAPERS_A_FILE, size - held);
    await pipeline(lines(papers, 1 + Math.round(held / 1000)), createWriteStream(file));
    costRow(`import of ${count(papers)} papers into ${count(held)}`, await start('import', file).cost);
  }
}

async function crawls(): Promise<void> {
  const api = await serveApi(APIS.openalex(apiPapers(1)));
  const args = ['crawl', 'study', '--source', 'openalex', '--base-url', `openalex=${api.url}`, '--interval', '0'];
  rmSync(join(home, 'bloom'), { recursive: true, force: true });
  costRow('a crawl of one paper, with no saved Bloom filter', await start(...args).cost);
  costRow('the same again', await start(...args).cost);
  api.close();
}

async function exports(): Promise<void> {
  const out = join(home, 'export');
  for (const format of ['jsonl', 'ris']) {
    costRow(`\`export --format ${format}\``, await start('export', '--format', format, '--out', out).cost);
    rmSync(out);
  }
  costRow('`db backup`', await start('db', 'backup', out).cost);
  rmSync(out);
}

async function server(): Promise<void> {
  const startMs = performance.now();
  const { child, output, cost } = start('serve', '--port', '0');
  await Promise.race([once(child.stdout, 'data'), cost]);
  const timeMs = async (query: string, facets: boolean): Promise<number> => {
    const askedMs = performance.now();
    const reply = await fetch(`${output.stdout.trim()}/api/papers?facets=${facets}&q=${encodeURIComponent(query)}`);
    if (!(await reply.json()).total) throw new Error(`No hits for ${query}`);
    return performance.now() - askedMs;
  };
  await timeMs('神经网络', true);
  const firstAnswerSeconds = (performance.now() - startMs) / 1000;
  const drawn = Array.from({ length: SEARCHES }, (_, at) => syntheticPaper(at + 1));
  const kinds = {
    'a rare keyword': drawn.map(({ keywords }) => keywords?.at(-1) as string),
    'a topic (2.5% of the papers)': drawn.map(({ keywords }) => keywords?.[0] as string),
    'a whole title': drawn.map(({ title }) => title),
    'an author': drawn.map(({ authors }) => `author:${authors?.[0]}`),
    'a word that most papers hold': drawn.slice(-10).map((_, at) => (at % 2 ? '分析' : '实验')),
    everything: drawn.slice(-10).map(() => '*'),
  };
  const rows: string[][] = [];
  for (const [kind, queries] of Object.entries(kinds)) {
    const cells = [kind];
    for (const facets of [false, true]) {
      const times: number[] = [];
      for (const query of queries) times.push(await timeMs(query, facets));
      times.sort((a, b) => a - b);
      cells.push(...[0.5, 0.95].map((share) => count(times[Math.ceil(times.length * share) - 1] ?? 0)));
    }
    rows.push(cells);
  }
  child.kill('SIGINT');
  costRow(`\`serve\` and the searches below; its first answer took ${firstAnswerSeconds.toFixed(1)} s`, await cost);
  head('search', 'median ms', 'p95 ms', 'median with facets', 'p95 with facets');
  for (const cells of rows) row(...cells);
}

console.log('Target: no cost grows faster than the data, and no command needs 1 GB. The baseline is the smaller size.');
for (const size of sizes) {
  head(`${count(size)} papers`, 'seconds', 'CPU seconds', 'peak MB', 'load');
  await growTo(size);
  await crawls();
  costRow('`status`', await start('status').cost);
  costRow('`search 神经网络`', await start('search', '神经网络').cost);
  costRow('`review`', await start('review').cost);
  costRow('`report`', await start('report').cost);
  await exports();
  await server();
}
