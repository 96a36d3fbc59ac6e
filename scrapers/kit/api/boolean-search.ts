import type { Query } from '../../../src/paper/query.ts';
import { type Message, say, type Value } from '../../../src/words/message.ts';
import type { Search } from '../../contract.ts';
import { conditionsOf, type Leaf, mapTerms, requireSearchable, type Term, termsOf } from '../query/conditions.ts';
import { printQuery, type Syntax } from '../query/print-query.ts';
import { type Abilities, widen } from '../query/widen.ts';

/** The words of a term, without any sign that an API reads as syntax. Their indexes ignore such signs anyway. */
export const wordsOf = (text: string): string => text.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}'’.-]*/gu)?.join(' ') ?? '';

/** Whether it holds a word such as C++ or C#, for which an API finds every C. Siku then checks the rows itself. */
export const losesSigns = (query: Query): boolean =>
  termsOf(query).some(({ field, text }) => field !== 'doi' && /[\p{L}\p{N}][+#]/u.test(text));

/** What to tell the user of a closing `*`, at an API that is not sent one. */
export const wildcardNotes = (conditions: Query[], source: Value): Message[] =>
  conditions
    .flatMap(termsOf)
    .filter(({ text }) => /\p{L}\*$/u.test(text))
    .map(({ text }) => say('noWildcard', { source, words: wordsOf(text) }));

const DOI = /^(?:(?:https?:\/\/)?(?:dx\.)?doi\.org\/)?(10\.\d{4,9}\/\S+)$/i;

/** A search's conditions, in which a DOI or its link is a bare `doi:` term even where no field was named. */
export function conditionsWithDois(search: Search): Query[] {
  const asDoi = (term: Term): Term => {
    const doi = term.field === 'any' || term.field === 'doi' ? DOI.exec(term.text)?.[1] : undefined;
    return doi ? { ...term, field: 'doi', text: doi } : term;
  };
  return conditionsOf(search).map((condition) => mapTerms(condition, asDoi));
}

/** The DOIs of `doi:a` or `doi:a OR doi:b`, if that is all the condition says and a filter can hold them. */
export function doisIn(condition: Query): string[] | undefined {
  const parts = condition.kind === 'or' ? condition.parts : [condition];
  const dois = parts.flatMap((part) => (part.kind === 'term' && part.field === 'doi' ? part.text : []));
  return dois.length === parts.length && dois.every((doi) => DOI.test(doi) && !/[,|+]/.test(doi)) ? dois : undefined;
}

interface Language {
  label: Value;
  /** What it can search, for the message when that is nothing. */
  hint: Message;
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
