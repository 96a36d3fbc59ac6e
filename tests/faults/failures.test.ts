import { spawnSync } from 'node:child_process';
import { existsSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { countPapers } from '../../db/papers/read.ts';
import { PushBackError, RetryError, SetupError } from '../../src/errors.ts';
import { crawlMadeUp, madeUpPapers, madeUpSource, resumeMadeUp } from '../crawl/made-up-source.ts';
import { MAIN } from '../support/cli.ts';
import { withNewLibrary } from '../support/databases.ts';
import { scratchFolder } from '../support/scratch.ts';
import { unless } from '../support/unless.ts';

test('a library that cannot grow stops the run with the cause, and the run is resumed once it can', () =>
  withNewLibrary('sqlite', async (db) => {
    const sources = [madeUpSource('a', madeUpPapers(100))];
    await sql`pragma max_page_count = 1`.execute(db.sql);
    const error = await crawlMadeUp(db, sources).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(SetupError);
    expect(error.message).toMatch(/disk is full.*has room/);
    await sql`pragma max_page_count = 100000`.execute(db.sql);
    expect(await resumeMadeUp(db, sources, { run: 1 })).toMatchObject({ complete: true, papers: 100 });
    expect(await countPapers(db)).toBe(100);
  }));

unless(!existsSync('/dev/full'), 'this system has no /dev/full')('output to a full disk fails, without a stack', () => {
  const home = scratchFolder();
  writeFileSync(join(home, 'a.html'), '<title>T</title><p>Some words.');
  const stdio = ['ignore', openSync('/dev/full', 'w'), 'pipe'];
  const options = { cwd: home, env: { ...process.env, SIKU_HOME: home }, stdio, encoding: 'utf8' };
  const { status, stderr } = spawnSync(process.execPath, [MAIN, 'parse', 'page', 'a.html'], options);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^siku: .*disk is full.*\n$/)]);
});

test("one tab's Retry-After is honoured although another tab failed first", () =>
  withNewLibrary('sqlite', async (db) => {
    let asked = 0;
    const meddle = async ({ kind }) => {
      if (kind !== 'detail' || ++asked > 2) return;
      const isFirst = asked === 1;
      while (asked < 2) await sleep(5);
      if (isFirst) throw new RetryError('the connection broke');
      await sleep(20);
      throw new PushBackError('HTTP 429', 3_600_000);
    };
    const source = madeUpSource('a', madeUpPapers(5), { thin: true, meddle });
    const report = await crawlMadeUp(db, [source], {}, { config: { sources: { a: { tabs: 2 } } } });
    expect([report.sources.a.state, asked]).toEqual(['throttled', 2]);
  }));
