import type { Query } from '../../src/paper/query.ts';
import type { Search } from '../contract.ts';
import { printQuery, type Syntax } from '../translate/print-query.ts';
import { requireSearchable } from '../translate/refusals.ts';
import type { Leaf } from '../translate/terms-of.ts';
import { type Abilities, widen } from '../translate/widen.ts';
import { losesSigns } from './words-of.ts';

interface Language {
  label: string;
  /** What it can search, for the message when that is nothing. */
  hint: string;
  takes: Abilities['leaf'];
  syntax: Syntax;
}

/** One Boolean expression for a search's conditions, joined to its verbatim text if it has any. */
export function booleanSearch(
  { terms }: Search,
  conditions: Query[],
  { label, hint, takes, syntax }: Language,
): { text: string; unexpressed: Query[] } {
  const text = terms.kind === 'verbatim' ? terms.text.trim() : '';
  const verbatim: Leaf | undefined = text ? { kind: 'term', field: 'any', text, quoted: false } : undefined;
  const { query, unexpressed } = widen(verbatim ? [verbatim, ...conditions] : conditions, {
    leaf: (leaf, negated) => leaf === verbatim || (takes(leaf, negated) && !(negated && losesSigns(leaf))),
    or: true,
    not: true,
  });
  const asked = requireSearchable(query, label, hint);
  const leaf = (one: Leaf): string => (one === verbatim ? `(${text})` : syntax.leaf(one));
  return {
    text: asked === verbatim ? text : printQuery(asked, { ...syntax, leaf }),
    unexpressed: conditions.filter((condition) => unexpressed.includes(condition) || losesSigns(condition)),
  };
}
