import { expect, onTestFinished, test, vi } from 'vitest';
import { RobotsCache } from '../../src/access/robots.ts';

test.each([
  ['rules are kept for a day', async () => ({}), 24 * 3_600_000],
  ['a failure is kept for as long as was asked', () => Promise.reject(new Error('down')), 600_000],
])('%s', async (_, answer, lifeMs) => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const [cache, read] = [new RobotsCache(600_000), vi.fn(answer)];
  const readsAfter = async (ms) => {
    vi.advanceTimersByTime(ms);
    await cache.of(`https://site.test/${ms}`, read).catch(() => {});
    return read.mock.calls.length;
  };
  expect([await readsAfter(0), await readsAfter(lifeMs - 1), await readsAfter(1)]).toEqual([1, 1, 2]);
});
