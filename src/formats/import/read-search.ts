import { sourceNamed } from '../../../scrapers/source-named.ts';
import { InputError } from '../../errors.ts';
import { say } from '../../words/message.ts';
import { readSavedDate } from './fields/read-numbers.ts';

/** The search behind the files, for reports. */
export interface Search {
  /** The database that was searched. */
  source?: string;
  query?: string;
  /** The day of the search. */
  date?: string;
  /** How many records the database said that it had found. */
  total?: number;
}

export const MAX_SOURCE_CHARS = 100;
const MAX_TOTAL = 1_000_000_000;

/** Checks what the user says of a search, and spells it as Siku does. */
export function readSearch({ source, query, date, total }: Search): Search {
  const name = source?.trim();
  if (name === '' || (name && name.length > MAX_SOURCE_CHARS))
    throw new InputError(say('databaseNameLength', { limit: MAX_SOURCE_CHARS }));
  if (total !== undefined && !(Number.isInteger(total) && total >= 0 && total <= MAX_TOTAL))
    throw new InputError(say('statedTotalForm'));
  const day = date === undefined ? undefined : (readSavedDate(date).date ?? '');
  if (day !== undefined && day.length < 'YYYY-MM-DD'.length)
    throw new InputError(say('searchDateForm', { date: `${date}` }));
  return { source: name && (sourceNamed(name) ?? name), query: query?.trim() || undefined, date: day, total };
}
