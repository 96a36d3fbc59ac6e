import { messageOf } from '../../src/errors.ts';
import { hasHan } from '../../src/paper/fold.ts';
import type { PaperRecord } from '../../src/paper/record.ts';
import { say } from '../../src/words/message.ts';
import type { Hit, Reading } from '../contract.ts';
import { unknownLayout } from '../kit/readings.ts';
import { splitList, withoutEmpty } from '../kit/text/clean-text.ts';
import { readAffiliations } from '../kit/text/people.ts';
import { markupText, readDate } from '../kit/text/values.ts';
import { type Message, unframe } from './message.ts';
import { identify } from './urls.ts';
import { markPreview, readByline, repairedDoi } from './values.ts';

type Field = keyof PaperRecord | 'printedAffiliations' | 'meetingDate';

/** A kind of paper: where a search reply and a detail reply hold it, and the numbers of its fields. */
interface Layout {
  kind: string;
  inSearch: number;
  inDetail: number;
  fields: Partial<Record<Field, number>>;
}

// biome-ignore format: a table
const LAYOUTS: Layout[] = [
  { kind: 'periodical', inSearch: 101, inDetail: 103, fields: {
    title: 2, authors: 3, authorsEn: 6, affiliations: 8, printedAffiliations: 10, classCodes: 12, keywords: 16,
    abstract: 20, citedBy: 21, venue: 24, funds: 27, date: 28, year: 33, issue: 34, volume: 35, pages: 36, doi: 41,
    language: 44, issn: 45 } },
  { kind: 'thesis', inSearch: 102, inDetail: 104, fields: {
    title: 3, authors: 4, affiliations: 7, printedAffiliations: 8, classCodes: 10, keywords: 14, abstract: 18,
    citedBy: 19, date: 21, year: 26, doi: 29, degree: 30, language: 31, supervisors: 36 } },
  { kind: 'conference', inSearch: 104, inDetail: 109, fields: {
    title: 3, authors: 4, classCodes: 12, keywords: 16, abstract: 20, citedBy: 21, date: 23, pages: 29, doi: 32,
    language: 35, venue: 37, place: 38, meetingDate: 39, proceedings: 42 } },
  { kind: 'patent', inSearch: 119, inDetail: 105, fields: {
    title: 2, number: 4, authors: 5, affiliations: 7, classCodes: 10, abstract: 12, date: 16 } },
  { kind: 'standard', inSearch: 120, inDetail: 110, fields: {
    title: 2, classCodes: 8, keywords: 10, abstract: 13, date: 16, number: 45, publisher: 46 } },
  { kind: 'nstr', inSearch: 121, inDetail: 111, fields: {
    title: 2, authors: 3, affiliations: 5, classCodes: 7, keywords: 8, abstract: 11, language: 26, date: 33 } },
];
const ID_FIELD = 1;
/** A status and a short message. A longer reply with no known paper in it holds them under other numbers. */
const MAX_EMPTY_BYTES = 200;
const LANGUAGES = new Map([
  ['chi', 'zh'],
  ['eng', 'en'],
]);

/** A value in Chinese, then in English. Either may be missing, and a foreign paper's first is its own. */
function bilingual(values: string[]): [string | undefined, string | undefined] {
  return [values[0], values.slice(1).find((value) => value !== values[0] && !hasHan(value))];
}

function dateOf(stated: string, year: number | undefined, isThesis: boolean): Pick<PaperRecord, 'date' | 'year'> {
  const read = readDate(stated);
  if (year && year !== read.year) return { date: String(year), year };
  // A thesis known only by its year is dated 1 January.
  return isThesis && read.date?.endsWith('-01-01') ? { date: String(read.year), year: read.year } : read;
}

function hitOf(paper: Message, { kind, fields }: Layout, mark: (abstract: string) => string): Hit | undefined {
  const all = (field: Field): string[] => paper.strings(fields[field]).map(markupText).filter(Boolean);
  const one = (field: Field): string => all(field)[0] ?? '';
  const key = markupText(paper.strings(ID_FIELD)[0]);
  const [title, titleEn] = bilingual(all('title'));
  if (!key || !title) return undefined;
  const { id, url, type } = identify(kind, key);
  const [abstract, abstractEn] = bilingual(all('abstract'));
  const [venue, venueEn] = bilingual(all('venue'));
  const [normalised, printed] = [splitList(all('affiliations')), splitList(all('printedAffiliations'))];
  const byline = readByline(all('authors'));
  const record = withoutEmpty<PaperRecord>({
    title,
    type,
    titleEn,
    ...byline,
    authorsEn: byline.authorsEn?.length ? byline.authorsEn : all('authorsEn'),
    ...readAffiliations(printed.length > 0 ? printed : normalised),
    abstract: abstract && mark(abstract),
    abstractEn: abstractEn && mark(abstractEn),
    keywords: splitList(all('keywords')),
    venue: type === 'thesis' ? (normalised[0] ?? printed[0]) : (venue ?? one('proceedings')),
    venueEn,
    ...dateOf(one('date') || one('meetingDate'), paper.integer(fields.year), type === 'thesis'),
    volume: one('volume'),
    issue: one('issue'),
    pages: one('pages'),
    doi: repairedDoi(one('doi')),
    issn: one('issn'),
    funds: splitList(all('funds')),
    // Protobuf leaves a zero out.
    citedBy: fields.citedBy && (paper.integer(fields.citedBy) ?? 0),
    language: LANGUAGES.get(one('language')),
    degree: one('degree'),
    supervisors: all('supervisors'),
    proceedings: one('proceedings'),
    publisher: one('publisher'),
    place: one('place'),
    number: one('number'),
    classCodes: splitList(all('classCodes')),
  });
  return { id, url, record };
}

function hitIn(resource: Message, place: 'inSearch' | 'inDetail'): Hit | undefined {
  for (const layout of LAYOUTS) {
    const [paper] = resource.messages(layout[place]);
    if (paper) return hitOf(paper, layout, place === 'inSearch' ? markPreview : String);
  }
  return undefined;
}

/** A reply with no papers has a status and perhaps a message, in field 2. Any other field holds a number or a code. */
const holdsOtherContent = (reply: Message): boolean =>
  reply.fields.some((field) => field !== 2 && reply.strings(field).some(hasHan));

function readMessage(reply: Message): Reading {
  // Field 1 is a number in a search reply, and the paper in a detail reply.
  const [detail] = reply.messages(1);
  if (detail) {
    const hit = hitIn(detail, 'inDetail');
    return hit ? { state: 'detail', hit } : unknownLayout(say('replyHoldsNoPaper'));
  }
  const [resources, total = 0] = [reply.messages(4), reply.integer(3)];
  // Status 0, which protobuf leaves out, is a refusal.
  if (resources.length === 0 && reply.byteLength <= MAX_EMPTY_BYTES && !holdsOtherContent(reply))
    return reply.integer(1) && total === 0 ? { state: 'empty', certain: true } : { state: 'empty' };
  const hits = resources.flatMap((resource) => hitIn(resource, 'inSearch') ?? []);
  if (hits.length === 0) return unknownLayout(say('replyHoldsNoPaper'));
  const unreadable = resources.length - hits.length;
  return {
    state: 'results',
    hits,
    ...withoutEmpty({ total: total || undefined, unreadable: unreadable || undefined }),
  };
}

/** Reads the gRPC-web reply to a search or a detail request. A refusal is an `empty` that is not `certain`. */
export function parseReply(body: Uint8Array): Reading {
  try {
    return readMessage(unframe(body));
  } catch (error) {
    return unknownLayout(say('notGrpc', { error: messageOf(error) }));
  }
}
