import { InputError } from '../../../src/errors.ts';
import type { Query } from '../../../src/paper/query.ts';

/** Whether every match must hold some words: years, types and exclusions alone would ask for most of a site. */
export function asksForWords(query: Query): boolean {
  if (query.kind === 'term') return query.field !== 'type' && query.field !== 'source';
  if (query.kind === 'and') return query.parts.some(asksForWords);
  return query.kind === 'or' && query.parts.every(asksForWords);
}

/** The query that `widen` left, or an `InputError` if the site would have nothing to look for. `hint` says what it takes. */
export function requireSearchable(query: Query | undefined, label: string, hint?: string): Query {
  if (query && asksForWords(query)) return query;
  const cause = `${label} cannot search for this query${hint ? ` (${hint})` : ''}`;
  throw new InputError(`${cause}: add a word that every result must have, or leave ${label} out with --source.`);
}

/** A query that the site would take if it were shorter. */
export class TooLongError extends InputError {}

/** The text, or an `InputError` if the site would cut it short. Length is counted as a form's `maxlength` counts it. */
export function requireLength(text: string, maxCharacters: number, label: string): string {
  if (text.length <= maxCharacters) return text;
  throw new TooLongError(
    `${label} takes a query of at most ${maxCharacters} characters, and this one comes to ${text.length}; ` +
      'shorten it, or split it into several searches.',
  );
}
