import type { Fill } from '../../db/runs/fills.ts';
import type { ListingState, RunState } from '../../db/schema/runs.ts';
import type { AccessEvent } from '../access/context.ts';
import type { Message } from '../words/message.ts';

export interface SourceReport {
  state: ListingState;
  /** Why it stopped, and what to do about it. */
  reason: string | null;
  /** What `reason` says in English. */
  said?: Message | string;
  /** The site's stated total, summed over the run's queries. */
  total: number | null;
  listed: number;
  /** Rows dropped for a condition that the site could not express. */
  filtered: number;
  /** Rows kept though nothing that Siku read shows whether they meet such a condition. */
  unchecked: number;
  /** Papers whose row or page was worked out without selectors, if there are any. */
  inferred?: number;
  /** Detail pages fetched, and papers whose detail is still wanted from here. */
  details: number;
  missingDetails: number;
  /** Distinct papers among those listed. */
  papers: number;
  /** How many searches it needs, where a query was split. A row that several of them gave is counted once. */
  searches?: number;
  sort: string | null;
  /** Where it ended at a wall or unread: its unfinished queries as they were sent, for a search by hand. */
  toPaste?: string[];
  /** For a recipe: how often each of its fields was found. */
  fields?: Record<string, Fill>;
}

export interface RunReport {
  run: number;
  kind: string;
  state: RunState;
  /** True only when every source searched gave its whole stated total. */
  complete: boolean;
  /** Distinct papers, and how many of them are new to the library. */
  papers: number;
  added: number;
  /** The same for free-form records, where a source gives those. */
  records?: { count: number; added: number };
  limit: number | 'all';
  sources: Record<string, SourceReport>;
}

export interface SourceProgress {
  activity: 'starting' | 'listing' | 'details' | 'waiting' | 'needs-user' | 'stopped';
  total: number | null;
  listed: number;
  details: number;
  /** Papers whose detail this source could still fetch. */
  queued: number;
  secondsLeft: number | null;
  /** How its listing stands: `pending` until it ends. */
  state: ListingState;
}

/** Plain data, so that it can cross to another process or to a page. */
export type CrawlEvent =
  | { type: 'started'; run: number; sources: string[] }
  | { type: 'progress'; source: string; progress: SourceProgress }
  /** Papers stored or updated just now. */
  | { type: 'papers'; ids: number[] }
  /** How far a site crawl has got. */
  | { type: 'pages'; site: string; pages: number; waiting: number; secondsLeft: number }
  | AccessEvent;
