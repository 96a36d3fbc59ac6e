import { type Message, say } from '../words/message.ts';
import type { SearchResult } from './search-types.ts';

const HINT_CODES = { not: 'searchedAsWord', field: 'searchedAsText', wildcard: 'searchedWithoutWildcard' } as const;

/** What the user should know of how a query was read and what it left out, a sentence each. */
export function searchNotes({ hints, undated }: Pick<SearchResult, 'hints' | 'undated'>): Message[] {
  const notes = hints.map(({ kind, typed, meant }) => say(HINT_CODES[kind], { typed, meant }));
  if (undated > 0) notes.push(undated === 1 ? say('oneUndatedLeftOut') : say('undatedLeftOut', { count: undated }));
  return notes;
}
