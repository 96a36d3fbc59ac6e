import { InputError } from '../../src/errors.ts';
import type { Query, QueryField } from '../../src/paper/query.ts';
import { say } from '../../src/words/message.ts';
import type { Search, Sort, Translation } from '../contract.ts';
import { conditionsWithDois, doisIn, wildcardNotes, wordsOf } from '../kit/api/boolean-search.ts';
import { encodeParameters, printParameters, verbatimParameters } from '../kit/api/parameters.ts';
import { asksForWords, requireLength, requireSearchable, type Term } from '../kit/query/conditions.ts';
import { allowedTypes, isAboutTypes, yearRange } from '../kit/query/filters.ts';
import { facts } from './facts.ts';
import { workTypesOf } from './parser.ts';

export const WORKS_URL = 'https://api.crossref.org/works';
/** With a cursor, which may be long, the address stays under the 8 KB at which servers commonly stop. */
const MAX_ENCODED_CHARACTERS = 4000;

const PARAMETERS: Partial<Record<QueryField, string>> = {
  title: 'query.bibliographic',
  author: 'query.author',
  affiliation: 'query.affiliation',
  venue: 'query.container-title',
};
/** A cursor cannot be sorted by publication date, and unless relevance is asked for it may follow no order at all. */
const SORTS: Record<Sort, string> = { relevance: 'relevance', date: 'created', citations: 'is-referenced-by-count' };
const VERBATIM = {
  names: /^(?:filter|query(?:\.[\w-]+)?)$/,
  searches: ['query=', 'query.FIELD='],
  source: facts.labels,
};

export type Plan = Record<string, string>;

/** Terms of which every match of a condition holds at least one. */
function wantedTerms(query: Query): Term[] {
  if (!asksForWords(query)) return [];
  if (query.kind === 'term') return [query];
  return query.kind === 'and' || query.kind === 'or' ? query.parts.flatMap(wantedTerms) : [];
}

/** A record must match each parameter, but any one of its words will do. So this finds more than was asked for. */
function wordParameters(conditions: Query[]): Plan {
  const words = new Map<string, Set<string>>();
  for (const terms of conditions.map(wantedTerms)) {
    const [only = 'query', ...others] = new Set(terms.map(({ field }) => PARAMETERS[field] ?? 'query'));
    const name = others.length > 0 ? 'query' : only;
    for (const text of terms.map((term) => wordsOf(term.text)).filter(Boolean))
      words.set(name, (words.get(name) ?? new Set<string>()).add(text));
  }
  return Object.fromEntries([...words].map(([name, texts]) => [name, [...texts].join(' ')]));
}

function verbatimOf({ terms }: Search): Plan | undefined {
  if (terms.kind !== 'verbatim') return undefined;
  const given = verbatimParameters(terms.text, VERBATIM) ?? { query: terms.text.trim() };
  if (Object.values(given).some(Boolean)) return given;
  throw new InputError(say('verbatimEmpty', { source: facts.labels }));
}

export function translate(search: Search): Translation<Plan> {
  const conditions = conditionsWithDois(search);
  const verbatim = verbatimOf(search);
  // A repeated filter means OR, so only one condition can be said with each, and none that the user has written.
  const isFree = (filter: string): boolean => !verbatim?.filter?.includes(`${filter}:`);
  const byDoi = verbatim ? undefined : conditions.find(doisIn);
  const words = verbatim ?? (byDoi ? {} : wordParameters(conditions));
  if (!byDoi && Object.keys(words).length === 0) requireSearchable(undefined, facts.labels);

  const takesYears = isFree('-pub-date');
  const { from, to } = yearRange(takesYears ? conditions : []);
  const types = allowedTypes(conditions);
  const typeValues = types.includes('other') || !isFree('type') ? [] : workTypesOf(types);
  const filter = [
    verbatim?.filter,
    ...((byDoi && doisIn(byDoi)) ?? []).map((doi) => `doi:${doi}`),
    from !== undefined && `from-pub-date:${from}`,
    to !== undefined && `until-pub-date:${to}`,
    ...typeValues.map((value) => `type:${value}`),
  ];
  const isExpressed = (condition: Query): boolean =>
    condition === byDoi ||
    (takesYears && condition.kind === 'years') ||
    (typeValues.length > 0 && !types.includes('preprint') && isAboutTypes(condition));

  const parameters = { ...words, filter: filter.filter(Boolean).join(',') };
  const sort = SORTS[search.sort ?? 'relevance'];
  requireLength(encodeParameters(parameters), MAX_ENCODED_CHARACTERS, facts.labels);
  return {
    text: printParameters(parameters),
    where: say('afterAddress', { address: `${WORKS_URL}?` }),
    field: verbatim ? say('asWritten') : Object.keys(words).join(', ') || 'doi',
    sort,
    unexpressed: conditions.filter((condition) => !isExpressed(condition)),
    notes: wildcardNotes(conditions, facts.labels),
    plan: { ...parameters, sort, order: 'desc' },
  };
}
