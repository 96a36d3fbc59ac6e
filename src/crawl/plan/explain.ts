import type { Search, Source, Terms, Translation } from '../../../scrapers/contract.ts';
import { conditionsOf, leavesOf } from '../../../scrapers/kit/query/conditions.ts';
import { narrowestSearches } from '../../../scrapers/kit/query/narrowest-searches.ts';
import type { Recording } from '../../access/transport.ts';
import type { Config } from '../../config/schema.ts';
import { InputError } from '../../errors.ts';
import { hasHan } from '../../paper/fold.ts';
import type { Query } from '../../paper/query.ts';
import { formatQuery } from '../../search/query/format-query.ts';
import { type Message, say, word } from '../../words/message.ts';
import { lackedFields } from '../details/exports.ts';
import { chooseSources, leftOutNotes } from './choose-sources.ts';
import type { CrawlRequest } from './request.ts';

/** One search as one source will be asked it. */
export interface Explanation extends Record<'text' | 'where' | 'field' | 'sort', string> {
  source: string;
  label: string;
  /** As the user gave it. */
  query: string;
  /** How many searches of the site `text` stands for. */
  searches: number;
  /** Conditions that Siku checks itself, since the site cannot. */
  filteredLocally: string[];
  /** What the user should know before it runs. */
  notes: string[];
  /** The same as messages, for an edge to word in the user's language. */
  said: Required<Pick<Translation, 'where' | 'field' | 'sort' | 'notes'>>;
  search: Search;
}

function describeTerms(terms: Terms): string {
  if (terms.kind === 'keywords') return terms.keywords.join(' ');
  return terms.kind === 'query' ? formatQuery(terms.query) : terms.text;
}

/** The user's own conditions that Siku has to check, for one or more of the searches that answer `terms`. */
function locallyChecked(terms: Terms, translations: Translation[]): Query[] {
  const unexpressed = translations.flatMap((translation) => translation.unexpressed);
  if (translations.length === 1) return unexpressed;
  const loose = new Set(unexpressed.flatMap(leavesOf).map((leaf) => formatQuery(leaf)));
  return conditionsOf({ terms }).filter((one) => leavesOf(one).some((leaf) => loose.has(formatQuery(leaf))));
}

function explainSearches(
  source: Source,
  terms: Terms,
  searches: Search[],
  wantedSort: Search['sort'],
  runNotes: Message[],
): Explanation[] {
  const { name, label, labels = label } = source;
  const translations = searches.map((search) => source.translate(search));
  const checked = locallyChecked(terms, translations);
  const filteredLocally = checked.map((condition) => formatQuery(condition));
  const query = describeTerms(terms);
  const count = translations.reduce((sum, { searches = 1 }) => sum + searches, 0);
  return searches.map((search, at) => {
    const { text, where, field, sort, searches: joined = 1, notes: ownNotes = [] } = translations[at] as Translation;
    const notes = [
      ...ownNotes,
      ...runNotes,
      searches.length > 1 && say('needsManySearches', { source: labels, count }),
      checked.length > 0 &&
        say('filteredLocally', { source: labels, conditions: formatQuery({ kind: 'and', parts: checked }) }),
      source.language === 'en' && hasHan(text) && say('chineseAtEnglishSource', { source: labels }),
      wantedSort &&
        !source.sorts.includes(wantedSort) &&
        say('sortNotOffered', { source: labels, wanted: wantedSort, sort }),
    ].flatMap((note) => note || []);
    return {
      source: name,
      label,
      query,
      text,
      where: word(where),
      field: word(field),
      sort: word(sort),
      searches: joined,
      filteredLocally,
      notes: notes.map((note) => word(note)),
      said: { where, field, sort, notes },
      search,
    };
  });
}

/** `leftOut`: what `leftOutNotes` says of the request. */
export function explainFor(
  source: Source,
  request: CrawlRequest,
  recording?: Recording,
  leftOut: Message[] = [],
): Explanation[] {
  const everything = source.needsNoQuery && request.searches.length === 0 ? '*' : undefined;
  const text = request.verbatim?.[source.name] ?? everything;
  const searches: Terms[] = text === undefined ? request.searches : [{ kind: 'verbatim', text }];
  if (searches.length === 0) throw new InputError(say('nothingToSearchAt', { source: source.labels ?? source.label }));
  const sort = source.sorts.find((offered) => offered === request.sort);
  // A site remembers the last order chosen, and an API does not.
  const usualSort = source.kind === 'browser' ? source.sorts[0] : undefined;
  const journals = request.journals?.length ? { journals: request.journals } : {};
  const lacks = request.fast && source.export;
  const notes = lacks
    ? [...leftOut, say('exportLacks', { source: source.labels ?? source.label, fields: lackedFields(lacks) })]
    : leftOut;
  return searches.flatMap((terms) => {
    if (!describeTerms(terms).trim()) throw new InputError(say('searchEmpty'));
    const wanted = { terms, sort: request.sort, ...journals };
    const planned =
      recording?.replay?.searchesFor(source, wanted) ??
      narrowestSearches(source, { terms, sort: sort ?? usualSort, ...journals });
    recording?.listener.searchesPlanned?.(source.name, wanted, planned);
    return explainSearches(source, terms, planned, request.sort, notes);
  });
}

/**
 * What a crawl would send to each source. It throws `InputError` for a query that a site would cut short.
 * @example await explain({ searches: [{ kind: 'query', query: parseQuery('RNN year:2020..') }] });
 */
export async function explain(request: CrawlRequest, config: Config = {}): Promise<Explanation[]> {
  const leftOut = await leftOutNotes(request, config);
  return (await chooseSources(request, config)).flatMap((source) => explainFor(source, request, undefined, leftOut));
}
