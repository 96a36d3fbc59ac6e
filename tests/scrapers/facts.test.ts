import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { BUILT_IN, DATABASES, DEFAULT_SOURCES, labelsOf } from '../../scrapers/facts.ts';
import { checkStatus } from '../../scrapers/kit/check-status.ts';
import { sourceNamed } from '../../scrapers/source-named.ts';
import { loadSource } from '../../scrapers/sources.ts';

test.each(BUILT_IN)('$name is loaded from its folder, with its labels', async ({ name, labels }) => {
  expect(await loadSource(name)).toMatchObject({ name, label: labels.en, labels });
});

test('a name that is not registered loads nothing, and is its own label', async () => {
  for (const name of ['recipe', '../src', 'scopus']) expect(await loadSource(name)).toBeUndefined();
  expect(labelsOf('constructor')).toEqual({ en: 'constructor', zh: 'constructor' });
});

test('no two databases share a name, and those with aliases are known by their labels', () => {
  expect(new Set(DATABASES.map(({ name }) => name)).size).toBe(DATABASES.length);
  for (const { name, labels } of DATABASES.filter(({ aliases }) => aliases))
    expect([sourceNamed(labels.en), sourceNamed(labels.zh)]).toEqual([name, name]);
  expect(DEFAULT_SOURCES).toEqual(['cnki', 'wanfang', 'cqvip', 'chaoxing']);
});

test('the facts import no package, since the page bundles them', () => {
  const files = new Set([join(import.meta.dirname, '../../scrapers/facts.ts')]);
  for (const file of files) {
    for (const [, path] of readFileSync(file, 'utf8').matchAll(/^(?:import|export) (?!type )[^;]*? from '(.+)';/gm)) {
      expect(path, file).toMatch(/^\./);
      files.add(join(dirname(file), path));
    }
  }
  expect(files.size).toBeGreaterThan(BUILT_IN.length);
});

test.each([403, 404, 418, 429, 500])('the error for HTTP %i carries its status', (status) => {
  expect(() => checkStatus(status, {})).toThrow(expect.objectContaining({ status }));
});
