import { InputError } from '../../../src/errors.ts';
import type { Query } from '../../../src/paper/query.ts';
import { say, type Value } from '../../../src/words/message.ts';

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
