import type { PaperType } from '../../paper/record.ts';
import {
  affiliationNumbers,
  institutionsOf,
  isDoctoral,
  isForeign,
  pageParts,
  type StandInPaper,
  wholeDate,
} from '../papers/paper.ts';

export const TYPE_NUMBERS: Record<PaperType, number> = {
  journal: 1,
  preprint: 1,
  thesis: 2,
  conference: 3,
  other: 4,
  patent: 5,
  standard: 6,
  newspaper: 18,
  book: 999,
  chapter: 999,
};

const THESIS_LINK_MS = 30 * 60_000;
const JOURNAL_LINK_MS = 180 * 86_400_000;

export const linkLifetimeMs = (paper: StandInPaper): number =>
  paper.type === 'thesis' ? THESIS_LINK_MS : JOURNAL_LINK_MS;

const named = (names: string[] = []): { id: number; name: string }[] =>
  names.map((name, index) => ({ id: index + 1, name }));
const inEnglish = (name?: string): object[] | null => (name ? [{ lang: 'en', t: 'main_lang', _v: [name] }] : null);

function providerSources(paper: StandInPaper): object[] {
  const wanfang = (paper.sameAs ?? [])
    .filter(({ source }) => source === 'wanfang')
    .map(({ id }) => {
      const bare = encodeURIComponent(id.replace(/^(periodical|thesis|conference)_/, ''));
      return paper.type === 'thesis' || paper.type === 'conference'
        ? ['00005', `https://d.wanfangdata.com.cn/${paper.type}/${bare}`]
        : ['00004', `http://www.wanfangdata.com.cn/details/detail.do?_type=perio&id=${bare}`];
    });
  const own = ['00001', `http://qikan.cqvip.com/Qikan/Article/Detail?id=${encodeURIComponent(paper.id)}`];
  return [own, ...wanfang, ['00151', '']].map(([database, uri]) => ({ database, _v: { uri, downInfo: { uri } } }));
}

/** A paper as CQVIP's page data and search replies give it. `sign` is the token of its detail link. */
export function cqvipRecord(paper: StandInPaper, sign: string, lifetimeMs: number) {
  const isThesis = paper.type === 'thesis';
  const { first, last, jump } = pageParts(paper.pages);
  const type = TYPE_NUMBERS[paper.type];
  const language = isForeign(paper) ? paper.language : 'zh';
  const classCodes = paper.classCodes ?? [];
  const journal = {
    id: '00000X',
    name: paper.venue ?? null,
    nameAlt: inEnglish(paper.venueEn),
    year: paper.year,
    vol: paper.volume ?? '',
    num: paper.issue ?? '',
    issn: paper.issn ?? null,
    isCore: 0,
    range: [],
  };
  return {
    id: paper.id,
    lngid: paper.id,
    idOther: [],
    type,
    doi: paper.doi ?? null,
    title: paper.title,
    name: paper.title,
    abstr: paper.abstract ?? '',
    language,
    paperLanguage: language,
    year: paper.year ?? null,
    pubDate: (isThesis && paper.year ? `${paper.year}-01-01` : wholeDate(paper)) ?? null,
    byRefCnt: paper.citedBy ?? 0,
    refCnt: paper.references?.length ?? 0,
    classInfo: { clc: { codes: classCodes } },
    rawClassInfo: { clc: classCodes },
    subjectInfo: named(['站内标引词']),
    keywordInfo: named(paper.keywords),
    authorInfo: paper.authors.map((name, index) => ({
      id: index % 2 === 0 ? 1000 + index : undefined,
      name,
      nameAlt: inEnglish(paper.authorsEn?.[index]),
      orgs: affiliationNumbers(paper, index),
      iscorr: false,
      order: index + 1,
    })),
    organInfo: named(institutionsOf(paper)),
    fundInfo: named(paper.funds.map((fund, index) => (index === paper.funds.length - 1 ? `${fund}.` : fund))),
    providerSource: providerSources(paper),
    objectInfo: isThesis ? { id: null, name: null } : journal,
    journalInfo: isThesis ? undefined : journal,
    ...(isThesis
      ? { degree: isDoctoral(paper) ? '博士' : '硕士', tutorInfo: named(paper.supervisors) }
      : { beginPage: first, endPage: last, jumpPage: jump }),
    pageCnt: Math.max(1, Number(last) - Number(first) + 1 || 1),
    isRetraction: paper.retracted ? 1 : 0,
    netFirst: paper.onlineFirst ?? false,
    signInfo: { expireTime: Date.now() + lifetimeMs, sign, resourceId: paper.id, titlePack: null, type: String(type) },
  };
}

export type CqvipRecord = ReturnType<typeof cqvipRecord>;
