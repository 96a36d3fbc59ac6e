import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright';
import { RetryError } from '../../../src/errors.ts';
import { say } from '../../../src/words/message.ts';

const FIRST_PAUSE_MS = 15;
const LONGEST_PAUSE_MS = 250;

/** What a promise yields within some time, or undefined. */
export async function settledWithin<Value>(promise: Promise<Value>, timeoutMs: number): Promise<Value | undefined> {
  const timer = new AbortController();
  try {
    return await Promise.race([promise, sleep(timeoutMs, undefined, { signal: timer.signal })]);
  } finally {
    timer.abort();
  }
}

/** Looks at a tab until `look` finds something, which may be any of several states. Undefined once the time is up. */
export async function pollFor<Found>(
  page: Page,
  timeoutMs: number,
  look: () => Promise<Found | undefined>,
): Promise<Found | undefined> {
  const deadline = performance.now() + timeoutMs;
  for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(pauseMs * 1.5, LONGEST_PAUSE_MS)) {
    if (page.isClosed()) throw new RetryError(say('tabClosed'));
    const found = await settledWithin(look(), Math.max(deadline - performance.now(), LONGEST_PAUSE_MS));
    if (found !== undefined || performance.now() >= deadline) return found;
    await sleep(pauseMs);
  }
}
