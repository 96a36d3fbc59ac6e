import type { Database } from '../../db/database.ts';
import type { Listing } from '../../db/runs/listings.ts';
import type { Source } from '../../scrapers/contract.ts';
import type { Browsers } from '../access/browser/browsers.ts';
import type { BrowserControls } from '../access/browser/controls.ts';
import type { SourceSettings } from '../access/settings.ts';
import type { Config } from '../config/schema.ts';
import type { CrawlEvent } from './events.ts';
import type { Recheck } from './listing/recheck.ts';
import type { StoredRequest } from './plan/request.ts';
import type { Tape } from './tape.ts';

export interface RunOptions {
  config?: Config;
  /** Sources of your own, which a request can then name. */
  sources?: Source[];
  /** Stops the run in good order. It then reads as partial, and can be resumed. */
  signal?: AbortSignal;
  onEvent?(event: CrawlEvent): void;
  /** Asked before a window is opened for a source that needs the user. Without it, the window opens at once. */
  confirmWindow?(source: string): Promise<boolean>;
  /** Reads and keeps no cookies and no Bloom file: for a library that is thrown away. */
  leaveNoTrace?: boolean;
  controls?: BrowserControls;
  /** Records or replays the run. `withTape` makes one. */
  tape?: Tape;
  /** Has the sources worked by other processes, in place of this one. `withQueue` gives it. */
  shareSources?(run: RunContext, request: StoredRequest, settings: SourceSettings[]): Promise<boolean>;
  /** What a search gave last time, so that only what is new in it is read. */
  recheckOf?(listing: Listing): Recheck;
}

/** What every source of a run shares. */
export interface RunContext extends Pick<RunOptions, 'confirmWindow' | 'leaveNoTrace' | 'tape' | 'recheckOf'> {
  db: Database;
  runId: number;
  config: Config;
  browsers: Browsers;
  headed: boolean;
  /** Set on a worker, where nobody is at hand to pass a wall. */
  workerName?: string;
  signal: AbortSignal;
  emit(event: CrawlEvent): void;
}
