import { seededRandom } from '../engine/faults.ts';
import type { SiteName, StandInPaper } from './paper.ts';
import * as words from './vocabulary.ts';

export const DEMO_KEYWORD = words.TOPICS[0].zh;

/** One fictitious paper, and the truth about where it is. */
export interface DemoPaper {
  /** The keyword that finds it, and finds no paper of another topic. */
  topic: string;
  title: string;
  /** The paper as each site that holds it has it. */
  copies: Partial<Record<SiteName, StandInPaper>>;
}

type Original = Omit<StandInPaper, 'source' | 'id'> & { abstract: string };
type Topic = (typeof words.TOPICS)[number];

/** Dealt out in turn. Few papers are only on CNKI or Chaoxing, where each costs a detail page. */
const HOLDERS: SiteName[][] = [
  'cnki wanfang cqvip chaoxing',
  'cnki wanfang',
  'wanfang',
  'cnki cqvip',
  'cnki',
  'wanfang cqvip',
  'cnki wanfang cqvip',
  'cqvip',
  'cnki wanfang chaoxing',
  'chaoxing',
  'cnki wanfang',
  'wanfang',
  'cqvip chaoxing',
  'cnki wanfang cqvip',
  'cnki',
  'cqvip',
  'cnki cqvip chaoxing',
  'wanfang cqvip',
  'cnki wanfang',
  'cnki chaoxing',
  'wanfang',
  'cnki wanfang cqvip',
  'cnki cqvip',
].map((names) => names.split(' ') as SiteName[]);

const TITLES: ((topic: string, method: string, subject: string) => string)[] = [
  (topic, _, subject) => `基于${topic}的${subject}`,
  (topic, method, subject) => `${subject}：${method}与${topic}的结合`,
  (_, method, subject) => `面向${subject}的${method}方法研究`,
  (topic, _, subject) => `${topic}在${subject}中的应用`,
  (_, method, subject) => `“${method}”视角下的${subject}`,
  (_, method, subject) => `融合${method}的${subject}实证分析`,
  (topic, _, subject) => `${subject}新探（${topic}篇）`,
];

const cycle = <Item>(items: readonly Item[], index: number): Item => items[index % items.length] as Item;
const twoDigits = (value: number | string): string => String(value).padStart(2, '0');

function invent(serial: number, topic: Topic, journalOnly: boolean): Original {
  const random = seededRandom(`paper ${serial}`);
  const below = (limit: number): number => Math.floor(random() * limit);
  const pick = <Item>(items: readonly Item[]): Item => cycle(items, below(items.length));
  // The lengths of these lists share no factor, so no two papers have the same place and problem.
  const field = cycle(words.FIELDS, serial);
  const problem = cycle(field.problems, Math.floor(serial / words.FIELDS.length));
  const place = cycle(words.PLACES, serial);
  const type = journalOnly
    ? 'journal'
    : pick(['journal', 'journal', 'journal', 'journal', 'thesis', 'conference'] as const);
  const coauthors = type === 'thesis' ? [] : Array.from({ length: below(7) }, () => (serial % 5) + 5 * below(7));
  const people = [...new Set([serial % 143, ...coauthors])].map((person) => {
    const [surname, given] = [cycle(words.SURNAMES, person), cycle(words.GIVEN_NAMES, person)];
    const school = cycle(words.INSTITUTIONS, person);
    return {
      zh: surname.zh + given.zh,
      en: `${surname.en} ${given.en}`,
      unit: type === 'thesis' ? school : school + cycle(words.DEPARTMENTS, person),
    };
  });
  const affiliations = [...new Set(people.map((person) => person.unit))];
  const method = pick(topic.methods);
  const subject = place.zh + problem.zh;
  const year = 2016 + Math.floor(Math.sqrt(random()) * 10);
  const month = 1 + below(12);
  const step = below(words.STEPS.length);
  const firstPage = 1 + below(180);
  const common = {
    type,
    title: cycle(TITLES, serial)(topic.zh, method, subject),
    titleEn: `${topic.en} for ${problem.en} in ${place.en}`,
    authors: people.map((person) => person.zh),
    authorsEn: people.map((person) => person.en),
    affiliations,
    authorAffiliations: people.map((person) => [affiliations.indexOf(person.unit)]),
    abstract:
      `${subject}中，${pick(words.DIFFICULTIES)}。借助${topic.zh}与${method}，${cycle(words.STEPS, step)}，再${cycle(words.STEPS, step + 1 + below(words.STEPS.length - 1))}。` +
      `在${place.zh}的${200 + below(9000)}条记录上，${problem.zh}的误差降低${3 + below(30)}.${below(10)}%，${pick(words.OUTLOOKS)}。本文纯属虚构。`,
    abstractEn: `A fictitious study of ${problem.en} in ${place.en}.`,
    keywords: [topic.zh, method, problem.zh, pick(field.keywords), place.zh],
    keywordsEn: [topic.en.toLowerCase(), problem.en],
    year,
    date: `${year}-${twoDigits(month)}-${twoDigits(1 + below(28))}`,
    funds: random() < 0.6 ? [`${pick(words.FUNDS)}(XU${year}${100 + serial})`] : [],
    citedBy: Math.floor(random() ** 3 * 25 * (2026 - year)),
    classCodes: [field.classCode],
    // 10.5555 is the prefix that Crossref keeps for examples.
    doi: random() < 0.6 ? `10.5555/siku.${year}.${1000 + serial}` : undefined,
  };
  if (type === 'thesis') {
    const supervisors = [`${pick(words.SURNAMES).zh}太乙`];
    return { ...common, venue: affiliations[0], degree: pick(['硕士', '硕士', '博士']), supervisors };
  }
  const pages = `${firstPage}-${firstPage + 4 + below(8)}${random() < 0.1 ? `+${firstPage + 20}` : ''}`;
  if (type === 'conference') {
    const venue = `第${year - 2010}届群仙计算大会`;
    return { ...common, pages, venue, proceedings: `${venue}论文集`, place: place.zh };
  }
  return {
    ...common,
    pages,
    venue: field.venue.zh,
    venueEn: field.venue.en,
    volume: String(year - 1990),
    issue: String(month),
  };
}

const narrow = (text: string): string => text.normalize('NFKC').replace(/[“”]/g, '"');

/** How each site's copy departs from the original, as the real sites' copies of one paper do. */
const HABITS: Record<SiteName, (paper: Original, serial: number) => Partial<Original>> = {
  cnki: (paper, serial) =>
    paper.type === 'journal' && paper.year === 2025 && serial % 2 === 0
      ? { onlineFirst: true, volume: undefined, issue: undefined, pages: '1-9' }
      : {
          issue: paper.issue && twoDigits(paper.issue),
          pages: serial % 4 === 1 ? paper.pages?.replace(/\d+/g, (page) => String(Number(page) + 3)) : paper.pages,
        },
  wanfang: (paper, serial) => ({
    title: narrow(paper.title),
    authors: serial % 6 === 0 ? [...paper.authors, ...(paper.authorsEn ?? [])] : paper.authors,
    abstract: narrow(paper.abstract).replaceAll('。', '.'),
    venue: paper.venue?.replace('(', '（').replace(')', '）'),
    pages: paper.pages?.replace('+', ','),
    doi: paper.doi && serial % 9 === 0 ? paper.doi.replace('siku', 'wf') : paper.doi,
    citedBy: Math.floor((paper.citedBy ?? 0) * 0.8),
  }),
  cqvip: (paper) => ({
    abstract: narrow(paper.abstract),
    affiliations: paper.affiliations.map((unit) => (paper.type === 'thesis' ? unit : `${unit},无何有乡000000`)),
    citedBy: Math.floor((paper.citedBy ?? 0) * 0.7),
  }),
  chaoxing: (paper) => ({ citedBy: Math.floor((paper.citedBy ?? 0) * 0.5) }),
};

function idsOf({ type, year }: Original, serial: number): Record<SiteName, string> {
  const number = 1000 + serial;
  return {
    cnki: type === 'thesis' ? `${year}00${number}.nh` : `XUGO${year}0${number}`,
    wanfang: type === 'thesis' ? `X0000${number}` : `xugou${year}0${number}`,
    cqvip: type === 'thesis' ? `0000XUGOU${number}` : `990000${number}`,
    chaoxing: `xugou-${number}`,
  };
}

/** The stand-ins' own papers. They are the same on every call. */
export function demoPapers(): DemoPaper[] {
  const topics = words.TOPICS.flatMap((topic) => Array.from({ length: topic.papers }, () => topic));
  const earlierDois: string[] = [];
  return topics.map((topic, serial) => {
    const holders = cycle(HOLDERS, serial);
    const original = invent(serial, topic, holders.includes('chaoxing'));
    original.references = earlierDois.slice(-2);
    if (original.doi) earlierDois.push(original.doi);
    const ids = idsOf(original, serial);
    const copies: DemoPaper['copies'] = {};
    for (const source of holders)
      copies[source] = { ...original, ...HABITS[source](original, serial), source, id: ids[source] };
    if (copies.cqvip && copies.wanfang) copies.cqvip.sameAs = [{ source: 'wanfang', id: ids.wanfang }];
    return { topic: topic.zh, title: original.title, copies };
  });
}
