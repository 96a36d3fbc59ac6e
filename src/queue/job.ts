import type { ListingState } from '../../db/schema/runs.ts';
import type { Notice } from '../access/context.ts';
import type { PaceRules } from '../access/pace.ts';
import { Halt } from '../access/recover.ts';
import type { StoredRequest } from '../crawl/plan/request.ts';
import { InputError, RetryError, SetupError, SikuError, saidBy, withoutPasswords } from '../errors.ts';
import type { SourceProgress } from '../run/events.ts';
import type { PageTask } from '../site/frontier.ts';
import type { SiteRequest } from '../site/request.ts';
import { type Message, say } from '../words/message.ts';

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

export interface JobReport {
  /** The latest, and how many there have been. */
  notices: Notice[];
  noticeCount: number;
  progress?: SourceProgress;
  isListingFreely?: boolean;
}

interface JobFault {
  kind: 'halt' | 'retry' | 'input' | 'failure';
  said: Message | string;
  state?: ListingState;
}

export interface JobOutcome {
  result?: unknown;
  fault?: JobFault;
}

/** An error as data. */
export function faultOf(error: unknown, workerName: string): JobFault {
  const hide = (_: string, value: unknown): unknown => (typeof value === 'string' ? withoutPasswords(value) : value);
  const said: Message | string = JSON.parse(JSON.stringify(saidBy(error), hide));
  if (error instanceof Halt) return { kind: 'halt', said, state: error.state };
  if (error instanceof RetryError) return { kind: 'retry', said };
  const cause = error instanceof SikuError ? said : say('logHasMore', { cause: said });
  return {
    kind: error instanceof InputError ? 'input' : 'failure',
    said: say('onWorker', { worker: workerName, cause }),
  };
}

/** The error again, of the class that makes the engine react as it would have to its own. */
export function errorOf({ kind, said, state = 'failed' }: JobFault): SikuError {
  if (kind === 'halt') return new Halt(state, said);
  return new { retry: RetryError, input: InputError, failure: SetupError }[kind](said);
}
