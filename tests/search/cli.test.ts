import { expect, test } from 'vitest';
import { storeObservations } from '../../db/papers/store.ts';
import { siku } from '../support/cli.ts';
import { withNewLibrary } from '../support/databases.ts';
import { observe, PAPERS, storePapers } from './library.ts';

test('siku search prints JSON, or text that cannot drive the terminal', () =>
  withNewLibrary('sqlite', async (db, location) => {
    await storePapers(db);
    await storeObservations(db, [observe('escape', { title: '-omics \u001b[2J 2020' })]);
    const json = await siku(['search', 'lstm', 'year:2020', '--limit', '1', '--json', '--reindex', '--db', location]);
    expect(JSON.parse(json.stdout)).toMatchObject({ total: 2, hits: [{ title: PAPERS.lstm.title }] });
    const { stdout, code } = await siku(['search', '--db', location, '--', '-omics']);
    expect([code, stdout.split('\n')[0]]).toEqual([0, '1 paper']);
    expect(stdout).not.toContain('\u001b');
  }));

test('words after "--" are never dropped', () =>
  withNewLibrary('sqlite', async (db, location) => {
    await storePapers(db);
    await storeObservations(db, [observe('dash', { title: '-omics' })]);
    const { stdout } = await siku(['export', '--db', location, '--', '-omics']);
    expect(JSON.parse(stdout).title).toBe('-omics');
    const { code, stderr } = await siku(['report', '--db', location, '--', '3']);
    expect([code, stderr]).toEqual([2, expect.stringContaining('"3" would be lost')]);
  }));

test('a malformed query exits 2 and points at the place', async () => {
  const { code, stdout, stderr } = await siku(['search', 'year:2020 (RNN OR LSTM']);
  expect([code, stdout]).toEqual([2, '']);
  expect(stderr).toContain('year:2020 ▶(RNN');
});

test('an empty library says what to do first', async () => {
  const { code, stderr } = await siku(['search', '神经网络']);
  expect(code).toBe(0);
  expect(stderr).toContain('siku crawl');
});
