import { z } from 'zod';
import { hasHan } from '../../src/paper/fold.ts';
import type { PaperRecord, SourceId } from '../../src/paper/record.ts';
import { say } from '../../src/words/message.ts';
import type { Hit, Reading } from '../contract.ts';
import { listOf, maybe } from '../kit/api/record-fields.ts';
import { unknownLayout } from '../kit/readings.ts';
import { splitList, withoutEmpty } from '../kit/text/clean-text.ts';
import { readAffiliations } from '../kit/text/people.ts';
import { markupText, readDate, readDoi, readPages } from '../kit/text/values.ts';
import { identifyAddress as identifyAtWanfang } from '../wanfang/urls.ts';
import { identify } from './urls.ts';

// Any field may be null or of another type, which costs that field and never the record.
const text = z.union([z.string(), z.number()]).transform(String).transform(markupText).catch('');
const wholeNumber = z.union([z.int().nonnegative(), z.string().regex(/^\d+$/).transform(Number)]);
const count = wholeNumber.optional().catch(undefined);
const flag = z.literal([true, 1, '1']).transform(Boolean).catch(false);
const english = listOf(z.object({ _v: listOf(text) })).transform(
  (others) => others.flatMap(({ _v }) => _v).find((name) => name && !hasHan(name)) ?? '',
);
const names = listOf(z.object({ name: text })).transform((items) => items.map(({ name }) => name));

const PAPER = z.object({
  id: text,
  lngid: text,
  type: count,
  title: text,
  abstr: text,
  doi: text,
  year: count,
  pubDate: text,
  authorInfo: listOf(z.object({ name: text, order: count, orgs: listOf(wholeNumber), nameAlt: english })),
  organInfo: names,
  keywordInfo: names,
  fundInfo: names,
  fundProjectInfo: names,
  tutorInfo: names,
  journalInfo: maybe(z.object({ name: text, nameAlt: english, vol: text, num: text, issn: text })),
  /** What holds the paper, whatever its kind. */
  objectInfo: maybe(z.object({ name: text })),
  beginPage: text,
  endPage: text,
  jumpPage: text,
  degree: text,
  byRefCnt: count,
  paperLanguage: text,
  rawClassInfo: maybe(z.object({ clc: listOf(text) })),
  classInfo: maybe(z.object({ clc: z.object({ codes: listOf(text) }) })),
  providerSource: listOf(z.object({ _v: z.object({ uri: z.string() }) })),
  isRetraction: flag,
  netFirst: flag,
});
type Paper = z.output<typeof PAPER>;

const LIST_DATA = z.object({ count: wholeNumber, records: z.array(z.unknown()), currentPage: count });
const REPLY = z.object({ data: z.object({ total: wholeNumber, rows: z.array(z.unknown()).nullish() }) });
const STATE = z.object({ data: z.array(maybe(z.object({ listData: LIST_DATA }))) });

function bylineOf({ authorInfo, organInfo }: Paper): Partial<PaperRecord> {
  const named = authorInfo.filter(({ name }) => name);
  const authors = named.every(({ order }) => order) ? named.toSorted((a, b) => (a.order ?? 0) - (b.order ?? 0)) : named;
  return {
    authors: authors.map(({ name }) => name),
    authorsEn: authors.every(({ nameAlt }) => nameAlt) ? authors.map(({ nameAlt }) => nameAlt) : [],
    ...readAffiliations(
      organInfo.map((name, at) => `[${at + 1}]${name}`),
      authors.map(({ orgs }) => orgs.join()),
    ),
  };
}

function dateOf({ pubDate, year }: Paper, isThesis: boolean): Partial<PaperRecord> {
  const read = readDate(pubDate);
  const known = year || read.year;
  // Every thesis is dated 1 January.
  const isYearOnly = known !== read.year || (isThesis && read.date?.endsWith('-01-01'));
  return isYearOnly ? readDate(String(known)) : read;
}

function sameAsOf({ providerSource }: Paper): SourceId[] {
  const addresses = providerSource
    .map(({ _v }) => _v.uri)
    .filter((uri) => /^https?:\/\/[\w.]*wanfangdata\.com\.cn\//.test(uri));
  const ids = new Set(addresses.flatMap((uri) => identifyAtWanfang(uri)?.id ?? []));
  return [...ids].map((id) => ({ source: 'wanfang', id }));
}

function hitOf(raw: unknown): Hit | undefined {
  const paper = PAPER.safeParse(raw).data;
  if (!paper?.title || !(paper.id || paper.lngid)) return undefined;
  const { type, ...identity } = identify(paper.id || paper.lngid, paper.type);
  const { journalInfo: journal, beginPage, endPage, jumpPage } = paper;
  const range = [...new Set([beginPage, endPage])].filter(Boolean).join('-');
  const funds = paper.fundInfo.length > 0 ? paper.fundInfo : paper.fundProjectInfo;
  const ownCodes = paper.rawClassInfo?.clc ?? [];
  const record = withoutEmpty<PaperRecord>({
    title: paper.title,
    type,
    ...bylineOf(paper),
    abstract: paper.abstr,
    keywords: splitList(paper.keywordInfo),
    venue: type === 'thesis' ? paper.organInfo[0] : journal?.name || paper.objectInfo?.name,
    venueEn: journal?.nameAlt,
    ...dateOf(paper, type === 'thesis'),
    volume: journal?.vol,
    issue: journal?.num,
    pages: readPages([range, jumpPage].filter(Boolean).join(',')),
    doi: readDoi(paper.doi),
    issn: journal?.issn,
    funds: splitList(funds.map((name) => name.replace(/[.。]$/, ''))),
    citedBy: paper.byRefCnt,
    retracted: paper.isRetraction,
    onlineFirst: paper.netFirst,
    language: /^[a-z]{2}$/.exec(paper.paperLanguage)?.[0],
    degree: paper.degree,
    supervisors: paper.tutorInfo.filter(Boolean),
    classCodes: splitList(ownCodes.length > 0 ? ownCodes : paper.classInfo?.clc.codes),
    sameAs: sameAsOf(paper),
  });
  return { ...identity, record };
}

function readingOf(total: number, papers: unknown[], page?: number): Reading {
  if (papers.length === 0) return total === 0 ? { state: 'empty', certain: true } : { state: 'empty' };
  const hits = papers.flatMap((paper) => hitOf(paper) ?? []);
  if (hits.length === 0) return unknownLayout(say('recordsUnnamed'));
  return {
    state: 'results',
    hits,
    total,
    ...withoutEmpty({ page, unreadable: papers.length - hits.length || undefined }),
  };
}

/** Reads the site's data in any of its wrappings: a search reply, the page's state, or that state's `listData`. */
export function readData(value: unknown): Reading | undefined {
  const reply = REPLY.safeParse(value).data?.data;
  if (reply) return readingOf(reply.total, reply.rows ?? []);
  const listData = LIST_DATA.safeParse(value).data ?? STATE.safeParse(value).data?.data.find(Boolean)?.listData;
  return listData && readingOf(listData.count, listData.records, listData.currentPage);
}
