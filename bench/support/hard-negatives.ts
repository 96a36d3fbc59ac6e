import type { Database } from '../../db/database.ts';
import { papersOfObservations, storeObservations } from '../../db/papers/store.ts';
import { hasHan, squash } from '../../src/paper/fold.ts';
import { groupBy } from '../../src/paper/group-by.ts';
import type { Observation, PaperRecord } from '../../src/paper/record.ts';
import type { Labelled } from './labelled-sets.ts';
import { seededRandom } from './synthetic-papers.ts';

type Change = Partial<PaperRecord>;

/** What a kind makes its two papers from. */
interface Material {
  record: PaperRecord;
  /** Another real record in the same language, and one in the other. */
  other: PaperRecord;
  foreign: PaperRecord;
  doi: string;
  column: string;
  /** The title with one word replaced, and with one added. */
  sibling: string;
  narrower: string;
  /** Two titles that differ in a sign or a letter alone. */
  signed: string[];
  nextIssue: string;
  farPages: string;
  universities: string[];
  parts: string[];
}

const WORDS = {
  chinese: {
    columns: ['主持人语', '卷首语', '编者按', '本期导读', '专家点评', '国内外最新研究进展与文献速递'],
    subjects: ['磷素', '卒中', '小麦', '西藏'],
    narrowers: ['老年', '非', '农村'],
    universities: ['河北大学', '云南财经大学', '河北师范大学', '兰州大学'],
    parts: ['(上)', '(下)'],
  },
  english: {
    columns: ['Editorial', "President's Message", 'News', 'Highlights from the recent literature', 'From the Editor'],
    subjects: ['stroke', 'wheat', 'Tibet', 'zinc'],
    narrowers: ['paediatric', 'non', 'rural'],
    universities: ['University of Leeds', 'University of York', 'Ohio State University', 'Ohio University'],
    parts: [': part 1', ': part 2'],
  },
};
const SIGNS = [
  ['HER2+', 'HER2-'],
  ['C++', 'C#'],
  ['C', 'C++'],
  ['ER(+)', 'ER(−)'],
  ['CD4+', 'CD4−'],
  ['>65', '<65'],
  ['vitamin D', 'vitamin E'],
];
const NO_TEXT = { abstract: undefined };
const UNNUMBERED = { volume: undefined, issue: undefined, pages: undefined };

const both = (shared: Change, second: Change, first: Change = {}): Change[] => [
  { ...shared, ...first },
  { ...shared, ...second },
];
const later = ({ year = 0, volume }: PaperRecord, years: number): Change => ({
  year: year + years,
  volume: `${Number(volume) + years}`,
});

/** Each kind changes a real record into two different papers. A third change is a record that fits either. */
const KINDS: Record<string, (material: Material) => Change[]> = {
  'a column in two issues, on the same pages': (m) => both({ ...NO_TEXT, title: m.column }, { issue: m.nextIssue }),
  'a column in two issues, with two DOIs': (m) =>
    both(NO_TEXT, { issue: m.nextIssue, doi: `${m.doi}b` }, { doi: `${m.doi}a` }),
  'a column in two issues, with one blurb': (m) => both({ title: m.column }, { issue: m.nextIssue }),
  'a column on page 1, with no volume': (m) =>
    both({ ...NO_TEXT, volume: undefined, pages: '1-3' }, { issue: m.nextIssue }),
  'a column in a weekly, or in issues with names': ({ column, record }) =>
    both(
      { ...NO_TEXT, title: column },
      ...(Number(record.issue) % 2
        ? ([{ issue: '7801' }, { issue: '7802' }] as const)
        : ([{ issue: 'Spring' }, { issue: 'Fall' }] as const)),
    ),
  'a column in two journals, on the same pages': (m) =>
    both(
      { ...NO_TEXT, title: hasHan(m.column) ? '卷首语' : 'Editorial' },
      { venue: hasHan(m.column) ? '虚构文摘' : 'Imaginary Digest' },
    ),
  'a column twice in an issue': (m) => both({ ...NO_TEXT, title: m.column }, { pages: m.farPages }),
  'a column, and a row that fits both issues': (m) => [
    ...both(NO_TEXT, { issue: m.nextIssue, pages: m.farPages }),
    { ...NO_TEXT, ...UNNUMBERED },
  ],
  'one title twice in an issue, far apart': (m) => both(NO_TEXT, { pages: m.farPages }),
  'one title and page, two DOIs of one publisher': (m) => both(NO_TEXT, { doi: `${m.doi}b` }, { doi: `${m.doi}a` }),
  'a yearly item on the same pages': (m) => both(NO_TEXT, later(m.record, 1)),
  'a sibling title on the same pages': (m) => both(NO_TEXT, { title: m.sibling }),
  'a sibling title on the same pages, with one abstract': (m) => both({}, { title: m.sibling }),
  'a sibling title with one DOI': (m) => both({ ...NO_TEXT, doi: m.doi, pages: undefined }, { title: m.sibling }),
  'a narrower title on the same page': (m) => both({ ...NO_TEXT, pages: 'S12' }, { title: m.narrower }),
  'a title that runs on': ({ record }) =>
    both(
      { ...NO_TEXT, pages: undefined },
      { title: record.title.replace(/(?=[.?"\]]*$)/, hasHan(record.title) ? '在西藏的验证' : ' in Tibet') },
    ),
  'titles that differ in a sign or a letter': (m) => both(NO_TEXT, { title: m.signed[0] }, { title: m.signed[1] }),
  'two parts with one DOI': ({ record, parts, doi }) =>
    both({ doi }, { title: record.title + parts[0] }, { title: record.title + parts[1] }),
  'pages from 1, another title': (m) => both({ ...NO_TEXT, pages: '1-12' }, { title: m.other.title }),
  'pages from 1, a sibling title, other co-authors': (m) =>
    both(
      { ...NO_TEXT, pages: '1-12' },
      { title: m.sibling, authors: [m.record.authors?.[0] ?? '', ...(m.other.authors ?? [])] },
    ),
  "a journal's DOI on two papers of one author": (m) =>
    both({ ...NO_TEXT, doi: m.doi }, { title: m.other.title, issue: m.nextIssue, ...later(m.record, 3) }),
  "a journal's DOI on a column": (m) => both({ ...NO_TEXT, doi: m.doi, title: m.column }, { issue: m.nextIssue }),
  'a wrong DOI, in another language': (m) => both({ doi: m.doi }, { ...m.foreign, doi: m.doi, year: m.record.year }),
  'theses of namesakes': ({ record, universities }) =>
    both(
      { ...UNNUMBERED, type: 'thesis', authors: record.authors?.slice(0, 1), affiliations: undefined },
      { venue: universities[0], abstract: record.abstract?.replace(/.{12}/, '') },
      { venue: universities[1] },
    ),
};

function materialOf(record: PaperRecord, pools: PaperRecord[][], random: () => number): Material {
  const pick = <Item>(items: Item[]): Item => items[Math.floor(random() * items.length)] as Item;
  const isChinese = hasHan(record.title);
  const words = isChinese ? WORDS.chinese : WORDS.english;
  const [own = [], foreign = []] = isChinese ? pools : pools.toReversed();
  const word = pick([...record.title.matchAll(isChinese ? /\p{Script=Han}{2}/gu : /\b[a-z]{5,}\b/gi)].slice(0, 5));
  const [before, after] = [record.title.slice(0, word.index), record.title.slice(word.index + word[0].length)];
  const insert = (text: string): string => `${before}${text}${isChinese ? '' : ' '}${word[0]}${after}`;
  const [first = 0, last = 0] = (record.pages ?? '').split('-').map(Number);
  const far = first + 40 + Math.floor(random() * 60);
  const university = pick(words.universities);
  return {
    record,
    other: [pick(own), ...own].find(({ title }) => squash(title) !== squash(record.title)) as PaperRecord,
    foreign: pick(foreign),
    doi: `10.5555/${Math.floor(random() * 1e9)}`,
    column: pick(words.columns),
    sibling: before + pick(words.subjects.filter((subject) => subject !== word[0])) + after,
    narrower: insert(pick(words.narrowers)),
    signed: pick(SIGNS).map(insert),
    nextIssue: `${Number(record.issue) + 1}`,
    // Of another length: Chinese sites do give one paper distant pages of one length.
    farPages: `${far}-${far + Math.max(0, last - first) + 2}`,
    universities: [university, pick(words.universities.filter((name) => name !== university))],
    parts: words.parts,
  };
}

/** How the records of a case arrive: in a plain file, from different sites, or in files that reuse an id. */
const ARRIVALS: ((name: string, at: number) => Omit<Observation, 'record'>)[] = [
  () => ({ source: 'file', depth: 'import' }),
  (name, at) => ({ source: ['cnki', 'wanfang', 'cqvip'][at] as string, id: name, depth: 'detail' }),
  (name) => ({ source: 'cnki', id: name, depth: 'import' }),
];

const isUsable = ({ title, authors, venue, year, volume, issue, pages }: PaperRecord): boolean =>
  Boolean(authors?.length && venue && year) &&
  /^\d+ \d\d? \d+-\d+$/.test(`${volume} ${issue} ${pages}`) &&
  // What follows this mark is no part of the title, so a change there would make no other paper.
  !title.includes('<ORIGINAL>') &&
  /\p{Script=Han}{9}|^(?:\P{Script=Han}*?\b[a-z]{5,}\b){3}/iu.test(title);

/**
 * For each kind, up to `count` cases in each language, made from real records. The first two records of a case are
 * different papers. The same seed gives the same cases.
 */
export function hardNegatives(records: Labelled[], count: number, seed = 1): Map<string, Observation[][]> {
  const random = seededRandom(seed);
  const usable = records.filter(({ record }) => isUsable(record));
  const distinct = [...groupBy(usable, ({ record }) => record.authors?.[0]).values()].map(
    ([first]) => (first as Labelled).record,
  );
  const pools = [true, false].map((isChinese) => distinct.filter(({ title }) => hasHan(title) === isChinese));
  const sample = (pool: PaperRecord[]): PaperRecord[] =>
    pool
      .map((record) => ({ record, order: random() }))
      .sort((a, b) => a.order - b.order)
      .slice(0, count)
      .map(({ record }) => record);
  const casesOf = (change: (material: Material) => Change[]): Observation[][] =>
    pools.flatMap(sample).map((record, number) =>
      change(materialOf(record, pools, random)).map((fields, at) => ({
        ...(ARRIVALS[number % ARRIVALS.length] as (typeof ARRIVALS)[0])(`case-${number}`, at),
        record: { ...record, doi: undefined, ...fields },
      })),
    );
  return new Map(Object.entries(KINDS).map(([kind, change]) => [kind, casesOf(change)]));
}

/** Stores the cases, and gives those whose two papers became one. */
export async function wronglyJoined(db: Database, cases: Observation[][]): Promise<Observation[][]> {
  const ids = (await storeObservations(db, cases.flat())).map(({ observationId }) => observationId);
  const papers = await papersOfObservations(db, ids);
  return cases.filter(({ length }) => {
    const [a, b] = ids.splice(0, length).map((id) => papers.get(id)?.paperId);
    return a === b;
  });
}
