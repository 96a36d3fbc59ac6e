import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { changePace } from '../../db/runs/paces.ts';
import { Pace } from '../../src/access/pace.ts';
import { paceLedger } from '../../src/access/pace-ledger.ts';
import { homePath } from '../../src/home-folder.ts';
import { DIALECTS, withNewLibrary } from '../support/databases.ts';
import { scratchFolder } from '../support/scratch.ts';

const { signal } = new AbortController();
const paceIn = (db, rules = {}) => new Pace(paceLedger({ db }, 'cnki'), { intervalMs: 0, coolsDown: true, ...rules });

describe.each(DIALECTS)('a library on %s and another in the same home', (dialect) => {
  const withTwo = (work) => withNewLibrary(dialect, (one) => withNewLibrary('sqlite', (other) => work(one, other)));

  test('spend one budget, which holds on another machine too', () =>
    withTwo(async (one, other) => {
      const turns = [one, other, one, other, one, other].map((db) => paceIn(db, { budget: 4 }).turn(signal));
      const taken = (await Promise.allSettled(turns)).filter(({ status }) => status === 'fulfilled');
      expect(taken).toHaveLength(4);
      await paceIn(one, { budget: 5 }).turn(signal);
      process.env.SIKU_HOME = scratchFolder();
      await expect(paceIn(one, { budget: 5 }).turn(signal)).rejects.toMatchObject({ state: 'budget' });
    }));

  test('wait for one interval, and sit out one cool-down', () =>
    withTwo(async (one, other) => {
      await paceIn(one).turn(signal);
      const waiting = paceIn(other, { intervalMs: 3_600_000 }).turn(AbortSignal.timeout(200));
      await expect(waiting).rejects.toMatchObject({ name: 'AbortError' });
      await expect(paceIn(one).pushedBack('HTTP 429', 3_600_000)).rejects.toThrow(/left alone/);
      await expect(paceIn(other).turn(signal)).rejects.toMatchObject({ state: 'throttled' });
    }));

  test('both heed a cool-down that only the library had stored', () =>
    withTwo(async (one, other) => {
      writeFileSync(homePath('paces.json'), '{"cnki": {"requ');
      await changePace(one, 'cnki', async (pace, now) => Object.assign(pace, { cool_until_ms: now + 3_600_000 }));
      for (const db of [one, other])
        await expect(paceIn(db).turn(signal)).rejects.toMatchObject({ state: 'throttled' });
    }));
});
