import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { Recorder } from '../../src/recording/recorder.ts';
import { recordingsIn } from '../../src/recording/replay/verify.ts';
import { withRecording } from '../../src/recording/with-recording.ts';
import { scratchFolder } from '../support/scratch.ts';

const recordInto = (record, work) => withRecording({ record, kind: 'crawl', request: {}, options: {} }, work);

afterEach(() => vi.useRealTimers());

it('lets one of two runs that start together have the folder', async () => {
  const folder = join(scratchFolder(), 'new');
  const work = vi.fn(async () => ({ state: 'done' }));
  const ends = await Promise.allSettled([recordInto(folder, work), recordInto(folder, work)]);
  expect(ends.flatMap(({ reason }) => reason?.message ?? [])).toEqual([expect.stringContaining('not empty')]);
  expect(work).toHaveBeenCalledOnce();
  expect(readdirSync(folder).sort()).toEqual(['recording.json', 'records.jsonl']);
});

it('leaves the folder as it was when the run is refused', async () => {
  const empty = scratchFolder();
  for (const folder of [join(empty, 'new'), empty]) {
    await expect(recordInto(folder, () => Promise.reject(new Error('refused')))).rejects.toThrow('refused');
    expect(readdirSync(empty)).toEqual([]);
  }
});

it('saves again for traffic that arrives during a save', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  const har = join(scratchFolder(), 'site.har');
  const recorder = new Recorder(join(har, '..'), { kind: 'site', request: {}, recipes: [] }, {});
  const reply = async () => ({ status: 200, headers: {}, body: Buffer.from('text') });
  const ask = (path) => recorder.transport.exchange('site', { url: `http://127.0.0.1/${path}`, headers: {} }, reply);
  const saved = () => (existsSync(har) ? readFileSync(har, 'utf8') : '');
  await ask('first');
  // The save has taken its copy of the traffic, and waits for the disk.
  vi.runOnlyPendingTimers();
  for (let turn = 0; turn < 100; turn++) await Promise.resolve();
  await ask('second');
  expect([saved(), vi.getTimerCount()]).toEqual(['', 1]);
  vi.runOnlyPendingTimers();
  await vi.waitFor(() => expect(saved()).toContain('/second'), 20_000);
  await recorder.close();
}, 30_000);

it('finds the recordings in a folder, and passes over hidden folders', async () => {
  const folder = scratchFolder();
  for (const name of ['.git', 'broken', 'good']) mkdirSync(join(folder, name));
  writeFileSync(join(folder, 'good', 'recording.json'), '{}');
  expect(await recordingsIn(folder)).toEqual([join(folder, 'broken'), join(folder, 'good')]);
});
