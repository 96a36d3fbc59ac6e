// Makes the library in tests/fixtures that later releases must open. After "npm run build": npm run fixture
// A released version's file is never made again: a new version gets a file of its own.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { openDatabase } from '../db/connection/open.ts';
import { markPaper } from '../db/labels/marks.ts';
import { storePages } from '../db/pages/pages.ts';
import { keepApart } from '../db/papers/review.ts';
import { updateIndex } from '../src/search/index/update-index.ts';
import { APIS } from '../tests/english/apis.ts';
import { papers } from '../tests/english/papers.ts';
import { serveApi } from '../tests/english/serve-api.ts';
import { siku } from '../tests/support/cli.ts';
import { scratchFolder } from '../tests/support/scratch.ts';

const home = scratchFolder();

async function run(args, expectedCode = 0) {
  const { code, stderr } = await siku(args, { home });
  if (code !== expectedCode) throw new Error(`siku ${args.join(' ')} exited ${code}:\n${stderr}`);
}

function jsonLines(name, rows) {
  writeFileSync(join(home, name), rows.map((row) => JSON.stringify(row)).join('\n'));
  return name;
}

const record = (source, id, title, more) => ({
  source,
  id,
  type: 'journal',
  title,
  authors: ['林小满', '何青'],
  venue: '虚构学报',
  year: 2022,
  ...more,
});

// Observations take the ids 1 to 9, in this order.
const RECORDS = [
  record('cnki', 'c1', '干旱区苜蓿种植对土壤水分的影响', { abstract: '研究了土壤水分(soil moisture)的变化。' }),
  record('wanfang', 'w1', '干旱区苜蓿种植对土壤水分的影响', { keywords: ['苜蓿', '土壤水分'] }),
  record('cnki', 'c2', '古籍数字化的三个问题', { authors: ['𠮷田一'], abstract: '引号 \' " 与反斜线 \\ 和 😀。' }),
  record('cqvip', 'v2', '再论善本的扫描与著录', { authors: ['周远'], year: 2021 }),
  record('cnki', 'c3', '湿地候鸟迁徙路线的卫星追踪', { authors: ['沈雁'] }),
  record('wanfang', 'w3', '湿地候鸟迁徙路线的卫星追踪', { authors: ['沈雁'] }),
  record('cnki', 'c4', '水稻抗旱品种的田间比较', { authors: ['田禾'], year: 2002 }),
  record('cnki', 'c5', '图书馆借阅数据的可视化', { authors: ['简书'] }),
  record('cqvip', 'v5', '高校图书馆读者行为调查', { authors: ['简书'] }),
];
const EXAMPLES = Object.entries({
  农学: ['水稻品种比较', '土壤水分测定', '苜蓿种植试验', '田间抗旱栽培', '小麦土壤施肥'],
  图书馆学: ['图书馆读者服务', '古籍数字化', '借阅数据分析', '善本著录规则', '高校图书馆管理'],
}).flatMap(([label, titles]) => titles.map((title) => ({ title, label })));

await run(['import', jsonLines('records.jsonl', RECORDS), '--project', 'review']);
await run(['merge', '3', '4']);
await run(['split', '5', '6']);
await run(['edit', '7', 'year=2020']);
await run(['classify', '--examples', jsonLines('examples.jsonl', EXAMPLES)]);

const found = await serveApi(APIS.openalex(papers(2)));
const reach = (api) => ['--source', 'openalex', '--base-url', `openalex=${api.url}`, '--interval', '0'];
await run(['watch', 'add', 'study', '--schedule', 'weekly', ...reach(found)]);
await run(['watch', 'run']);
found.close();

// The first page of 100 is stored, and the second is refused.
const failing = await serveApi(APIS.openalex(papers(110)), ({ asked }) =>
  (asked.get('page') ?? '1') === '1' && (asked.get('cursor') ?? '*') === '*' ? undefined : { status: 400, body: '{}' },
);
await run(['crawl', 'study', '--limit', 'all', ...reach(failing)], 3);
failing.close();

const db = await openDatabase(join(home, 'library.db'));
await keepApart(db, 8, 9);
await markPaper(db, { kind: 'class' }, 5, { value: '生态学' });
await markPaper(db, { kind: 'screening', project: 'review' }, 1, { value: 'included' });
await markPaper(db, { kind: 'screening', project: 'review' }, 8, { value: 'excluded', reason: '不相关' });
await storePages(db, [
  { source: 'example.org', url: 'https://example.org/news', title: '闭馆通知', text: '周一闭馆。', date: '2024-05-06' },
  { source: 'shelves', key: 'a1', title: '书架', text: '', data: { floor: 3 } },
]);
await updateIndex(db);
await db.close();

const { version } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
const fixture = fileURLToPath(new URL(`../tests/fixtures/library-${version}.sqlite`, import.meta.url));
await run(['db', 'backup', 'compact.db']);
writeFileSync(fixture, readFileSync(join(home, 'compact.db')));
console.log(`Made ${fixture}`);
