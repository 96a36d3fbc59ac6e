import { SITE_NAMES, startStandIns } from '../src/demo/stand-ins.ts';
import { faultsIn, realRecords } from '../tests/crawl/real-records.ts';
import { siku } from '../tests/support/cli.ts';
import { DIALECTS, newLocation } from '../tests/support/databases.ts';
import { hasShared, NO_SHARED } from '../tests/support/shared.ts';

/** Long enough that the pace, as on the real sites, and not this machine sets the time. */
const INTERVAL_SECONDS = '0.2';
/** Requests a paper, with `--fast`. */
const FAST_TARGET = 0.15;

if (!hasShared) {
  console.log(`Skipped: ${NO_SHARED}.`);
  process.exit(0);
}
const { records, paperOf } = await realRecords();
const FAULTS = ['missing', 'wronglyMerged', 'wrongPages'] as const;

interface Outcome {
  seconds: number;
  requests: number;
  papers: number;
  /** A count for each of `FAULTS`. */
  faults: number[];
  complete: boolean;
}

async function crawlInto(dialect: string, sources: readonly string[], more: string[] = []): Promise<Outcome> {
  const standIns = await startStandIns({ records });
  const { location, drop } = newLocation(dialect);
  const addresses = Object.entries(standIns.urls).flatMap(([name, url]) => ['--base-url', `${name}=${url}`]);
  const options = [
    '--limit',
    'all',
    '--interval',
    INTERVAL_SECONDS,
    '--source',
    sources.join(),
    '--db',
    location,
    '--json',
    ...more,
  ];
  const startedMs = performance.now();
  const { complete, papers } = JSON.parse((await siku(['crawl', '*', ...options, ...addresses])).stdout);
  const seconds = (performance.now() - startedMs) / 1000;
  const lines = (await siku(['export', '--format', 'jsonl', '--db', location])).stdout.trim().split('\n');
  const crawled = records.filter(({ source }) => sources.includes(source));
  const found = faultsIn(
    lines.map((line) => JSON.parse(line)),
    { records: crawled, paperOf, mayLackPages: more.includes('--fast') },
  );
  for (const kind of FAULTS) if (found[kind].length > 0) console.error(`${kind}: ${found[kind].join(', ')}`);
  const requests = Object.values(standIns.sites).flatMap(({ log }) =>
    log.filter(({ kind }) => kind !== 'asset'),
  ).length;
  await Promise.all([standIns.close(), drop()]);
  return { seconds, requests, papers, faults: FAULTS.map((kind) => found[kind].length), complete };
}

function printRow(name: string, { seconds, requests, papers, faults, complete }: Outcome): void {
  const each = [(seconds / papers).toFixed(3), (requests / papers).toFixed(2)];
  console.log(`| ${[name, complete, ...faults, papers, seconds.toFixed(0), requests, ...each].join(' | ')} |`);
}

console.log(`${records.length} real records on the stand-ins, ${INTERVAL_SECONDS} s between requests to a source.\n`);
console.log(
  '| crawl | complete | records missing | wrongly merged | wrong pages | papers | seconds | requests | seconds a paper | requests a paper |',
);
console.log('|---|---|---|---|---|---|---|---|---|---|');
// `npm run bench -- crawl fast` gives this row alone, and `crawl together` leaves it and the baseline out.
if (process.argv[2] !== 'together') {
  const fast = await crawlInto('sqlite', ['cnki'], ['--fast']);
  printRow('cnki alone, with --fast', fast);
  if (!fast.complete || fast.faults.some(Boolean) || fast.requests / fast.papers > FAST_TARGET) process.exitCode = 1;
  if (process.argv[2] === 'fast') process.exit();
}
const together: Outcome[] = [];
for (const dialect of DIALECTS) {
  together.push(await crawlInto(dialect, SITE_NAMES));
  printRow(`all four at once, into ${dialect}`, together.at(-1));
}
if (process.argv[2] !== 'together') {
  const sum = { seconds: 0, requests: 0, faults: [0, 0, 0], complete: true, papers: together[0].papers };
  for (const site of SITE_NAMES.filter((name) => records.some(({ source }) => source === name))) {
    const alone = await crawlInto('sqlite', [site]);
    printRow(`${site} alone`, alone);
    for (const figure of ['seconds', 'requests'] as const) sum[figure] += alone[figure];
    sum.faults = sum.faults.map((count, at) => count + alone.faults[at]);
    sum.complete &&= alone.complete;
  }
  printRow('each alone, one after another', sum);
}
if (together.some(({ faults, complete }) => faults.some(Boolean) || !complete)) process.exitCode = 1;
