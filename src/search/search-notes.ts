import type { Remarks } from './find-matches.ts';

/** What the user should know of how a query was read and what it left out, a sentence each. */
export function searchNotes({ hints, undated }: Remarks): string[] {
  const notes = hints.map(({ kind, typed, meant }) =>
    kind === 'not'
      ? `${typed} was searched as a word to find. To leave it out, write: ${meant}`
      : `${typed} was searched as plain text. To search a field, write: ${meant}`,
  );
  if (undated === 0) return notes;
  const papers =
    undated === 1 ? '1 more paper matches but has' : `${undated.toLocaleString('en')} more papers match but have`;
  return [
    ...notes,
    `${papers} no year, and so ${undated === 1 ? 'is' : 'are'} left out. NOT year:1000.. finds papers with no year.`,
  ];
}
