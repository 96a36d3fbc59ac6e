// npm run bench -- workers [PAGES A HOST]; needs redis-server, and SIKU_TEST_MYSQL.
import { cpus } from 'node:os';
import { openDatabase } from '../db/connection/open.ts';
import { countPages } from '../db/pages/pages.ts';
import { hasQueue, NO_QUEUE, newCluster, startRedis } from '../tests/support/queue.ts';
import { startSlowSite } from '../tests/support/slow-site.ts';

const HOSTS = 2;
const PAGES_A_HOST = Number(process.argv[2] ?? 24);
const LATENCY_MS = 1_000;
const JOBS_A_WORKER = 1;
const TARGET = 3;

function busyShare(): () => number {
  const ticks = () => cpus().flatMap(({ times }) => Object.entries(times));
  const sum = (only?: string) => ticks().reduce((total, [name, ms]) => total + (!only || name === only ? ms : 0), 0);
  const [idle, all] = [sum('idle'), sum()];
  return () => 1 - (sum('idle') - idle) / (sum() - all);
}

async function measure(redis: { url: string }, workers: number) {
  const cluster = newCluster(redis, undefined);
  const db = await openDatabase(cluster.location);
  const sites = await Promise.all(
    Array.from({ length: HOSTS }, () => startSlowSite({ pages: PAGES_A_HOST, latencyMs: LATENCY_MS })),
  );
  try {
    await Promise.all(
      Array.from({ length: workers }, () => cluster.startWorker(['--concurrency', String(JOBS_A_WORKER)])),
    );
    const [startMs, busy] = [performance.now(), busyShare()];
    const options = ['--interval', '0', '--no-sitemaps', '--json'];
    for (const { code, stderr } of await Promise.all(
      sites.map(({ url }) => cluster.start(['site', url, ...options], {}).ended),
    ))
      if (code !== 0) throw new Error(`A crawl exited ${code}:\n${stderr}`);
    const seconds = (performance.now() - startMs) / 1000;
    const requests = sites.reduce((sum, { log }) => sum + log.length, 0);
    const stored = await countPages(db);
    if (requests !== HOSTS * PAGES_A_HOST || stored !== requests)
      throw new Error(`${requests} requests and ${stored} stored, for ${HOSTS * PAGES_A_HOST} pages.`);
    return { workers, seconds, requests, stored, busy: busy() };
  } finally {
    for (const site of sites) site.close();
    await db.close();
    await cluster.close();
  }
}

if (hasQueue) {
  const redis = await startRedis();
  const results = [];
  try {
    for (const workers of [1, 2, 4]) results.push(await measure(redis, workers));
  } finally {
    await redis.stop();
  }
  const baseline = results[0]?.seconds ?? 0;
  console.log(
    `${HOSTS} hosts of ${PAGES_A_HOST} pages, ${LATENCY_MS} ms a page, ${JOBS_A_WORKER} page at a time on each worker.\n`,
  );
  console.log('| Workers | Seconds | Pages a second | Times one worker | Target | Requests | Stored | CPU busy |');
  console.log('|--:|--:|--:|--:|--:|--:|--:|--:|');
  for (const { workers, seconds, requests, stored, busy } of results) {
    const speedUp = baseline / seconds;
    const target = workers === 4 ? `${TARGET}, ${speedUp >= TARGET ? 'met' : 'missed'}` : '';
    const cells = [
      workers,
      seconds.toFixed(1),
      (stored / seconds).toFixed(2),
      speedUp.toFixed(2),
      target,
      requests,
      stored,
    ];
    console.log(`| ${cells.join(' | ')} | ${Math.round(100 * busy)}% |`);
  }
} else console.log(`Skipped: it ${NO_QUEUE}.`);
