import { fieldNameLike } from './query-names.ts';
import { scanQuery } from './scan-query.ts';
import type { Hint } from './search-types.ts';

const EXCLUDED = /^[-－](\p{L}.*)$/u;
/** `A*` and `RRT*` are names. */
const TRUNCATED = /\p{Ll}{2}\*/u;
const FIELDED = /^(\p{L}{2,12})[:：](.*)$/u;

/**
 * Words that were searched as text, though they look like syntax.
 * @param isEmpty nothing was found. Titles are full of colons, so only then is a field's name suspected.
 */
export function queryHints(text: string, isEmpty: boolean): Hint[] {
  return scanQuery(text).flatMap(({ kind, text: typed, position }): Hint[] => {
    if ((kind === 'word' || kind === 'phrase') && TRUNCATED.test(typed))
      return [{ kind: 'wildcard', typed, meant: typed.replaceAll('*', '') }];
    if (kind !== 'word') return [];
    // A dash that touches a bracket or a quote on its left is a hyphen, as in (R)-ketamine.
    const excluded = /^\s?$/.test(text.charAt(position - 1)) && EXCLUDED.exec(typed)?.[1];
    if (excluded) return [{ kind: 'not', typed, meant: `NOT ${excluded}` }];
    const [, name, value] = FIELDED.exec(typed) ?? [];
    const field = isEmpty && name && fieldNameLike(name);
    return field ? [{ kind: 'field', typed, meant: `${field}:${value}` }] : [];
  });
}
