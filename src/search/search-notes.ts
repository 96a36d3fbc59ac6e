import type { Remarks } from './find-matches.ts';
import type { Hint } from './search-types.ts';

const ADVICE: Record<Hint['kind'], (meant: string) => string> = {
  not: (meant) => `a word to find. To leave it out, write: ${meant}`,
  field: (meant) => `plain text. To search a field, write: ${meant}`,
  wildcard: (meant) => `${meant}, since there are no wildcards. Join the forms of the word with OR.`,
};

/** What the user should know of how a query was read and what it left out, a sentence each. */
export function searchNotes({ hints, undated }: Remarks): string[] {
  const notes = hints.map(({ kind, typed, meant }) => `${typed} was searched as ${ADVICE[kind](meant)}`);
  if (undated === 0) return notes;
  const papers =
    undated === 1 ? '1 more paper matches but has' : `${undated.toLocaleString('en')} more papers match but have`;
  return [
    ...notes,
    `${papers} no year, and so ${undated === 1 ? 'is' : 'are'} left out. NOT year:1000.. finds papers with no year.`,
  ];
}
