import { chmodSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { copyLibrary } from '../../db/connection/copy-library.ts';
import { isAddress, openDatabase } from '../../db/connection/open.ts';
import { openExisting } from '../../src/config/load.ts';
import { withoutPasswords } from '../../src/errors.ts';
import { siku } from '../support/cli.ts';
import { DIALECTS } from '../support/databases.ts';
import { scratchFolder } from '../support/scratch.ts';
import { unless } from '../support/unless.ts';
import { emptyPlace, using } from './libraries.ts';

const modeOf = (path) => (statSync(path).mode & 0o777).toString(8);
const onPosix = unless(process.platform === 'win32', 'Windows has no file modes');

function useHome(home) {
  vi.stubEnv('SIKU_HOME', home);
  onTestFinished(() => vi.unstubAllEnvs());
  return home;
}

test('a command that only reads makes no library', async () => {
  const mistyped = await siku(['export', '--db', 'revew.db']);
  expect([mistyped.code, mistyped.stderr]).toEqual([2, expect.stringMatching(/no library at .*revew\.db/)]);
  const first = await siku(['search', '针灸'], { home: mistyped.home });
  expect([first.code, first.stderr]).toEqual([0, expect.stringMatching(/library\.db has no papers yet/)]);
  expect(readdirSync(mistyped.home)).toEqual([]);
});

test.each(DIALECTS)('on %s, a missing library stays missing', async (dialect) => {
  const location = emptyPlace(dialect);
  for (const _ of [1, 2]) await expect(openExisting(location)).rejects.toThrow(/There is no library at/);
});

test.each([
  'jdbc:mysql://127.0.0.1/papers?user=me&password=hunter2',
  'mysql+pymysql://me:hunter2@127.0.0.1/papers',
  'Server=127.0.0.1;Database=papers;Pwd=hunter2',
  'me:hunter2@127.0.0.1/papers',
  'sqlite:papers.db',
])('%s is refused, without its password', async (location) => {
  const { message } = await openDatabase(location).catch((error) => error);
  expect(message).toMatch(/file path or mysql/);
  expect(message).not.toContain('hunter2');
});

test('paths are no addresses, and an address that is echoed loses its password', () => {
  expect(['D:\\papers.db', 'c:/a b/文库.db', './notes:2024.db', 'me@work.db'].filter(isAddress)).toEqual([]);
  expect(withoutPasswords('jdbc:mysql://host/x?password=hunter2&a=1')).toBe('jdbc:mysql://host/x?password=***&a=1');
});

onPosix("a new home, library and copy are their owner's alone", async () => {
  const home = useHome(join(scratchFolder(), 'home'));
  const [library, copy] = [join(home, 'library.db'), emptyPlace('sqlite')];
  await using(openDatabase(library), async (db) => {
    await copyLibrary(db, copy);
    expect([home, library, `${library}-wal`, `${library}-shm`, copy].map(modeOf).join()).toBe('700,600,600,600,600');
  });
});

onPosix('an open home is closed, but not a library that is shared elsewhere, or a public folder', async () => {
  const home = useHome(scratchFolder());
  const [own, shared] = [join(home, 'library.db'), emptyPlace('sqlite')];
  for (const path of [own, shared]) {
    writeFileSync(path, '');
    chmodSync(path, 0o664);
  }
  chmodSync(home, 0o755);
  await (await openDatabase(shared)).close();
  expect([home, own, shared].map(modeOf)).toEqual(['700', '600', '664']);
  chmodSync(home, 0o1777);
  await (await openDatabase(own)).close();
  expect(modeOf(home)).toBe('777');
});
