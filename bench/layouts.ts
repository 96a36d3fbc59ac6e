// Usage: layouts.ts [PATTERN]. It reads the saved pages of ../shared/layouts with no selectors.
import { inferReading } from '../scrapers/infer/infer.ts';
import { findLists } from '../scrapers/infer/list/find-lists.ts';
import { inferList } from '../scrapers/infer/list/read-papers.ts';
import { loadPage } from '../scrapers/kit/text/load-page.ts';
import {
  CORE_FIELDS,
  layouts,
  missedFields,
  RIGHT_SCORE,
  renamed,
  titleScore,
  wrongFields,
} from '../tests/support/layouts.ts';
import { hasShared, NO_SHARED } from '../tests/support/shared.ts';

const PAGE_URL = 'https://example.org/search';
const TIMED_RUNS = 3;
/** From the README beside the pages. */
const BASELINE = { 'No hint': 13, 'One example': 18 };

if (!hasShared) {
  console.log(`Skipped: ${NO_SHARED}.`);
  process.exit(0);
}

const pattern = new RegExp(process.argv[2] ?? '');
const pages = layouts(/^(?:list|other|none)-/).filter(({ name }) => pattern.test(name));
const tallies = new Map<string, boolean[]>();
const mark = (test: string, isRight: boolean): string => {
  tallies.set(test, [...(tallies.get(test) ?? []), isRight]);
  return isRight ? 'right' : 'WRONG';
};

/** From the page's text to its fields and selectors, in CPU time, which other work on the machine sways less. */
function medianMs(read: () => unknown): number {
  const times = Array.from({ length: TIMED_RUNS }, () => {
    const before = process.cpuUsage();
    read();
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  });
  return Math.round(times.sort((a, b) => a - b)[TIMED_RUNS >> 1]);
}

console.log('| Page | No hint | Renamed | One example | As papers | First row | ms |\n|---|---|---|---|---|---|---|');
for (const { name, html, expected } of pages) {
  const papers = () => inferList(loadPage(html), { url: PAGE_URL })?.reading.hits;
  if (expected.kind === 'none') {
    console.log(`| ${name} | | | | ${mark('No list where there is none', !papers())} | | ${medianMs(papers)} |`);
    continue;
  }
  const isRight = (titles: string[] = []): boolean => titleScore(titles, expected.titles) >= RIGHT_SCORE;
  const titles = (page: string, examples = {}) => findLists(loadPage(page), { examples })[0]?.columns[0].values;
  const cells = [
    mark('No hint', isRight(titles(html))),
    mark('No hint, classes and ids renamed', isRight(titles(renamed(html)))),
    mark('One example', isRight(titles(html, { title: expected.titles[1] }))),
  ];
  const hits = papers();
  if (name.startsWith('list-')) {
    const wrong = hits ? wrongFields(hits[0], expected.first, PAGE_URL) : [];
    const empty = ['authors', 'venue', 'year'].filter((field) => !hits?.[0].record[field] && expected.first[field]);
    const notes = [...wrong.map((field) => `wrong ${field}`), ...empty.map((field) => `no ${field}`)];
    const areRight = isRight(hits?.map(({ record }) => record.title)) && wrong.length === 0;
    cells.push(mark('Scholarly lists', areRight), notes.join(', ') || 'whole', String(medianMs(papers)));
  } else cells.push(mark('Other lists not taken for papers', !hits), '', String(medianMs(() => titles(html))));
  console.log(`| ${name} | ${cells.join(' | ')} |`);
}
console.log("\n| Paper's page | Title, authors, year, DOI | Renamed | Missed | ms |\n|---|---|---|---|---|");
for (const { name, html, expected } of layouts(/^detail-/).filter(({ name }) => pattern.test(name))) {
  const missedIn = (page: string): string[] => {
    const reading = inferReading(page);
    return missedFields(reading.state === 'detail' ? reading.hit.record : undefined, expected);
  };
  const isRight = (page: string): boolean => !missedIn(page).some((field) => CORE_FIELDS.includes(field));
  const cells = [mark("Papers' pages", isRight(html)), mark("Papers' pages, renamed", isRight(renamed(html)))];
  console.log(
    `| ${name} | ${cells.join(' | ')} | ${missedIn(html).join(', ')} | ${medianMs(() => inferReading(html))} |`,
  );
}
console.log();
for (const [test, marks] of tallies) {
  const baseline = test in BASELINE ? ` (baseline: ${BASELINE[test]} of 24)` : '';
  console.log(`${test}: ${marks.filter(Boolean).length} of ${marks.length}${baseline}`);
}
