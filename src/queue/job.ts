import type { ListingState } from '../../db/schema/runs.ts';
import type { PaceRules } from '../access/pace.ts';
import { Halt } from '../access/recover.ts';
import type { StoredRequest } from '../crawl/plan/request.ts';
import { InputError, messageOf, RetryError, SetupError, SikuError, withoutPasswords } from '../errors.ts';
import type { CrawlEvent, SourceProgress } from '../run/events.ts';
import type { PageTask } from '../site/frontier.ts';
import type { SiteRequest } from '../site/request.ts';

/** All of one source's work in a paper crawl: its links and cookies belong to one browser context. */
export interface SourceOrder {
  kind: 'source';
  request: StoredRequest;
  source: string;
  /** The user's own recipe, which the worker's machine may not have. */
  recipe?: { path: string; base64: string };
  /** How the coordinator would have reached it. */
  pace: PaceRules;
  loopback: boolean;
  /** Every source's requests a second, for the balancer. */
  rates: [string, number][];
}

export type SiteStep = { kind: 'page' | 'sitemap'; task: PageTask } | { kind: 'find-sitemaps' };
/** `shift` is new each time that a command takes up the run. */
export type SiteOrder = SiteStep & { request: SiteRequest; shift: string };
export type Order = SourceOrder | SiteOrder;

export type Notice = Extract<CrawlEvent, { type: 'notice' }>;

export interface JobReport {
  /** The latest, and how many there have been. */
  notices: Notice[];
  noticeCount: number;
  progress?: SourceProgress;
  isListingFreely?: boolean;
}

interface JobFault {
  kind: 'halt' | 'retry' | 'input' | 'failure';
  message: string;
  state?: ListingState;
}

export interface JobOutcome {
  result?: unknown;
  fault?: JobFault;
}

/** An error as data. */
export function faultOf(error: unknown, workerName: string): JobFault {
  const message = withoutPasswords(messageOf(error));
  if (error instanceof Halt) return { kind: 'halt', message, state: error.state };
  if (error instanceof RetryError) return { kind: 'retry', message };
  const cause = error instanceof SikuError ? message : `${message} (its log has more).`;
  return { kind: error instanceof InputError ? 'input' : 'failure', message: `On the worker ${workerName}: ${cause}` };
}

/** The error again, of the class that makes the engine react as it would have to its own. */
export function errorOf({ kind, message, state = 'failed' }: JobFault): SikuError {
  if (kind === 'halt') return new Halt(state, message);
  return new { retry: RetryError, input: InputError, failure: SetupError }[kind](message);
}
