import { z } from 'zod';
import { hasHan } from '../../src/paper/fold.ts';
import { groupBy } from '../../src/paper/group-by.ts';
import { PAPER_TYPES, type PaperRecord, type PaperType } from '../../src/paper/record.ts';
import { say } from '../../src/words/message.ts';
import type { Hit, Reading } from '../contract.ts';
import { jatsText } from '../kit/api/jats-text.ts';
import { errorReply, resultsOf } from '../kit/api/read-reply.ts';
import {
  fullName,
  fundName,
  languageOf,
  listOf,
  maybe,
  maybeText,
  peopleOf,
  untitled,
} from '../kit/api/record-fields.ts';
import { unknownLayout } from '../kit/readings.ts';
import { cleanText, withoutEmpty } from '../kit/text/clean-text.ts';
import { readDate, readJson } from '../kit/text/values.ts';

/** Crossref's types for each of Siku's. `posted-content` is a preprint only where its subtype says so. */
export const WORK_TYPES: Partial<Record<PaperType, string[]>> = {
  journal: ['journal-article'],
  conference: ['proceedings-article'],
  thesis: ['dissertation'],
  book: ['book', 'edited-book', 'monograph', 'reference-book'],
  chapter: ['book-chapter', 'book-part', 'book-section'],
  standard: ['standard'],
  preprint: ['posted-content'],
};

/** Those of books and chapters are sorted together, since a recording holds its requests in that order. */
export function workTypesOf(types: PaperType[]): string[] {
  const kinds = groupBy(types, (type) => (type === 'chapter' ? 'book' : type));
  return [...kinds.values()].flatMap((same) => same.flatMap((type) => WORK_TYPES[type] ?? []).sort());
}

const texts = listOf(z.string().transform(jatsText).pipe(z.string().min(1)));
const named = z.object({ name: z.string().transform(jatsText) });
const people = listOf(
  z
    .object({ family: maybeText, given: maybeText, suffix: maybeText, name: maybeText, affiliation: listOf(named) })
    .transform(({ family, given, suffix, name, affiliation }) => ({
      name: jatsText(name ?? fullName(family, given, suffix)),
      affiliations: affiliation.map((place) => place.name),
    })),
);
const dateShape = maybe(z.object({ 'date-parts': z.array(listOf(z.number())) }));
const workShape = z.object({
  DOI: z.string().startsWith('10.'),
  type: maybeText,
  subtype: maybeText,
  title: texts,
  subtitle: texts,
  'original-title': texts,
  'container-title': texts,
  author: people,
  editor: people,
  abstract: maybeText,
  issued: dateShape,
  published: dateShape,
  approved: dateShape,
  volume: maybeText,
  issue: maybeText,
  page: maybeText,
  'article-number': maybeText,
  ISSN: texts,
  language: maybeText,
  publisher: maybeText,
  'publisher-location': maybeText,
  institution: listOf(named),
  event: maybe(named),
  degree: texts,
  funder: listOf(named.extend({ award: texts })),
  'is-referenced-by-count': maybe(z.number()),
  'updated-by': listOf(z.object({ type: z.string() })),
  reference: listOf(z.object({ DOI: maybeText })),
});
type Work = z.output<typeof workShape>;

function typeOf({ type, subtype }: Work): PaperType | undefined {
  if (type === 'posted-content' && subtype !== 'preprint') return 'other';
  return type ? (PAPER_TYPES.find((own) => WORK_TYPES[own]?.includes(type)) ?? 'other') : undefined;
}

/** Chinese journals deposit both titles, in either field. */
function titlesOf(work: Work): Pick<PaperRecord, 'title' | 'titleEn'> {
  const [main, ...others] = [...work.title, ...work['original-title']];
  if (!main) return { title: untitled(work.DOI) };
  const [subtitle] = work.subtitle;
  const addsTo = subtitle && hasHan(subtitle) === hasHan(main) && !main.toLowerCase().includes(subtitle.toLowerCase());
  const titles = [addsTo ? `${main}${/[:?!.]$/.test(main) ? '' : ':'} ${subtitle}` : main, ...others];
  const chinese = titles.find(hasHan);
  return chinese ? { title: chinese, titleEn: titles.find((title) => !hasHan(title)) } : { title: titles[0] as string };
}

/** One work of a reply. Undefined if it is none. */
export function readWork(value: unknown): Hit | undefined {
  const work = workShape.safeParse(value).data;
  if (!work) return undefined;
  const id = work.DOI.toLowerCase();
  const type = typeOf(work);
  const titles = titlesOf(work);
  // A chapter's containers are its series, then its book.
  const container = work['container-title'].at(type === 'book' || type === 'chapter' ? -1 : 0);
  const dates = [work.issued, work.published, work.approved].map((date) => date?.['date-parts'][0]?.join('-'));
  const record = withoutEmpty({
    ...titles,
    type,
    ...peopleOf(work.author),
    // An article's editor is the one who handled it for the journal.
    editors: type === 'journal' ? [] : peopleOf(work.editor).authors,
    abstract: jatsText(work.abstract),
    venue: container ?? work.event?.name ?? work.institution[0]?.name,
    ...readDate(dates.find(Boolean)),
    volume: cleanText(work.volume),
    issue: cleanText(work.issue),
    pages: cleanText(work.page ?? work['article-number']),
    doi: work.DOI,
    issn: work.ISSN[0],
    funds: [...new Set(work.funder.map(({ name, award }) => fundName(name, award.join(', '))))].filter(Boolean),
    citedBy: work['is-referenced-by-count'],
    retracted:
      work['updated-by'].some((update) => update.type === 'retraction') ||
      /^RETRACTED(?: ARTICLE)?:/.test(titles.title),
    language: languageOf(work.language),
    degree: work.degree[0],
    proceedings: type === 'conference' ? container : undefined,
    publisher: jatsText(work.publisher),
    place: cleanText(work['publisher-location']),
    references: [...new Set(work.reference.flatMap(({ DOI }) => DOI || []))],
  });
  return { id, url: `https://doi.org/${id.replace(/[%#?<>"\s]/g, encodeURIComponent)}`, record };
}

const replyShape = z.object({ status: z.string(), message: z.unknown() });
const listShape = z.object({
  'total-results': z.number(),
  'next-cursor': maybeText,
  'items-per-page': maybe(z.number()),
  items: z.array(z.unknown()),
});
const faultsShape = listOf(z.object({ message: z.string() }));

/** Reads a list of works, one work or an error. A list's `cursor` is Crossref's own. */
export function readWorks(json: string): Reading {
  const reply = readJson(json, replyShape);
  if (reply && reply.status !== 'ok') {
    const faults = faultsShape.parse(reply.message).map(({ message }) => message);
    return errorReply(faults.join('; ') || reply.status);
  }
  const list = listShape.safeParse(reply?.message).data;
  if (list?.['total-results'] === 0) return { state: 'empty', certain: true };
  if (list) {
    // The last page has a cursor too, and is known by being short.
    const isFull = list.items.length >= (list['items-per-page'] ?? 1);
    return {
      ...resultsOf(list.items, readWork, list['total-results']),
      cursor: isFull ? list['next-cursor'] : undefined,
    };
  }
  const hit = readWork(reply?.message);
  return hit ? { state: 'detail', hit } : unknownLayout(say('noWholeList'));
}
