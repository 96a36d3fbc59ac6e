import type { Query } from '../../../src/paper/query.ts';
import type { Leaf } from './conditions.ts';

/** A site's operators, with their spaces: `' AND '`. `not` joins two sides: `' NOT '`, `' ANDNOT '`. */
export interface Syntax {
  and: string;
  or: string;
  not: string;
  leaf(leaf: Leaf): string;
}

/** Prints a query that `widen` gave. Every inner group is bracketed, since sites differ on which operator binds first. */
export function printQuery(query: Query, syntax: Syntax): string {
  if (query.kind === 'term' || query.kind === 'years') return syntax.leaf(query);
  if (query.kind === 'not') throw new Error('A NOT needs something on its left: widen the query first.');
  const operand = (part: Query): string =>
    part.kind === 'and' || part.kind === 'or' ? `(${printQuery(part, syntax)})` : printQuery(part, syntax);
  if (query.kind === 'or') return query.parts.map(operand).join(syntax.or);
  const wanted = query.parts.filter((part) => part.kind !== 'not').map(operand);
  const excluded = query.parts.flatMap((part) => (part.kind === 'not' ? [operand(part.part)] : []));
  return [wanted.join(syntax.and), ...excluded].join(syntax.not);
}

/** Letters and digits with no space, and not an operator's name: no site reads such text as syntax. */
export function isBareWord(text: string): boolean {
  return /^[\p{L}\p{N}]+$/u.test(text) && !/^(and|or|not|andnot)$/i.test(text);
}

/**
 * A user's text between quotes that it cannot close. No site documents an escape, and all of them ignore punctuation
 * when matching, so the quote mark (with the curly and wide forms that sites fold into it) and `\` become spaces.
 */
export function quoteText(text: string, quote: '"' | "'" = '"'): string {
  const breaking = quote === '"' ? /["“”＂\\\s\p{Cc}]+/gu : /['‘’＇\\\s\p{Cc}]+/gu;
  return `${quote}${text.replace(breaking, ' ').trim()}${quote}`;
}
