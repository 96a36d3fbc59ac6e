import type { Page } from 'playwright';
import type { ListingState } from '../../db/schema/runs.ts';
import { ShutOutError } from '../../scrapers/kit/check-status.ts';
import { BudgetError, PushBackError, RetryError, SikuError, SkipItemError, StopSourceError } from '../errors.ts';
import { type Message, say } from '../words/message.ts';
import { saveFailure } from './browser/evidence.ts';
import type { Session } from './browser/session.ts';
import { type AccessContext, notice } from './context.ts';
import { LayoutError } from './driver.ts';
import type { Pace } from './pace.ts';
import type { SourceSettings } from './settings.ts';

/** Why one item failed or, when it is thrown, why a source stops for this run. The closing table shows it. */
export class Halt extends SikuError {
  readonly state: ListingState;

  constructor(state: ListingState, reason: Message | string) {
    super(reason);
    this.state = state;
  }
}

interface RecoveryOptions {
  /** Of the source or site. */
  name: string;
  session: Session;
  /** How many failing pages are saved. */
  maxSnapshots: number;
  settings?: SourceSettings;
}

interface Attempt {
  pace: Pace;
  tab?: Page;
  /** What to say in place of the error's own words. */
  cause?: Message | string;
  /** When it began, where several are under way at once. */
  startMs?: number;
}

/** What is done about a request that went wrong, alike for a source's pages and a site's pages and files. */
export class Recovery {
  readonly #context: AccessContext;
  readonly #options: RecoveryOptions;
  readonly #pushedBackMs = new Map<Pace, number>();
  #saved = 0;

  constructor(context: AccessContext, options: RecoveryOptions) {
    this.#context = context;
    this.#options = options;
  }

  /**
   * A refusal slows the host down, and a fault has its page saved. Gives the failure, for the caller to count against
   * its item. Throws `Halt` when the host must be left alone, and any other error as it is.
   */
  async from(error: unknown, attempt: Attempt): Promise<Halt> {
    this.#context.signal.throwIfAborted();
    if (!(error instanceof SikuError)) throw error;
    const { tab, cause = error.said } = attempt;
    if (error instanceof PushBackError) {
      await this.#slowDown(error, cause, attempt);
      return new Halt('throttled', cause);
    }
    if (error instanceof BudgetError) throw new Halt('budget', cause);
    const stops = error instanceof StopSourceError;
    if (!(stops || error instanceof RetryError || error instanceof SkipItemError)) throw error;
    const path = await this.savePage(tab);
    const state = error instanceof LayoutError ? 'unknown-layout' : 'failed';
    const halt = new Halt(state, path ? say('withSavedPage', { cause, path }) : cause);
    if (stops) throw halt;
    return halt;
  }

  async #slowDown(error: PushBackError, cause: Message | string, { pace, startMs = Infinity }: Attempt): Promise<void> {
    // Tabs that were under way together have met one refusal, not several.
    if (startMs < (this.#pushedBackMs.get(pace) ?? 0)) return;
    this.#pushedBackMs.set(pace, Date.now());
    const seconds = Math.ceil((await pace.pushedBack(cause, error.retryAfterMs, error instanceof ShutOutError)) / 1000);
    if (this.#context.recording?.replay) return;
    const waiting = notice(say('waitingAfterPushBack', { seconds, cause }), this.#options.name);
    this.#context.emit({ ...waiting, pauseSeconds: seconds });
  }

  /** Gives the path that the tab's page was saved at, if it was. */
  async savePage(tab: Page | undefined): Promise<string | undefined> {
    if (!tab) return undefined;
    const { name, session, maxSnapshots, settings } = this.#options;
    const { config } = this.#context;
    const path = ++this.#saved <= maxSnapshots ? await saveFailure(tab, { name, config, settings }) : undefined;
    await session.pause(tab);
    return path;
  }
}
