import { FIELDS, isList, PAPER_FIELDS, type PaperField } from '../fields.ts';
import type { KeptObservation } from '../kept-observation.ts';
import type { Corrections, HabitsOf, Paper, PaperSource } from '../record.ts';
import { chooseFields, type Origins } from './choose-fields.ts';
import { impliedType } from './implied-type.ts';
import { type Candidate, inPrecedence } from './precedence.ts';

const CORE_FIELDS = PAPER_FIELDS.filter((name) => 'core' in FIELDS[name]);

function sourcesOf(observations: KeptObservation[]): PaperSource[] {
  const order = ({ source, key }: KeptObservation): string => `${source} ${key}`;
  return observations
    .toSorted((a, b) => (order(a) < order(b) ? -1 : 1))
    .flatMap(({ source, sourceId: id, url, places, record }): PaperSource[] =>
      places.length === 0
        ? [{ source, id, url, file: null, index: null, ...(record.inferred && { inferred: true }) }]
        : places
            .toSorted((a, b) => (a.file === b.file ? (a.index ?? 0) - (b.index ?? 0) : a.file < b.file ? -1 : 1))
            .map((place) => ({ source, id, url, ...place })),
    );
}

function doisBeside(own: string | null | undefined, candidates: Candidate[]): string[] {
  const dois = new Map<string, string>();
  for (const { record } of candidates) {
    for (const doi of [record.doi, ...(record.otherDois ?? [])]) if (doi) dois.set(doi.toLowerCase(), doi);
  }
  dois.delete(own?.toLowerCase() ?? '');
  return [...dois.values()];
}

/** One paper from its observations, field by field. Their order does not matter. docs/matching.md has the precedence. */
export function derivePaper(
  observations: KeptObservation[],
  habitsOf: HabitsOf,
  corrections: Corrections = {},
): { paper: Paper; origins: Origins } {
  const candidates = inPrecedence(observations, habitsOf);
  const { fields, origins } = chooseFields(candidates);
  if ('authors' in corrections) delete fields.authorsCut;
  if ('authors' in corrections || 'affiliations' in corrections) delete fields.authorAffiliations;
  if ('year' in corrections && !fields.date?.startsWith(`${corrections.year}`)) delete fields.date;
  if (corrections.date) fields.year = Number(corrections.date.slice(0, 4));
  if (corrections.date) origins.year = 'user';
  for (const [name, value] of Object.entries(corrections)) {
    origins[name as PaperField] = 'user';
    if (value === null) delete fields[name as PaperField];
    else Object.assign(fields, { [name]: value });
  }
  if (!('type' in corrections)) fields.type = impliedType(fields);
  for (const name of Object.keys(origins))
    if (!(name in fields || name in corrections)) delete origins[name as PaperField];

  // A DOI that the user replaced was wrong, so it is not kept as a further one.
  const otherDois = 'doi' in corrections ? [] : doisBeside(fields.doi, candidates);
  const oldest = observations.reduce((a, b) => (a.id < b.id ? a : b));
  const paper: Record<string, unknown> = { id: oldest.id };
  for (const name of CORE_FIELDS) paper[name] = isList(name) ? [] : null;
  paper.type = 'other';
  paper.title = '';
  if (fields.date && !('year' in corrections)) paper.year = Number(fields.date.slice(0, 4));
  if (otherDois.length > 0) paper.otherDois = otherDois;
  Object.assign(paper, fields, { addedAt: oldest.addedAt, sources: sourcesOf(observations) });
  return { paper: paper as unknown as Paper, origins };
}
