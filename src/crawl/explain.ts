import type { Search, Source, Terms, Translation } from '../../scrapers/contract.ts';
import { searchesFor } from '../../scrapers/translate/alternatives.ts';
import type { Config } from '../config/schema.ts';
import { InputError } from '../errors.ts';
import { hasHan } from '../paper/fold.ts';
import { formatQuery } from '../search/format-query.ts';
import { chooseSources } from './choose-sources.ts';
import type { CrawlRequest } from './request.ts';
import type { Tape } from './tape.ts';

/** One search as one source will be asked it. */
export interface Explanation extends Pick<Translation, 'text' | 'where' | 'field' | 'sort'> {
  source: string;
  label: string;
  /** As the user gave it. */
  query: string;
  /** Conditions that Siku checks itself, since the site cannot. */
  filteredLocally: string[];
  /** What the user should know before it runs. */
  notes: string[];
  search: Search;
}

function describeTerms(terms: Terms): string {
  if (terms.kind === 'keywords') return terms.keywords.join(' ');
  return terms.kind === 'query' ? formatQuery(terms.query) : terms.text;
}

function explainSearch(source: Source, terms: Terms, search: Search, wantedSort: Search['sort']): Explanation {
  const { text, where, field, sort, unexpressed, notes: ownNotes = [] } = source.translate(search);
  const filteredLocally = unexpressed.map((condition) => formatQuery(condition));
  const notes = [
    ...ownNotes,
    filteredLocally.length > 0 &&
      `${source.label} cannot be asked for ${formatQuery({ kind: 'and', parts: unexpressed })}; Siku searches wider and filters the results, keeping those that lack the field.`,
    source.language === 'en' &&
      hasHan(text) &&
      `Chinese terms are about to go to ${source.label}, which is an English source and will find little.`,
    wantedSort &&
      search.sort !== wantedSort &&
      `${source.label} cannot be sorted by ${wantedSort}; its own order (${sort}) is used.`,
  ].filter((note) => typeof note === 'string');
  return {
    source: source.name,
    label: source.label,
    query: describeTerms(terms),
    text,
    where,
    field,
    sort,
    filteredLocally,
    notes,
    search,
  };
}

export function explainFor(source: Source, request: CrawlRequest, tape?: Tape): Explanation[] {
  const everything = source.needsNoQuery && request.searches.length === 0 ? '*' : undefined;
  const text = request.verbatim?.[source.name] ?? everything;
  const searches: Terms[] = text === undefined ? request.searches : [{ kind: 'verbatim', text }];
  if (searches.length === 0)
    throw new InputError(
      `There is nothing to search ${source.label} for: give it a keyword or a query, or leave it out.`,
    );
  const sort = source.sorts.find((offered) => offered === request.sort);
  // A site remembers the last order chosen, and an API does not.
  const usualSort = source.kind === 'browser' ? source.sorts[0] : undefined;
  return searches.flatMap((terms) => {
    if (!describeTerms(terms).trim()) throw new InputError('A search is empty.');
    const plan = (): Search[] => searchesFor(source, { terms, sort: sort ?? usualSort });
    const planned = tape?.searchesFor(source, { terms, sort: request.sort }, plan) ?? plan();
    return planned.map((search) => explainSearch(source, terms, search, request.sort));
  });
}

/**
 * What a crawl would send to each source. It throws `InputError` for a query that a site would cut short.
 * @example await explain({ searches: [{ kind: 'query', query: parseQuery('RNN year:2020..') }] });
 */
export async function explain(request: CrawlRequest, config: Config = {}): Promise<Explanation[]> {
  return (await chooseSources(request, config)).flatMap((source) => explainFor(source, request));
}
