import { z } from 'zod';
import { PAPER_TYPES, type PaperType, type SourceId } from '../../src/paper/record.ts';
import { say } from '../../src/words/message.ts';
import type { Hit, Reading } from '../contract.ts';
import { jatsText } from '../kit/api/jats-text.ts';
import { errorReply, resultsOf } from '../kit/api/read-reply.ts';
import { fundName, languageOf, listOf, maybe, maybeText, peopleOf, untitled } from '../kit/api/record-fields.ts';
import { unknownLayout } from '../kit/readings.ts';
import { cleanText, withoutEmpty } from '../kit/text/clean-text.ts';
import { readDate, readDoi, readJson } from '../kit/text/values.ts';

/** OpenAlex's types for each of Siku's. An `article` is a journal's or a meeting's, as its source says. */
export const WORK_TYPES: Partial<Record<PaperType, string[]>> = {
  journal: ['article', 'review', 'letter', 'editorial', 'erratum', 'retraction', 'book-review', 'data-paper'],
  conference: ['article', 'conference-paper', 'conference-abstract'],
  thesis: ['dissertation'],
  book: ['book'],
  chapter: ['book-chapter'],
  standard: ['standard'],
  preprint: ['preprint'],
};

/** A list gives no more of a work's authors than this. */
const LISTED_AUTHORS = 100;
/** Keywords are assigned by a model, and those below this score are mostly whole disciplines. */
const LEAST_KEYWORD_SCORE = 0.5;
const WORK_ID = /W\d+$/;
/** The types that say more than Siku's own. */
const PUBLICATION_TYPES = new Map<string | undefined, string>([
  ['review', 'Review'],
  ['letter', 'Letter'],
  ['editorial', 'Editorial'],
  ['erratum', 'Erratum'],
  ['retraction', 'Retraction'],
  ['book-review', 'Book Review'],
  ['conference-abstract', 'Conference Abstract'],
  ['dataset', 'Dataset'],
  ['report', 'Report'],
]);

const named = z.object({ display_name: z.string() });
const workShape = z.object({
  id: z.string().regex(WORK_ID),
  doi: maybeText,
  title: maybeText,
  display_name: maybeText,
  type: maybeText,
  language: maybeText,
  publication_date: maybeText,
  publication_year: maybe(z.number()),
  ids: maybe(z.object({ pmid: maybeText })),
  primary_location: maybe(
    z.object({
      raw_type: maybeText,
      raw_source_name: maybeText,
      source: maybe(
        z.object({ display_name: maybeText, type: maybeText, issn_l: maybeText, host_organization_name: maybeText }),
      ),
    }),
  ),
  locations: listOf(z.object({ landing_page_url: z.string() })),
  authorships: listOf(
    z.object({
      raw_author_name: maybeText,
      author: maybe(named),
      raw_affiliation_strings: listOf(z.string()),
      institutions: listOf(named),
    }),
  ),
  biblio: maybe(z.object({ volume: maybeText, issue: maybeText, first_page: maybeText, last_page: maybeText })),
  abstract_inverted_index: maybe(z.record(z.string(), z.array(z.number()))),
  keywords: listOf(named.extend({ score: maybe(z.number()) })),
  mesh: listOf(z.object({ descriptor_name: z.string() })),
  awards: listOf(z.object({ funder_display_name: maybeText, funder_award_id: maybeText })),
  funders: listOf(named),
  cited_by_count: maybe(z.number()),
  is_retracted: maybe(z.boolean()),
  referenced_works: listOf(z.string()),
});
type Work = z.output<typeof workShape>;

function abstractOf({ abstract_inverted_index: index = {} }: Work): string {
  const words = Object.entries(index).flatMap(([word, positions]) => positions.map((at) => ({ word, at })));
  const text = words.sort((one, other) => one.at - other.at).map(({ word }) => word);
  return jatsText(text.join(' ')).replace(/^(?:Abstract|ABSTRACT)[:.]? (?=\p{Lu})/u, '');
}

function typeOf({ type = '', primary_location: location }: Work): PaperType | undefined {
  const isAtMeeting = location?.source?.type === 'conference' || location?.raw_type === 'proceedings-article';
  if (type === 'article') return isAtMeeting ? 'conference' : 'journal';
  return type ? (PAPER_TYPES.find((own) => WORK_TYPES[own]?.includes(type)) ?? 'other') : undefined;
}

function fundsOf({ awards, funders }: Work): string[] {
  const granted = awards.map((award) => fundName(award.funder_display_name ?? '', award.funder_award_id ?? ''));
  const others = funders.filter((funder) => !awards.some((award) => award.funder_display_name === funder.display_name));
  return [...new Set([...granted, ...others.map((funder) => funder.display_name)].map(cleanText).filter(Boolean))];
}

function sameAsOf({ doi = '', locations }: Work, pmid: string | undefined): SourceId[] {
  const arxivIds = [doi, ...locations.map((location) => location.landing_page_url)].flatMap(
    (url) => /(?:arxiv\.org\/abs\/|10\.48550\/arxiv\.)([a-z.-]+\/\d{7}|\d{4}\.\d{4,5})/i.exec(url)?.[1] ?? [],
  );
  const onArxiv = [...new Set(arxivIds)].map((id) => ({ source: 'arxiv', id }));
  return pmid ? [{ source: 'pubmed', id: pmid }, ...onArxiv] : onArxiv;
}

/** One work of a reply. Undefined if it is none. */
export function readWork(value: unknown): Hit | undefined {
  const work = workShape.safeParse(value).data;
  if (!work) return undefined;
  const id = WORK_ID.exec(work.id)?.[0] as string;
  const { primary_location: location, biblio, authorships } = work;
  const pmid = /\d+$/.exec(work.ids?.pmid ?? '')?.[0];
  const people = authorships.map((one) => ({
    name: cleanText(one.raw_author_name || one.author?.display_name),
    affiliations: (one.raw_affiliation_strings.length > 0
      ? one.raw_affiliation_strings
      : one.institutions.map((institution) => institution.display_name)
    ).map(jatsText),
  }));
  const record = withoutEmpty({
    title: jatsText(work.title ?? work.display_name) || untitled(id),
    type: typeOf(work),
    ...peopleOf(people),
    authorsCut: authorships.length === LISTED_AUTHORS,
    abstract: abstractOf(work),
    keywords: work.keywords.flatMap(({ display_name, score = 1 }) => (score < LEAST_KEYWORD_SCORE ? [] : display_name)),
    subjects: [...new Set(work.mesh.map(({ descriptor_name }) => descriptor_name))],
    publicationTypes: [PUBLICATION_TYPES.get(work.type) ?? []].flat(),
    venue: jatsText(location?.source?.display_name ?? location?.raw_source_name?.replace(/^https?:\/\/.*/, '')),
    // A work known only by its year is dated 1 January.
    ...readDate(work.publication_date?.replace(/-01-01$/, '') ?? work.publication_year?.toString()),
    volume: cleanText(biblio?.volume),
    issue: cleanText(biblio?.issue),
    pages: [...new Set([biblio?.first_page, biblio?.last_page].map(cleanText).filter(Boolean))].join('-'),
    doi: readDoi(work.doi),
    issn: location?.source?.issn_l,
    pmid,
    funds: fundsOf(work),
    citedBy: work.cited_by_count,
    retracted: work.is_retracted,
    language: languageOf(work.language),
    publisher: location?.source?.host_organization_name,
    references: work.referenced_works.flatMap((url) => WORK_ID.exec(url)?.map((cited) => `openalex:${cited}`) ?? []),
    sameAs: sameAsOf(work, pmid),
  });
  return { id, url: `https://openalex.org/${id}`, record };
}

const listShape = z.object({
  meta: z.object({ count: z.number(), next_cursor: maybeText }),
  results: z.array(z.unknown()),
});
const errorShape = z.object({ error: z.string(), message: maybeText });

/** Reads a list of works, one work or an error. A list's `cursor` is OpenAlex's own. */
export function readWorks(json: string): Reading {
  const reply = readJson(json, z.unknown());
  const list = listShape.safeParse(reply).data;
  if (list?.meta.count === 0) return { state: 'empty', certain: true };
  if (list) return { ...resultsOf(list.results, readWork, list.meta.count), cursor: list.meta.next_cursor };
  const failure = errorShape.safeParse(reply).data;
  if (failure) return errorReply(failure.message ?? failure.error);
  const hit = readWork(reply);
  return hit ? { state: 'detail', hit } : unknownLayout(say('noWholeList'));
}
