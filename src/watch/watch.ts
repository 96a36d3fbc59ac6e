import type { StoredWatch } from '../../db/watches/watches.ts';
import type { CrawlRequest } from '../crawl/plan/request.ts';

export type WatchRequest = Omit<CrawlRequest, 'limit' | 'sort' | 'headed'>;
export type Watch = StoredWatch<WatchRequest>;

/** A watch has no limit. Where a source has no date order, its own is used. */
export const crawlOf = (request: WatchRequest): CrawlRequest => ({ ...request, limit: 'all', sort: 'date' });
