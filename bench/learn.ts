// Usage: learn.ts [PATTERN]. It learns a recipe from each saved list of ../shared/layouts, and reads the page with it.
import { NO_ADDRESS, sourceOf } from '../src/learn/draft.ts';
import { learnFromFile } from '../src/learn/learn.ts';
import { layouts, RIGHT_SCORE, titleScore } from '../tests/support/layouts.ts';
import { hasShared, NO_SHARED } from '../tests/support/shared.ts';

if (!hasShared) {
  console.log(`Skipped: ${NO_SHARED}.`);
  process.exit(0);
}

const pattern = new RegExp(process.argv[2] ?? '');
const pages = layouts(/^(?:list|other)-/).filter(({ name }) => pattern.test(name));
type Page = (typeof pages)[number];

/** Whether a recipe that is learnt on one page reads the titles of another, or of the same. */
function reads(taught: Page, read: Page, examples = {}): boolean {
  try {
    const { draft } = learnFromFile(Buffer.from(taught.html), { name: 'list', url: NO_ADDRESS, examples });
    const reading = sourceOf(draft).parse(Buffer.from(read.html));
    const titles = reading.state === 'results' ? reading.hits.map(({ record }) => record.title) : [];
    return titleScore(titles, read.expected.titles) >= RIGHT_SCORE;
  } catch {
    return false;
  }
}

const twinOf = (page: Page): Page | undefined =>
  pages.find(
    (one) =>
      one !== page && one.name.startsWith('other') && page.expected.pair && one.expected.pair === page.expected.pair,
  );

const TESTS: Record<string, (page: Page) => boolean | undefined> = {
  'No hint': (page) => reads(page, page),
  'One example': (page) => reads(page, page, { title: page.expected.titles[1] }),
  "The site's other page": (page) => {
    const twin = twinOf(page);
    return twin && reads(page, twin);
  },
};

for (const [test, isRight] of Object.entries(TESTS)) {
  const marks = pages
    .map((page) => ({ name: page.name, mark: isRight(page) }))
    .filter(({ mark }) => mark !== undefined);
  const wrong = marks.flatMap(({ name, mark }) => (mark ? [] : name));
  console.log(
    `${test}: ${marks.length - wrong.length} of ${marks.length}${wrong.map((name) => `\n  wrong: ${name}`).join('')}`,
  );
}
