import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { readXml } from '../../scrapers/kit/api/read-xml.ts';
import { checkPageSize } from '../../scrapers/kit/text/load-page.ts';
import { readJson } from '../../scrapers/kit/text/values.ts';
import { isObject, jsonArrayRows } from '../../src/formats/import/readers/json-rows.ts';
import { TextFile } from '../../src/formats/import/text-file.ts';
import { readText } from '../../src/read-text.ts';
import { readArticle } from '../../src/site/article/read-article.ts';
import { readSitemap } from '../../src/site/links/read-sitemap.ts';
import { scratchFolder } from '../support/scratch.ts';
import { unless } from '../support/unless.ts';
import { LIMIT_CASES } from './limits/limit-cases.ts';
import { tryLimit } from './limits/try-limit.ts';

const HEAP_MEGABYTES = 128;
/** Those that are quick to refuse, and that no other test tries. The benchmark tries all, on both sides. */
const CHEAP =
  /^(config|keywords|recipe, fields|examples, (rows|classes)|(saved page|HAR), bytes$|import, (nesting|JSON (array|Lines),))/;

test.each(LIMIT_CASES.filter(({ name }) => CHEAP.test(name)))(
  '$name: one past $limit is refused in little memory',
  async (one) => {
    const { code, said } = await tryLimit(one, one.limit + 1, HEAP_MEGABYTES);
    expect([code, said]).toEqual([2, expect.stringMatching(one.refusal)]);
  },
);

test('a sitemap may nest 1,000 deep', () => {
  const nested = (depth) => Buffer.from(`${'<a>'.repeat(depth - 1)}<loc>https://example.org/</loc>`);
  expect(readSitemap(nested(1_000)).pages).toEqual(['https://example.org/']);
  expect(() => readSitemap(nested(1_001))).toThrow('deeper than the limit of 1000');
});

test('a sitemap may list 250,000 addresses', () => {
  expect(() => readSitemap(Buffer.from('http:a\n'.repeat(250_001)))).toThrow('limit of 250000 addresses');
});

test("an API's XML may nest 200 deep", () => {
  const nested = (depth) => '<a>'.repeat(depth) + '</a>'.repeat(depth);
  expect(readXml(nested(200)).name).toBe('a');
  expect(() => readXml(nested(201))).toThrow('deeper than the limit of 200');
});

test('a reply may hold five million values, and signs in a text are none', () => {
  const list = (values) => `["\\\\","\\",[",{},[]${',0'.repeat(values - 7)}]`;
  expect(readJson(list(5_000_000), z.unknown())).toHaveLength(4_999_997);
  expect(() => readJson(list(5_000_001), z.unknown())).toThrow('more than the limit of 5000000 JSON values');
});

test.each([
  ['250000 elements', '<!---->'.repeat(250_001)],
  ['2000 attributes in a tag', `<p${' a'.repeat(2_001)}>`],
])('a page may have %s', (limit, html) => expect(() => checkPageSize(html)).toThrow(`limit of ${limit}`));

test('a page of very many texts is read, until they are too many', () => {
  const page = (signs) => `<html><body>${'a&gt;'.repeat(signs)}</body></html>`;
  expect(readArticle(page(70_000)).text).toHaveLength(140_000);
  expect(() => readArticle(page(250_000))).toThrow('limit of 250000 elements and escaped signs');
});

test('a JSON array is read item by item as JSON.parse reads it, or refused as it refuses', () => {
  const path = join(scratchFolder(), 'a.json');
  const pieces = fc.constantFrom('{}', '{"a":[1,"],\\"\\\\"]}', ',', ',', ' \n', ']', '[', '}', '"');
  const read = async (json) => {
    writeFileSync(path, json);
    const objects = [];
    for await (const row of jsonArrayRows(new TextFile(path, 'a.json', json.length, false))) objects.push(row.object);
    return objects;
  };
  const parsed = async (json) => JSON.parse(json).map((item) => (isObject(item) ? item : undefined));
  return fc.assert(
    fc.asyncProperty(fc.array(pieces, { maxLength: 5 }), async (inside) => {
      const json = `[${inside.join('')}]`;
      expect(await read(json).catch(() => 'refused')).toEqual(await parsed(json).catch(() => 'refused'));
    }),
    { seed: 8, numRuns: 150 },
  );
});

unless(!existsSync('/dev/zero'), 'this system has no /dev/zero')(
  'a stream with no end is refused at the limit of a file',
  () => expect(readText('/dev/zero', 1_000_000)).rejects.toThrow('larger than the limit of 1 MB'),
);
