import { expect, test } from 'vitest';
import { connectQueue } from '../../src/queue/connect-queue.ts';
import { withQueue } from '../../src/queue/with-queue.ts';
import { siku } from '../support/cli.ts';
import { withNewLibrary } from '../support/databases.ts';
import { freePort, hasQueue, NO_QUEUE, startRedis } from '../support/queue.ts';

test('a queue from the environment is refused with a SQLite library', async () => {
  const env = { SIKU_QUEUE: `redis://:hunter2@127.0.0.1:${await freePort()}` };
  const { code, stderr } = await siku(['site', `http://127.0.0.1:${await freePort()}/`], { env });
  expect(code).toBe(2);
  expect(stderr).toMatch(/SIKU_QUEUE.*is a SQLite file; give --db mysql:/);
  expect(stderr).not.toContain('hunter2');
});

test('what is no Redis URL, and options for a local browser, are refused', () =>
  withNewLibrary('sqlite', async (db) => {
    for (const address of ['', 'localhost:6379', 'http://localhost', 'redis://:pass/word@localhost', 'redis://'])
      await expect(connectQueue(db, address)).rejects.toThrow(/^The queue should read redis:/);
    const refusal = (options) => expect(withQueue(db, 'redis://localhost', options, async () => {})).rejects;
    await refusal({ controls: { headed: true } }).toThrow(/^--headed .* --no-queue/);
    await refusal({ recording: { replay: {} } }).toThrow(/^--replay /);
  }));

test('a Redis that is away, or wants another password, is named without the password', async ({ skip }) => {
  skip(!hasQueue, NO_QUEUE);
  const redis = await startRedis({ password: 'right' });
  const wrong = redis.url.replace('right', 'hunter2');
  await withNewLibrary('mysql', async (db) => {
    await expect(connectQueue(db, wrong)).rejects.toThrow(/^Cannot use the queue redis:\/\/127[\d.:]+: WRONGPASS/);
    await redis.stop();
    await expect(connectQueue(db, wrong)).rejects.toThrow(/^Cannot use the queue redis:\/\/127[\d.:]+: .*ECONNREFUSED/);
  }).finally(redis.stop);
});
