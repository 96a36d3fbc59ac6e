import { FIELDS, type FieldsLike, type MergeRule, PAPER_FIELDS, type PaperField } from '../fields.ts';
import { isBlank } from '../kept-observation.ts';
import type { Corrections, PaperRecord } from '../record.ts';
import { isCut, isOpening } from '../wholeness.ts';
import { type Candidate, hasNumbers, hasRead, isChinese, isPrinted, type Merit, ranked } from './precedence.ts';

/** For each field that has a value, the id of the observation that gave it. */
export type Origins = Partial<Record<PaperField, number | 'user'>>;
type JointField = FieldsLike<{ merge: 'joint' }>;

const MERITS: Record<Exclude<MergeRule, 'joint' | 'never'>, (name: PaperField) => Merit[]> = {
  first: () => [],
  specific: (name) => [(record) => record[name] !== 'other'],
  whole: (name) => [(record) => !isOpening(`${record[name]}`), (record) => !isCut(`${record[name]}`)],
  longest: (name) => [(record) => (record[name] as string | unknown[]).length],
  highest: (name) => [(record) => record[name]],
};
const RULES = PAPER_FIELDS.map((name) => {
  const { merge } = FIELDS[name];
  return { name, merits: merge === 'joint' ? undefined : MERITS[merge](name) };
});

function best(candidates: Candidate[], name: PaperField, merits: Merit[] = []): Candidate | undefined {
  const givers = candidates.filter(({ record }) => !isBlank(record[name]));
  return ranked(givers, [hasRead(name), ...merits])[0];
}

/** CNKI writes issue 3 as 03. */
function isSameIssue(record: PaperRecord, other: PaperRecord | undefined): boolean {
  return record.issue?.replace(/^0+/, '') === other?.issue?.replace(/^0+/, '') && record.year === other?.year;
}

/** Who belongs where holds only for the list of authors that it came with. */
function bylineGivers(candidates: Candidate[]) {
  const authors = best(candidates, 'authors', [isChinese, ({ authorsCut }) => !authorsCut]);
  const mapsAuthors = (record: PaperRecord): boolean =>
    Boolean(record.authorAffiliations) && `${record.authors}` === `${authors?.record.authors}`;
  const affiliations = best(candidates, 'affiliations', [isChinese, mapsAuthors]);
  const authorAffiliations = affiliations && mapsAuthors(affiliations.record) ? affiliations : undefined;
  return { authors, authorsCut: authors, affiliations, authorAffiliations };
}

/** Where and when it appeared comes from one printed record, as far as that goes. */
function imprintGivers(candidates: Candidate[]) {
  const printed = candidates.filter(
    (one) => isPrinted(one.record, one) && (one.record.year || one.record.date || one.record.issue),
  );
  const current = printed.length > 0 ? printed : candidates;
  const onlineFirst = printed.length > 0 ? undefined : best(candidates, 'onlineFirst', MERITS.highest('onlineFirst'));
  const hasPrintedPages: Merit = (_, { habits }) => habits.pages === 'printed';
  const [numbered] = ranked(current, [
    hasNumbers,
    hasRead('issue'),
    hasRead('volume'),
    hasPrintedPages,
    ({ pages }) => Boolean(pages),
  ]);
  // CNKI's exports may count pages from the front of the issue's file, and no pages are better than wrong ones.
  const givesPrintedPages = ({ source, depth, record }: Candidate): boolean =>
    !(source === 'cnki' && depth === 'import') && isSameIssue(record, numbered?.record);
  const pages = numbered?.record.pages ? numbered : best(current.filter(givesPrintedPages), 'pages');
  const datesIssue =
    numbered &&
    hasNumbers(numbered.record, numbered) &&
    !isBlank(numbered.record.year) &&
    hasRead('year')(numbered.record, numbered);
  const year = datesIssue ? numbered : (best(current, 'year') ?? best(candidates, 'year'));
  const inYear = current.filter(({ record }) => !year?.record.year || record.date?.startsWith(`${year.record.year}`));
  const date = best(inYear, 'date', MERITS.longest('date'));
  return { onlineFirst, volume: numbered, issue: numbered, pages, year, date };
}

/** Takes each field from one of the candidates, by the field's merge rule. */
export function chooseFields(candidates: Candidate[]): { fields: Corrections; origins: Origins } {
  const jointGivers: Record<JointField, Candidate | undefined> = {
    ...bylineGivers(candidates),
    ...imprintGivers(candidates),
    opening: best(candidates, 'abstract') ? undefined : best(candidates, 'opening'),
    // These are gathered from all the records, once the paper's own DOI is settled.
    otherDois: undefined,
  };
  const fields: Record<string, unknown> = {};
  const origins: Origins = {};
  for (const { name, merits } of RULES) {
    const giver = merits ? best(candidates, name, merits) : jointGivers[name as JointField];
    if (!giver || isBlank(giver.record[name])) continue;
    fields[name] = giver.record[name];
    origins[name] = giver.id;
  }
  return { fields, origins };
}
