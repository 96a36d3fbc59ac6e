import { listedRecords, listedRows } from '../../db/crawled.ts';
import type { Database } from '../../db/database.ts';
import type { Listing } from '../../db/listings.ts';
import { groupBy } from '../paper/group-by.ts';
import { filteredRows } from './sift-rows.ts';

export type RowCounts = Pick<Listing, 'total' | 'listed' | 'filtered'>;

/** A crawl's listings, with the searches that one query was split into at a source together. */
export const byQuery = (listings: Listing[]): Listing[][] => [
  ...groupBy(listings, ({ source, query }) => JSON.stringify([source, query])).values(),
];

/** The counts of one query's searches, with each row once. Rows that were not read may still be twice in the total. */
export async function distinctCounts(db: Database, listings: Listing[]): Promise<RowCounts> {
  if (listings.length === 1) return listings[0] as Listing;
  const [taken, dropped] = [new Set<string>(), new Set<string>()];
  let [read, stated] = [0, 0];
  for (const listing of listings) {
    read += listing.listed + listing.filtered;
    stated += listing.total ?? Number.NaN;
    if (listing.listed > 0)
      for (const rowsOf of [listedRows, listedRecords])
        for (const { key } of await rowsOf(db, listing.id)) taken.add(key);
    if (listing.filtered > 0) for (const { key } of await filteredRows(listing).list(db, 'done')) dropped.add(key);
  }
  const filtered = [...dropped].filter((key) => !taken.has(key)).length;
  const repeats = read - taken.size - filtered;
  return { total: Number.isNaN(stated) ? null : stated - repeats, listed: taken.size, filtered };
}
