import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { PaceRow } from '../../db/runs/paces.ts';
import { type Message, say } from '../words/message.ts';
import { Halt } from './recover.ts';

const JITTER = 0.3;
const MAX_SLOWDOWN = 16;
const RECOVERY_PER_SUCCESS = 0.9;
/** What is doubled after a refusal, where the interval itself is next to nothing. */
const LEAST_BACKOFF_MS = 100;
const MAX_REFUSALS = 5;
const COOL_DOWN_MS = 30 * 60_000;
/** Asked to wait longer than this, a source stops and leaves the rest to `resume`. */
const LONGEST_WAIT_MS = 10 * 60_000;

/** Alters one host's pace atomically, wherever it is kept. Its clock is the only one that the pace goes by. */
export type PaceLedger = <Result>(change: (pace: PaceRow, nowMs: number) => Result) => Promise<Result>;

export interface PaceRules {
  intervalMs: number;
  /** Requests a day. */
  budget?: number;
  /** Whether repeated refusals keep later runs away too. Not so for loopback. */
  coolsDown: boolean;
}

/** A browser that may have no window. A cool-down that only such a browser has earned is kept apart. */
export interface HeadlessPace {
  ledger: PaceLedger;
  isHeadless(): boolean;
}

/** The sites' day, which is China's, so that machines in different time zones count the same one. */
const dayOf = (nowMs: number): string => new Date(nowMs + 8 * 3_600_000).toISOString().slice(0, 10);
const timeOf = (ms: number): string => new Date(ms).toLocaleString('sv').slice(0, 16);

function requireCool({ cool_until_ms }: PaceRow, now: number, isHeadless = false): void {
  if (cool_until_ms <= now) return;
  const cause = say('coolingDown', { time: timeOf(cool_until_ms) });
  throw new Halt('throttled', isHeadless ? say('tryHeaded', { cause }) : cause);
}

/** When one host may next be asked for something. */
export class Pace {
  readonly #ledger: PaceLedger;
  readonly #rules: PaceRules;
  readonly #headless: HeadlessPace | undefined;
  readonly #inOrder = pLimit(1);
  #intervalMs: number;
  #lastTurnsMs: number[] = [];
  #refusals = 0;
  #shutOuts = 0;
  #successes = 0;
  /** What today's budget had left after the last turn. */
  requestsLeft = Infinity;

  constructor(ledger: PaceLedger, rules: PaceRules, headless?: HeadlessPace) {
    this.#headless = headless;
    this.#ledger = ledger;
    this.#rules = rules;
    this.#intervalMs = rules.intervalMs;
  }

  /** The mean time between requests while the site is content. */
  get meanGapMs(): number {
    return this.#intervalMs * (1 + JITTER / 2);
  }

  /** What a request has lately cost, waits and slow pages included. */
  get observedGapMs(): number {
    const [first = 0] = this.#lastTurnsMs;
    const gaps = this.#lastTurnsMs.length - 1;
    return Math.max(this.meanGapMs, gaps > 2 ? ((this.#lastTurnsMs[gaps] as number) - first) / gaps : 0);
  }

  /** How many bare refusals a headless browser has met since it last got further. */
  get shutOuts(): number {
    return this.#shutOuts;
  }

  /** Never below the interval that the user set. */
  slowTo(intervalMs: number): void {
    this.#intervalMs = Math.max(this.#rules.intervalMs, intervalMs);
  }

  /** Resolves when one request may go. Throws `Halt` when the budget is spent or the host is cooling down. */
  turn(signal: AbortSignal): Promise<void> {
    return this.#inOrder(async () => {
      if (this.#rules.coolsDown && this.#headless?.isHeadless())
        await this.#headless.ledger((pace, now) => requireCool(pace, now, true));
      // A turn is claimed when it is due, not booked ahead, so a refusal met meanwhile by any process still delays it.
      for (;;) {
        signal.throwIfAborted();
        const waitMs = await this.#ledger((pace, now) => this.#claim(pace, now));
        if (waitMs === 0) return;
        await sleep(waitMs, undefined, { signal });
      }
    });
  }

  #claim(pace: PaceRow, now: number): number {
    requireCool(pace, now);
    if (pace.day !== dayOf(now)) Object.assign(pace, { day: dayOf(now), requests: 0, slowdown: 1, refusals: 0 });
    const { budget = Infinity } = this.#rules;
    if (pace.requests >= budget) throw new Halt('budget', say('dailyBudgetSpent', { budget }));
    pace.slowdown = Math.max(1, pace.slowdown * RECOVERY_PER_SUCCESS ** this.#successes);
    if (this.#successes > 0) pace.refusals = 0;
    this.#successes = 0;
    // A clock that was set back must not leave the last turn in the future.
    pace.last_turn_ms = Math.min(pace.last_turn_ms, now);
    const dueMs = Math.max(pace.not_before_ms, pace.last_turn_ms + this.#intervalMs * pace.slowdown * pace.jitter);
    if (dueMs > now) return Math.ceil(dueMs - now);
    this.#lastTurnsMs = [...this.#lastTurnsMs.slice(-10), now];
    // With no interval and no budget there is nothing to count, so the ledger is written only once a second.
    if (this.#intervalMs === 0 && budget === Infinity && now - pace.last_turn_ms < 1000) return 0;
    pace.last_turn_ms = now;
    // Drawn once for all: if each process drew its own, the lowest would win, and more of them would mean a faster pace.
    pace.jitter = 1 + Math.random() * JITTER;
    pace.requests += 1;
    this.requestsLeft = budget - pace.requests;
    return 0;
  }

  /** The run got further. Only this speeds a slowed host up again: an error reply is often a quick one. */
  succeeded(): void {
    this.#refusals = 0;
    this.#shutOuts = 0;
    this.#successes += 1;
  }

  /** Holds every request back for a while after a fault, without counting it as a refusal. */
  async pause(failures: number): Promise<void> {
    await this.#ledger((pace, now) => {
      pace.not_before_ms = Math.max(pace.not_before_ms, now + this.#backoffMs(failures - 1));
    });
  }

  /**
   * Slows the host down and gives the wait. Throws `Halt` after repeated refusals, or when the wait is long.
   * `isBare`: the refusal said nothing of the pace.
   */
  async pushedBack(cause: Message | string, retryAfterMs = 0, isBare = false): Promise<number> {
    this.#refusals += 1;
    if (isBare && this.#headless?.isHeadless()) this.#shutOuts += 1;
    const shutOut = this.#shutOuts === this.#refusals ? this.#headless : undefined;
    const hadSuccess = this.#successes > 0;
    this.#successes = 0;
    const outcome = await this.#ledger((pace, now) => {
      // Requests that several processes had under way together have met one refusal, not several.
      pace.refusals = hadSuccess ? 1 : pace.refusals + Number(now >= pace.not_before_ms);
      const refusals = Math.max(this.#refusals, pace.refusals);
      const waitMs = Math.ceil(Math.max(retryAfterMs, this.#backoffMs(refusals)));
      pace.slowdown = Math.min(MAX_SLOWDOWN, pace.slowdown * 2);
      if (refusals < MAX_REFUSALS && waitMs <= LONGEST_WAIT_MS) {
        pace.not_before_ms = Math.max(pace.not_before_ms, now + waitMs);
        return { waitMs };
      }
      const coolMs = this.#rules.coolsDown ? Math.max(waitMs, COOL_DOWN_MS) : Math.ceil(retryAfterMs);
      // A window gets one try, at the slowed pace. If that is refused too, the cool-down is for all.
      if (shutOut && coolMs > 0) Object.assign(pace, { refusals: MAX_REFUSALS - 1 });
      else Object.assign(pace, { cool_until_ms: now + coolMs, refusals: 0 });
      return { untilMs: coolMs > 0 ? now + coolMs : undefined };
    });
    if (outcome.waitMs !== undefined) return outcome.waitMs;
    const { untilMs } = outcome;
    if (untilMs) await shutOut?.ledger((pace) => Object.assign(pace, { cool_until_ms: untilMs }));
    const reason = untilMs ? say('leftAloneUntil', { cause, time: timeOf(untilMs) }) : cause;
    throw new Halt('throttled', shutOut ? say('tryHeaded', { cause: reason }) : reason);
  }

  #backoffMs(doublings: number): number {
    return Math.ceil(Math.max(this.#intervalMs, LEAST_BACKOFF_MS) * 2 ** doublings);
  }
}
