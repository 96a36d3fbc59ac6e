import type { Query } from '../../src/paper/query.ts';
import { termsOf } from '../translate/terms-of.ts';

/** The words of a term, without any sign that an API reads as syntax. Their indexes ignore such signs anyway. */
export const wordsOf = (text: string): string => text.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}'’.-]*/gu)?.join(' ') ?? '';

/** Whether it holds a word such as C++ or C#, for which an API finds every C. Siku then checks the rows itself. */
export const losesSigns = (query: Query): boolean =>
  termsOf(query).some(({ field, text }) => field !== 'doi' && /[\p{L}\p{N}][+#]/u.test(text));

/** What to tell the user of a closing `*`, at an API that is not sent one. */
export const wildcardNotes = (conditions: Query[], label: string): string[] =>
  conditions
    .flatMap(termsOf)
    .filter(({ text }) => /\p{L}\*$/u.test(text))
    .map(
      ({ text }) => `${label} is asked for "${wordsOf(text)}", not for every word that begins so; give those with OR.`,
    );
