import { type StandInPaper, wholeDate } from '../papers/paper.ts';

const FIELD_VALUES = {
  title: (paper) => [paper.title, paper.titleEn],
  keyword: (paper) => [...paper.keywords, ...(paper.keywordsEn ?? [])],
  abstract: (paper) => [paper.abstract, paper.abstractEn, paper.opening],
  author: (paper) => [...paper.authors, ...(paper.authorsEn ?? [])],
  firstAuthor: (paper) => [paper.authors[0]],
  affiliation: (paper) => paper.affiliations,
  firstAffiliation: (paper) => [paper.affiliations[0]],
  venue: (paper) => [paper.venue, paper.venueEn],
  fund: (paper) => paper.funds,
  doi: (paper) => [paper.doi],
  issn: (paper) => [paper.issn],
  classCode: (paper) => paper.classCodes ?? [],
  reference: (paper) => paper.references ?? [],
  supervisor: (paper) => paper.supervisors ?? [],
} satisfies Record<string, (paper: StandInPaper) => (string | undefined)[]>;

export type Field = keyof typeof FIELD_VALUES;
export const SUBJECT: Field[] = ['title', 'keyword', 'abstract'];
export const ANY_FIELD: Field[] = [...SUBJECT, 'author', 'affiliation', 'venue', 'fund', 'doi'];

/** A test of a paper, with the words that it looks for, which the sites highlight and rank by. */
export interface Condition {
  holds(paper: StandInPaper): boolean;
  terms: string[];
}

const fold = (text: string): string => text.normalize('NFKC').toLowerCase().trim();
const foldedFields = new WeakMap<StandInPaper, Partial<Record<Field, string[]>>>();

function foldedValues(paper: StandInPaper, field: Field): string[] {
  const fields = foldedFields.get(paper) ?? {};
  foldedFields.set(paper, fields);
  fields[field] ??= FIELD_VALUES[field](paper).flatMap((value) => (value ? [fold(value)] : []));
  return fields[field];
}

export const where = (holds: Condition['holds']): Condition => ({ holds, terms: [] });
export const not = (condition: Condition): Condition => where((paper) => !condition.holds(paper));

export const allOf = (conditions: Condition[]): Condition => ({
  holds: (paper) => conditions.every((condition) => condition.holds(paper)),
  terms: conditions.flatMap((condition) => condition.terms),
});

export const anyOf = (conditions: Condition[]): Condition => ({
  holds: (paper) => conditions.some((condition) => condition.holds(paper)),
  terms: conditions.flatMap((condition) => condition.terms),
});

/** An exact phrase must be the whole of a name or keyword, but may stand anywhere in running text. */
export function phrase(fields: Field[], text: string, exact = false): Condition {
  const wanted = fold(text);
  if (wanted === '*') return { holds: () => true, terms: [wanted] };
  if (!wanted) return where(() => false);
  const whole = exact && fields.every((field) => ['keyword', 'author', 'firstAuthor'].includes(field));
  const fits = (value: string): boolean => (whole ? value === wanted : value.includes(wanted));
  return { holds: (paper) => fields.some((field) => foldedValues(paper, field).some(fits)), terms: [text.trim()] };
}

export const everyWord = (fields: Field[], text: string): Condition =>
  allOf(
    text
      .trim()
      .split(/\s+/)
      .map((word) => phrase(fields, word)),
  );

/** What a search box finds: the text as it stands where the search is exact, and otherwise each of its words. */
export const typed = (fields: Field[], text: string, exact: boolean): Condition =>
  exact ? phrase(fields, text, true) : everyWord(fields, text);

/** Each bound is a year or a whole date, and is included. A paper with no date is in no range. */
export function published(from: string, to: string): Condition {
  return where((paper) => {
    const date = wholeDate(paper);
    return date !== undefined && date.slice(0, from.length) >= from && date.slice(0, to.length) <= to;
  });
}

/** The site would not understand the query. */
export class BadQueryError extends Error {}

type Connective = 'and' | 'or' | 'not';

export interface Term {
  /** The field and its operator as typed, such as `TI%`; empty outside any field. */
  field: string;
  text: string;
  quoted: boolean;
}

/** What sets one site's expert syntax apart from another's. */
export interface Grammar {
  /** Sticky, with one named group for each kind of token: `open`, `close`, `connective`, `field`, `quoted`, `bare`. */
  token: RegExp;
  connectives: Record<string, Connective>;
  /** Whether "and" binds tighter than "or". Otherwise they apply from left to right. */
  andFirst: boolean;
  condition(term: Term): Condition;
}

const MAX_DEPTH = 50;

function tokenise(expression: string, pattern: RegExp): Record<string, string | undefined>[] {
  const tokens = [];
  for (let position = 0; position < expression.length; position = pattern.lastIndex) {
    pattern.lastIndex = position;
    const groups = pattern.exec(expression)?.groups;
    if (!groups) throw new BadQueryError(`Cannot read the expression at character ${position + 1}`);
    tokens.push(groups);
  }
  return tokens;
}

export function parseExpression(expression: string, grammar: Grammar): Condition {
  const tokens = tokenise(expression.trim().replace(/\s+/g, ' '), grammar.token);
  let position = 0;

  function operand(field: string, depth: number): Condition {
    if (depth > MAX_DEPTH) throw new BadQueryError('The expression is nested too deeply');
    const token = tokens[position++] ?? {};
    if (token.field) return operand(token.field.replaceAll(' ', ''), depth + 1);
    const text = token.quoted ?? token.bare;
    if (text !== undefined) return grammar.condition({ field, text, quoted: token.quoted !== undefined });
    if (!token.open) throw new BadQueryError('A term is missing');
    const inner = sequence(field, depth + 1);
    if (!tokens[position++]?.close) throw new BadQueryError('A bracket is not closed');
    return inner;
  }

  function sequence(outerField: string, depth: number): Condition {
    const alternatives: Condition[] = [];
    let required = [operand(outerField, depth)];
    while (position < tokens.length && !tokens[position]?.close) {
      const spelt = tokens[position]?.connective;
      if (spelt) position++;
      const connective = spelt ? grammar.connectives[spelt.toLowerCase()] : 'and';
      // A sign goes on in the field before it, as in SU='a'+'b'.
      const isSign = spelt?.length === 1 && !outerField;
      const field = isSign ? tokens.slice(0, position).findLast((token) => token.field)?.field : outerField;
      const next = operand(field?.replaceAll(' ', '') ?? '', depth);
      if (connective !== 'or') required.push(connective === 'not' ? not(next) : next);
      else if (grammar.andFirst) {
        alternatives.push(allOf(required));
        required = [next];
      } else required = [anyOf([allOf(required), next])];
    }
    return anyOf([...alternatives, allOf(required)]);
  }

  const condition = sequence('', 0);
  if (position < tokens.length) throw new BadQueryError('A bracket is not opened');
  return condition;
}
