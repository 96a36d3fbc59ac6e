import { InputError } from '../../../src/errors.ts';
import type { Query } from '../../../src/paper/query.ts';
import { type Message, say, type Value } from '../../../src/words/message.ts';
import type { Search, Terms } from '../../contract.ts';

/** The same query with no double negation, no group of one, and no group directly inside one of its own kind. */
export function flattened(query: Query): Query {
  if (query.kind === 'term' || query.kind === 'years') return query;
  if (query.kind === 'not') {
    const part = flattened(query.part);
    return part.kind === 'not' ? part.part : { kind: 'not', part };
  }
  const parts = query.parts.map(flattened).flatMap((part) => (part.kind === query.kind ? part.parts : [part]));
  return parts.length === 1 && parts[0] ? parts[0] : { kind: query.kind, parts };
}

function queriesOf(terms: Terms): Query[] {
  if (terms.kind === 'verbatim') return [];
  if (terms.kind === 'query') return [terms.query];
  const field = terms.field === 'subject' ? 'any' : terms.field;
  return terms.keywords.map((text) => ({ kind: 'term', field, text, quoted: false }));
}

/**
 * A search as one query: the conditions, of its terms and of `within`, that must all hold. A source takes out those
 * that it sets as filters and gives the rest to `widen`. Verbatim text is not among them.
 */
export function conditionsOf({ terms, within = [] }: Search): Query[] {
  const query = flattened({ kind: 'and', parts: [...queriesOf(terms), ...within] });
  return query.kind === 'and' ? query.parts : [query];
}

export type Term = Extract<Query, { kind: 'term' }>;
export type Leaf = Extract<Query, { kind: 'term' | 'years' }>;

export function leavesOf(query: Query): Leaf[] {
  if (query.kind === 'term' || query.kind === 'years') return [query];
  return query.kind === 'not' ? leavesOf(query.part) : query.parts.flatMap(leavesOf);
}

export const termsOf = (query: Query): Term[] => leavesOf(query).filter((leaf) => leaf.kind === 'term');

/** A query with each term changed. `negated`: it stands under an odd number of NOTs. */
export function mapTerms(query: Query, change: (term: Term, negated: boolean) => Query, negated = false): Query {
  if (query.kind === 'term') return change(query, negated);
  if (query.kind === 'years') return query;
  if (query.kind === 'not') return { kind: 'not', part: mapTerms(query.part, change, !negated) };
  return { kind: query.kind, parts: query.parts.map((part) => mapTerms(part, change, negated)) };
}

/** Quotes each term under a NOT. Sites match an unquoted one loosely, and excluding that would lose wanted papers. */
export const exactWhereExcluded = (query: Query): Query =>
  mapTerms(query, (term, negated) => (negated ? { ...term, quoted: true } : term));

/** In a query, a word with no field may stand in an author's or a venue's name. `note` says where a site does not look. */
export function unfieldedNotes({ terms }: Search, note: Message): Message[] {
  return terms.kind === 'query' && termsOf(terms.query).some(({ field }) => field === 'any') ? [note] : [];
}

/** Whether every match must hold some words: years, types and exclusions alone would ask for most of a site. */
export function asksForWords(query: Query): boolean {
  if (query.kind === 'term') return query.field !== 'type' && query.field !== 'source';
  if (query.kind === 'and') return query.parts.some(asksForWords);
  return query.kind === 'or' && query.parts.every(asksForWords);
}

/** The query that `widen` left, or an `InputError` if the site would have nothing to look for. `hint` says what it takes. */
export function requireSearchable(query: Query | undefined, source: Value, hint: Value = ''): Query {
  if (query && asksForWords(query)) return query;
  throw new InputError(say('cannotSearch', { source, hint }));
}

/** A query that the site would take if it were shorter. */
export class TooLongError extends InputError {}

/** The text, or an `InputError` if the site would cut it short. Length is counted as a form's `maxlength` counts it. */
export function requireLength(text: string, maxCharacters: number, source: Value): string {
  if (text.length <= maxCharacters) return text;
  throw new TooLongError(say('tooLongForSource', { source, most: maxCharacters, length: text.length }));
}
