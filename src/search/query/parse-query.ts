import { InputError } from '../../errors.ts';
import type { Query, QueryField } from '../../paper/query.ts';
import { PAPER_TYPES } from '../../paper/record.ts';
import { type Message, say, word } from '../../words/message.ts';
import { type FieldName, originNamed, typeNamed } from './names.ts';
import { type Lexeme, scanQuery } from './scan-query.ts';

const SHOWN_CHARACTERS = 30;

/** A malformed query. The message marks the place with ▶, which needs no fixed-width font as a caret would. */
export class QueryError extends InputError {
  /** Where in the query, from 0, in UTF-16 units. */
  readonly position: number;
  /** What is wrong, in English and without the place. */
  readonly reason: string;

  constructor(reason: Message, query: string, position: number) {
    const [before, after] = [query.slice(0, position), query.slice(position)];
    const left = before.length > SHOWN_CHARACTERS ? `…${before.slice(-SHOWN_CHARACTERS)}` : before;
    const right = after.length > SHOWN_CHARACTERS ? `${after.slice(0, SHOWN_CHARACTERS)}…` : after;
    const excerpt = `${left}▶${right}`.replace(/\s/g, ' ');
    super(say('queryFault', { reason, character: position + 1, excerpt }));
    this.position = position;
    this.reason = word(reason);
  }
}

export const MAX_QUERY_LENGTH = 4000;
export const MAX_QUERY_DEPTH = 20;
export const MAX_QUERY_TERMS = 300;

const TITLE_WORDS = 5;
const TITLE_HAN_CHARACTERS = 10;
const FUNCTION_WORD = /^(an|the|of|in|on|to|for|with|by|from|is|are|was|were|but|does|do|as|at|and)$/i;
const SEARCHABLE = /[\p{L}\p{N}]/u;
/** Punctuation that parts one typed word into several terms. */
const BETWEEN_CHARACTERS = /(?<=\p{Lo})\p{P}+(?=\p{Lo})/u;
const YEARS = /^(\d{4})?(\.{2,3}|。。|[-–—~至到]{1,2})?(\d{4})?$/;

function joined(kind: 'and' | 'or', given: Query[]): Query {
  const parts = given.flatMap((part) => (part.kind === kind ? part.parts : [part]));
  return parts.length === 1 && parts[0] ? parts[0] : { kind, parts };
}

function yearsOf(text: string): Query | Message {
  const bare = text.normalize('NFKC').replaceAll('年', '');
  const [, sign, orEqual, bound] = /^([<>])(=?)(\d{4})$/.exec(bare) ?? [];
  if (sign === '>') return { kind: 'years', from: Math.min(9999, Number(bound) + (orEqual ? 0 : 1)) };
  if (sign === '<') return { kind: 'years', to: Math.max(0, Number(bound) - (orEqual ? 0 : 1)) };
  const [, from, dots, end] = YEARS.exec(bare) ?? [];
  if ((!from && !end) || (end && !dots)) return say('queryYearUnread');
  const to = dots ? end : from;
  if (from && to && from > to) return say('queryYearsReversed');
  return { kind: 'years', ...(from && { from: Number(from) }), ...(to && { to: Number(to) }) };
}

/** Recursive descent. NOT binds tightest, then AND (written or not), then OR. */
class Parser {
  readonly #text: string;
  readonly #lexemes: Lexeme[];
  #next = 0;

  constructor(text: string, lexemes: Lexeme[]) {
    this.#text = text;
    this.#lexemes = lexemes;
  }

  parse(): Query {
    const query = this.#alternatives('any', 0);
    const extra = this.#lexemes[this.#next];
    return extra ? this.#fail(say('bracketClosesNothing'), extra) : query;
  }

  #fail(reason: Message, { position }: Lexeme): never {
    throw new QueryError(reason, this.#text, position);
  }

  #take(kind: Lexeme['kind']): boolean {
    const found = this.#lexemes[this.#next]?.kind === kind;
    if (found) this.#next++;
    return found;
  }

  #alternatives(scope: FieldName, depth: number): Query {
    const parts = [this.#conditions(scope, depth)];
    while (this.#take('OR')) parts.push(this.#conditions(scope, depth));
    return joined('or', parts);
  }

  #conditions(scope: FieldName, depth: number): Query {
    const parts = [this.#operand(scope, depth)];
    for (;;) {
      const kind = this.#lexemes[this.#next]?.kind;
      if (!kind || kind === 'OR' || kind === ')') return joined('and', parts);
      this.#take('AND');
      parts.push(this.#operand(scope, depth));
    }
  }

  #operand(scope: FieldName, depth: number): Query {
    const previous = this.#lexemes[this.#next - 1];
    const lexeme = this.#lexemes[this.#next++];
    if (!lexeme || lexeme.kind === ')' || lexeme.kind === 'AND' || lexeme.kind === 'OR') {
      if (previous) this.#fail(say('termShouldFollow', { text: previous.text.trim() }), previous);
      const first = lexeme as Lexeme;
      this.#fail(
        first.kind === ')' ? say('bracketClosesNothing') : say('termShouldPrecede', { text: first.text }),
        first,
      );
    }
    if (lexeme.kind === 'lone-quote') this.#fail(say('quoteNeverClosed'), lexeme);
    if (lexeme.kind === 'word' || lexeme.kind === 'phrase') return this.#term(scope, lexeme);
    if (lexeme.kind === 'field') {
      if (previous?.kind === 'field') this.#fail(say('termShouldFollow', { text: previous.text.trim() }), previous);
      return this.#operand(lexeme.field, depth);
    }
    if (depth >= MAX_QUERY_DEPTH) this.#fail(say('queryTooDeep', { limit: MAX_QUERY_DEPTH }), lexeme);
    if (lexeme.kind === 'NOT') return { kind: 'not', part: this.#operand(scope, depth + 1) };
    const inner = this.#alternatives(scope, depth + 1);
    return this.#take(')') ? inner : this.#fail(say('bracketNeverClosed'), lexeme);
  }

  #term(scope: FieldName, lexeme: Lexeme): Query {
    const quoted = lexeme.kind === 'phrase';
    const { text } = lexeme;
    const value = text.replace(/[,;，；、]$/, '');
    const term = (field: QueryField, text: string): Query => ({ kind: 'term', field, text, quoted });
    if (scope === 'year') {
      const years = yearsOf(value);
      return 'code' in years ? this.#fail(years, lexeme) : years;
    }
    if (scope === 'type') {
      return term(scope, typeNamed(value) ?? this.#fail(say('queryTypeUnknown', { types: PAPER_TYPES }), lexeme));
    }
    return term(scope, scope === 'source' ? (originNamed(value) ?? text) : text);
  }
}

const isOperator = ({ kind }: Lexeme): boolean => kind === 'AND' || kind === 'OR' || kind === 'NOT';

/** How far the text reads as a title rather than as a query. Whoever names a field is writing a query. */
function likenessToTitle(text: string, lexemes: Lexeme[]): 'none' | 'likely' | 'capitals' {
  if (lexemes.some(({ kind }) => kind === 'field')) return 'none';
  const words = lexemes.filter(({ kind }) => kind === 'word');
  const isBesideWord = (at: number): boolean => [at - 1, at + 1].some((next) => lexemes[next]?.kind === 'word');
  const isSentence = lexemes.some(
    ({ kind, text }, at) => kind === 'word' && FUNCTION_WORD.test(text) && isBesideWord(at),
  );
  if (isSentence && !/[\p{Ll}\p{Lo}]/u.test(text)) return 'capitals';
  if (lexemes.some(isOperator)) {
    // A reviewer's long query has sentences in it too, but seldom one this long, and seldom without brackets or quotes.
    const isBare = lexemes.every((lexeme) => lexeme.kind === 'word' || isOperator(lexeme));
    const runs = lexemes.map(({ kind }) => (kind === 'word' ? 'w' : ' ')).join('');
    return isSentence && isBare && runs.includes('w'.repeat(TITLE_WORDS)) ? 'likely' : 'none';
  }
  const isLong = words.length >= TITLE_WORDS || (text.match(/\p{sc=Han}/gu)?.length ?? 0) >= TITLE_HAN_CHARACTERS;
  return isLong ? 'likely' : 'none';
}

/** Every word of the text, with nothing read as syntax. */
export function literalQuery(text: string): Query {
  const words = text.split(/[\s()（）"＂“”:：,;，；、]+/).filter((word) => SEARCHABLE.test(word));
  if (words.length === 0)
    return { kind: 'term', field: 'any', text: text.replace(/["＂“”]/g, '').trim(), quoted: true };
  return joined(
    'and',
    words.map((word) => ({
      kind: 'term',
      field: 'any',
      text: /^(AND|OR|NOT)$/.test(word.normalize('NFKC')) ? word.toLowerCase() : word,
      quoted: false,
    })),
  );
}

/**
 * Parses the query language of docs/search.md. Empty text and `*` give an `and` of no parts, which everything matches.
 * Text that is malformed but reads as a title is taken word by word; any other throws `QueryError`.
 * @example parseQuery('author:周志华 year:2018..2024 (RNN OR 循环神经网络)')
 */
export function parseQuery(text: string): Query {
  if (text.length > MAX_QUERY_LENGTH) {
    throw new QueryError(say('queryTooLong', { limit: MAX_QUERY_LENGTH }), text, MAX_QUERY_LENGTH);
  }
  if (/^\s*[*＊]?$/.test(text.trimEnd())) return { kind: 'and', parts: [] };
  const lexemes = scanQuery(text).filter(
    ({ kind, text }) => (kind !== 'word' && kind !== 'phrase') || SEARCHABLE.test(text),
  );
  let terms = 0;
  for (const { kind, text: term, position } of lexemes) {
    if (kind === 'phrase') terms++;
    if (kind === 'word') terms += term.split(BETWEEN_CHARACTERS).length;
    if (terms > MAX_QUERY_TERMS)
      throw new QueryError(say('queryTooManyTerms', { limit: MAX_QUERY_TERMS }), text, position);
  }
  const likeness = likenessToTitle(text, lexemes);
  // As an operator, the NOT of "SMOKING IS NOT A RISK" would shut out the very paper. AND and OR do no such harm.
  const negatesItself = likeness === 'capitals' && lexemes.some(({ kind }) => kind === 'NOT');
  if (lexemes.length === 0 || negatesItself) return literalQuery(text);
  try {
    return new Parser(text, lexemes).parse();
  } catch (error) {
    if (likeness === 'none' || !(error instanceof QueryError)) throw error;
    return literalQuery(text);
  }
}
