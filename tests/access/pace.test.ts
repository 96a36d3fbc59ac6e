import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { UNUSED_PACE } from '../../db/runs/paces.ts';
import { Pace } from '../../src/access/pace.ts';

// Sleeping moves a made-up clock on, so nothing here depends on real time.
vi.mock('node:timers/promises', () => ({ setTimeout: async (ms) => void vi.setSystemTime(Date.now() + ms) }));
beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'], now: Date.UTC(2030, 0, 1) }));
afterEach(() => void vi.useRealTimers());

const { signal } = new AbortController();

function paces(count, rules = {}) {
  const row = { ...UNUSED_PACE };
  return Array.from(
    { length: count },
    () => new Pace(async (change) => change(row, Date.now()), { intervalMs: 1000, coolsDown: true, ...rules }),
  );
}

async function waitOf(pace) {
  const before = Date.now();
  await pace.turn(signal);
  return Date.now() - before;
}

test('two commands share one interval, with jitter', async () => {
  const both = paces(2);
  await both[0].turn(signal);
  const waits = [];
  for (let turn = 1; turn <= 20; turn++) waits.push(await waitOf(both[turn % 2]));
  expect(Math.min(...waits)).toBeGreaterThanOrEqual(1000);
  expect(Math.max(...waits)).toBeLessThanOrEqual(1300);
  expect(new Set(waits).size).toBeGreaterThan(5);
});

test('Retry-After holds every command back, and the pace recovers only with successes', async () => {
  const [one, other] = paces(2);
  await one.turn(signal);
  await one.pushedBack('HTTP 429', 45_000);
  expect(await waitOf(other)).toBeGreaterThanOrEqual(45_000);
  for (let turn = 0; turn < 10; turn++) expect(await waitOf(one)).toBeGreaterThanOrEqual(2000);
  for (let turn = 0; turn < 10; turn++) one.succeeded();
  expect(await waitOf(one)).toBeLessThanOrEqual(1300);
});

test('repeated refusals start a cool-down that later runs obey', async () => {
  const [one, later] = paces(2);
  for (let refusal = 0; refusal < 4; refusal++) await one.pushedBack('HTTP 503');
  await expect(one.pushedBack('HTTP 503')).rejects.toMatchObject({ state: 'throttled' });
  await expect(later.turn(signal)).rejects.toThrow(/left alone until/);
  vi.setSystemTime(Date.now() + 31 * 60_000);
  await expect(later.turn(signal)).resolves.toBeUndefined();
});

test('the budget renews the next day', async () => {
  const [pace] = paces(1, { budget: 1 });
  await pace.turn(signal);
  await expect(pace.turn(signal)).rejects.toMatchObject({ state: 'budget' });
  vi.setSystemTime(Date.now() + 24 * 3_600_000);
  await expect(pace.turn(signal)).resolves.toBeUndefined();
});

test('refusals add up across processes, but those met together count once', async () => {
  const all = paces(8);
  await all[0].turn(signal);
  for (const pace of all) await pace.pushedBack('HTTP 503');
  for (const pace of all.slice(0, 3)) {
    await pace.turn(signal);
    await pace.pushedBack('HTTP 503');
  }
  await all[3].turn(signal);
  await expect(all[3].pushedBack('HTTP 503')).rejects.toMatchObject({ state: 'throttled' });
});

test('bare refusals of a headless browser leave a window one try, and other refusals leave it none', async () => {
  const ledgerOf = (row) => async (change) => change(row, Date.now());
  const runs = () => {
    const [shared, ledger] = [ledgerOf({ ...UNUSED_PACE }), ledgerOf({ ...UNUSED_PACE })];
    return [true, true, false, false].map(
      (isHeadless) => new Pace(shared, { intervalMs: 1000, coolsDown: true }, { ledger, isHeadless: () => isHeadless }),
    );
  };
  const refuse = async (pace, areBare) => {
    for (const isBare of areBare) await pace.turn(signal).then(() => pace.pushedBack('refused', 0, isBare));
  };

  const [headless, headlessAgain, headed, headedAgain] = runs();
  await expect(refuse(headless, [true, true, true, true, true])).rejects.toThrow(/left alone until.*--headed/);
  await expect(headlessAgain.turn(signal)).rejects.toThrow(/left alone until.*--headed/);
  expect(await waitOf(headed)).toBeGreaterThanOrEqual(16_000);
  await expect(headed.pushedBack('refused', 0, true)).rejects.toThrow(/left alone until [^;]*$/);
  await expect(headedAgain.turn(signal)).rejects.toThrow(/left alone until/);

  const [tooFast, , windowed] = runs();
  await expect(refuse(tooFast, [true, false, true, true, true])).rejects.toThrow(/left alone until [^;]*$/);
  await expect(windowed.turn(signal)).rejects.toThrow(/left alone until/);
});
