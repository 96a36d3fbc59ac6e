import { SkipItemError } from '../../../src/errors.ts';
import { squash } from '../../../src/paper/fold.ts';
import type { PaperType } from '../../../src/paper/record.ts';
import { say } from '../../../src/words/message.ts';
import type { Hit, Reading, Results } from '../../contract.ts';
import { rowCount } from '../readings.ts';

export const idsOf = ({ hits }: Results): string => hits.map(({ id }) => id).join('\n');

/** A page that shows a title and no more has not been read. Stored, it would pass for the paper's detail. */
export const isThin = (row: Hit, { record }: Hit): boolean =>
  Boolean(row.record.authors?.length) && !row.data && !record.authors?.length && !record.abstract;

/** A row may cut its title short or add a badge to it, and a title not yet filled in says nothing. */
export function titlesAgree(one: Hit, other: Hit): boolean {
  const [first, second] = [squash(one.record.title), squash(other.record.title)];
  return first.includes(second) || second.includes(first);
}

/**
 * The rows that a page shows, each replaced by `complete(row, its data)`, if the data is of these very rows. Data left
 * over from another page or order is not, and gives `undefined`. A row that the data lacks or contradicts stays a row.
 */
export function crossCheck(shown: Results, data: Results, complete: (row: Hit, data: Hit) => Hit): Results | undefined {
  const shownIds = new Set(shown.hits.map(({ id }) => id));
  const strangers = data.hits.filter(({ id }) => !shownIds.has(id));
  if (rowCount(shown) !== rowCount(data) || strangers.length > (shown.unreadable ?? 0)) return undefined;
  const byId = new Map(data.hits.map((hit) => [hit.id, hit]));
  const hits = shown.hits.map((row) => {
    const own = byId.get(row.id);
    return own && titlesAgree(row, own) ? complete(row, own) : row;
  });
  const { unreadable = 0, ...page } = shown;
  const stillUnreadable = unreadable - strangers.length;
  return {
    ...page,
    hits: [...hits, ...strangers],
    total: data.total ?? shown.total,
    ...(stillUnreadable > 0 && { unreadable: stillUnreadable }),
  };
}

/**
 * Throws if results plainly ignore the filters that were set: an ignored filter would otherwise pass as applied.
 * A few strays are allowed, since a site may file a paper under another year than the one that it shows.
 */
export function requireFiltered(reading: Reading, filters: { years?: number[]; types?: PaperType[] }): Reading {
  if (reading.state !== 'results') return reading;
  const { years, types } = filters;
  const strays = reading.hits.filter(
    ({ record: { year, type } }) =>
      (years && year && !years.includes(year)) || (types && type && !types.includes(type)),
  );
  if (strays.length <= 2 + reading.hits.length / 5) return reading;
  throw new SkipItemError(say('filterIgnored'));
}
