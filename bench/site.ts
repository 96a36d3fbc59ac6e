// npm run bench site [-- PAGES | memory [PAGES]]
import { execSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { findBrowser } from '../src/access/browser/find-browser.ts';
import { contentOf, startScriptSite } from './support/script-site.ts';
import { watchProcess } from './support/watch-process.ts';

const CRAWLEE = '@crawlee/playwright@3.18.1';
const TABS = 4;
const inProject = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'siku-bench-'));
const newFolder = (): string => mkdtempSync(join(scratch, 'run-'));

const siku = (home: string, args: string[]) =>
  watchProcess([inProject('dist/src/cli/main.js'), ...args], {
    cwd: home,
    env: { ...process.env, SIKU_HOME: home, SIKU_DB: '' },
  });
const siteArgs = (url: string): string[] => ['site', `${url}/page/0`, '--interval', '0', '--concurrency', String(TABS)];

async function withExport(home: string, args: string[]) {
  const run = await siku(home, args).ended;
  return { ...run, stdout: (await siku(home, ['export', '--pages']).ended).stdout };
}

const FROM_PAGE = '{ ready = ".body", fields = { title = "h1", date = "time", text = ".body" } }';
const FROM_REPLY =
  '{ ajax = "/api/", fields = { title = "title", date = "date", text = { json = "paragraphs", list = true } } }';

function withRecipe(url: string, detail: string) {
  const home = newFolder();
  writeFileSync(join(home, 'bench.toml'), recipeFor(url, detail));
  return withExport(home, ['crawl', '--source', './bench.toml', '--limit', 'all']);
}

const recipeFor = (url: string, detail: string): string => `name = "bench"
yields = "records"
search = { url = "${url}/list" }
list = { rows = "li", ready = "li", fields = { title = "a", url = "a" } }
detail = ${detail}
pace = { interval = 0, tabs = ${TABS} }
`;

/** Crawlee is installed outside the project, once, and uses the project's Playwright. */
function crawleeModules(): string {
  const folder = inProject('node_modules/.cache/crawlee');
  if (!existsSync(join(folder, 'node_modules/@crawlee/playwright')))
    execSync(`npm install --prefix "${folder}" --ignore-scripts --no-audit --no-fund ${CRAWLEE}`, {
      stdio: ['ignore', 2, 2],
    });
  return [join(folder, 'node_modules'), inProject('node_modules')].join(delimiter);
}

function checkWhole(name: string, jsonLines: string, pages: number): void {
  const squeezed = (...parts: string[]): string => parts.join('').replace(/\s/g, '');
  const got = new Set(
    jsonLines
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .map(({ title, date, text }) => squeezed(title, date, text)),
  );
  const wanted = Array.from({ length: pages }, (_, n) => contentOf(n));
  const lacking = wanted.filter(({ title, date, paragraphs }) => !got.has(squeezed(title, date, ...paragraphs))).length;
  if (lacking > 0) throw new Error(`${name} lacks the title, date or text of ${lacking} of ${pages} pages.`);
}

async function compare(pages: number): Promise<void> {
  const env = { ...process.env, NODE_PATH: crawleeModules() };
  const crawlee = (mode: string) => (url: string) =>
    watchProcess(
      [
        inProject('bench/support/crawlee-crawl.cjs'),
        `${url}/page/0`,
        String(TABS),
        findBrowser({ headed: false }),
        mode,
      ],
      { cwd: newFolder(), env },
    ).ended;
  const contenders = [
    { name: 'Crawlee, defaults', target: '', run: crawlee('defaults') },
    { name: 'Crawlee, tuned', target: '', run: crawlee('tuned') },
    { name: '`siku site`', target: '4', run: (url: string) => withExport(newFolder(), siteArgs(url)) },
    { name: 'Siku, a recipe', target: '3', run: (url: string) => withRecipe(url, FROM_PAGE) },
    { name: 'Siku, a recipe that reads the reply', target: '8', run: (url: string) => withRecipe(url, FROM_REPLY) },
  ];
  console.log(`${pages} pages, ${TABS} tabs, start-up included. Each must get every page's title, date and text.\n`);
  console.log(
    '| | pages a second | times Crawlee | target | CPU ms a page | requests | share of Crawlee (target 0.5) |',
  );
  console.log('|---|--:|--:|--:|--:|--:|--:|');
  let baseline: { seconds: number; requests: number } | undefined;
  for (const { name, target, run } of contenders) {
    const site = await startScriptSite(pages);
    const { seconds, cpuSeconds, stdout } = await run(site.url).finally(site.close);
    checkWhole(name, stdout, pages);
    const { requests } = site.served;
    baseline ??= { seconds, requests };
    const speed = [(pages / seconds).toFixed(1), (baseline.seconds / seconds).toFixed(2), target];
    const cost = [Math.round((1000 * cpuSeconds) / pages) || '', requests, (requests / baseline.requests).toFixed(2)];
    console.log(`| ${[name, ...speed, ...cost].join(' | ')} |`);
  }
}

async function followMemory(pages: number): Promise<void> {
  const site = await startScriptSite(pages);
  const home = newFolder();
  const crawl = siku(home, siteArgs(site.url));
  const samples: { at: number; node: number; browser: number }[] = [];
  const ended = crawl.ended.finally(site.close);
  while (!(await Promise.race([ended, sleep(1_000)]))) samples.push({ at: site.served.pages, ...crawl.megabytes() });
  checkWhole('siku site', (await siku(home, ['export', '--pages']).ended).stdout, pages);
  console.log(
    'Median memory in MB (proportional set size). Target: level.\n\n| pages | Node | browser | both |\n|---|--:|--:|--:|',
  );
  for (let from = 0, step = Math.ceil(pages / 5); from < pages; from += step) {
    const median = (part: 'node' | 'browser'): number => {
      const sizes = samples.filter(({ at }) => at > from && at <= from + step).map((sample) => sample[part]);
      return Math.round(sizes.sort((a, b) => a - b)[sizes.length >> 1] ?? 0);
    };
    console.log(
      `| ${from + 1} to ${from + step} | ${median('node')} | ${median('browser')} | ${median('node') + median('browser')} |`,
    );
  }
}

const [first, second] = process.argv.slice(2);
try {
  await (first === 'memory' ? followMemory(Number(second ?? 5_000)) : compare(Number(first ?? 400)));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
