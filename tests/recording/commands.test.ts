import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { siku } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';
import { entry, harOf } from './entries.ts';

const shipped = (...parts) => fileURLToPath(new URL(`../../recordings/${parts.join('/')}`, import.meta.url));

function homeWith(name, text) {
  const home = scratchFolder();
  writeFileSync(join(home, name), text);
  return home;
}

it('scrubs into a copy, and replaces neither the original nor the copy unasked', async () => {
  const original = iconv.encode('<meta charset=gbk><p>桃花源大学的读者，这里是一段足够长的中文正文。</p>', 'gbk');
  const home = homeWith('page.html', original);
  expect((await siku(['scrub', 'page.html', '--word', '桃花源大学'], { home })).code).toBe(0);
  expect(readFileSync(join(home, 'page.scrubbed.html'), 'utf8')).toMatch(/^\ufeff.*<p>scrubbed\w+的读者/);
  const again = await siku(['scrub', 'page.html', '--out', 'page.html'], { home });
  expect([again.code, again.stderr]).toEqual([2, expect.stringContaining('already exists')]);
  expect(readFileSync(join(home, 'page.html'))).toEqual(original);
});

it.each(['cnki', 'wanfang'])('parses the papers in a HAR of %s', async (source) => {
  const { state, hits } = JSON.parse((await siku(['parse', source, shipped(source, `${source}.har`)])).stdout);
  const [first] = readFileSync(shipped(source, 'records.jsonl'), 'utf8').split('\n');
  expect(state).toBe('results');
  expect(hits.map(({ title }) => title)).toContain(JSON.parse(first).title);
});

it.each([
  ['was saved without content', harOf([entry('https://kns.cnki.net/')]), 'no reply with its content'],
  ['is cut short', '{"log": {"entries": [', 'cut short'],
])('refuses a HAR that %s', async (_, text, message) => {
  const { code, stderr } = await siku(['parse', 'cnki', 'saved.json'], { home: homeWith('saved.json', text) });
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});

it('records into no folder that holds something', async () => {
  const home = scratchFolder();
  mkdirSync(join(home, 'taken'));
  writeFileSync(join(home, 'taken', 'notes.txt'), '');
  const { code, stderr } = await siku(
    ['crawl', '甲', '--base-url', 'cnki=http://127.0.0.1:1', '--source', 'cnki', '--record', 'taken'],
    { home },
  );
  expect([code, stderr]).toEqual([2, expect.stringContaining('not empty')]);
});
