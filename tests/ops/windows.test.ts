import { readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { CookieJar } from '../../src/access/browser/cookie-jar.ts';
import { readNames } from '../../src/cli/options/crawl.ts';
import { scopeOf } from '../../src/cli/options/scope.ts';
import { listFiles } from '../../src/formats/import/list-files.ts';
import { scratchFolder } from '../support/scratch.ts';

test('wildcards that no shell expanded name the files to import', async () => {
  const folder = scratchFolder();
  for (const name of ['导出(10).txt', '导出(2).TXT', '导出(3)xtxt', '~$导出.txt', 'a.ris'])
    writeFileSync(join(folder, name), '');
  const namesOf = async (pattern) => (await listFiles([join(folder, pattern)])).map(({ path }) => basename(path));
  expect(await namesOf('*.txt')).toEqual(['导出(2).TXT', '导出(10).txt']);
  expect(await namesOf('导出(?).*')).toEqual(['导出(2).TXT']);
  await expect(namesOf('*.bib')).rejects.toThrow(/no such file/);
});

test.each(['3,5', '3, 5', '3 ,5', '3 5'])('--run takes the list "%s"', (list) => {
  expect(scopeOf({ run: [list] }).runIds).toEqual([3, 5]);
});

test('--source takes a list whose commas became spaces, and a recipe whose path has one', () => {
  expect(readNames(['cnki wanfang', 'cqvip,my shelf.toml'])).toEqual(['cnki', 'wanfang', 'cqvip', 'my shelf.toml']);
});

test('no cookie jar has the name of a Windows device', async () => {
  const folder = scratchFolder();
  for (const name of ['aux.example.org', 'con', 'console'])
    await new CookieJar(name, { folder }).write({ cookies: [], origins: [] });
  expect(readdirSync(folder).sort()).toEqual(['aux+.example.org.json', 'con+.json', 'console.json']);
});
