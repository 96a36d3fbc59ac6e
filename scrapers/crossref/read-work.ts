import { z } from 'zod';
import { hasHan } from '../../src/paper/fold.ts';
import { PAPER_TYPES, type PaperRecord, type PaperType } from '../../src/paper/record.ts';
import { jatsText } from '../api/jats-text.ts';
import { listOf, maybe, maybeText } from '../api/lenient.ts';
import { fullName, peopleOf } from '../api/people-of.ts';
import { fundName, languageOf, untitled } from '../api/record-fields.ts';
import type { Hit } from '../contract.ts';
import { cleanText } from '../text/clean-text.ts';
import { readDate } from '../text/read-date.ts';
import { withoutEmpty } from '../text/without-empty.ts';
import { WORK_TYPES } from './types.ts';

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
