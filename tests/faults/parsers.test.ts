import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadConfig } from '../../src/config/load.ts';
import { readKeywords } from '../../src/crawl/plan/read-terms.ts';
import { InputError } from '../../src/errors.ts';
import { bodyOf, postedBodyOf } from '../../src/recording/har/content.ts';
import { harText, readHar } from '../../src/recording/har/har.ts';
import { readingOfHar } from '../../src/recording/har/reading-of-har.ts';
import { readSitemap } from '../../src/site/links/read-sitemap.ts';
import { entry } from '../recording/entries.ts';
import { scratchFolder } from '../support/scratch.ts';
import { SOURCES } from '../support/source-named.ts';

const seeded = { seed: 8, numRuns: 100 };
const path = join(scratchFolder(), 'input');

function saved(content) {
  writeFileSync(path, content);
  return path;
}

const readsOrRefuses = (reading) => reading.catch((error) => expect(error).toBeInstanceOf(InputError));

/** A text with a stretch replaced. */
const damaged = (text) =>
  fc
    .tuple(fc.nat(text.length), fc.nat(20), fc.oneof(fc.string({ maxLength: 4 }), fc.json({ maxDepth: 1 })))
    .map(([at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut));

const body = fc.oneof(fc.uint8Array(), fc.string({ unit: 'binary' })).map((some) => Buffer.from(some));
const type = fc.constantFrom('text/html', 'application/json', 'text/xml', 'application/grpc-web+proto', '');

test('a HAR gives back every body as it was sent', () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.record({ body, sent: body, type }), { maxLength: 4 }), async (exchanges) => {
      const entries = exchanges.map((one) => entry('https://example.org/', { ...one, sentType: one.type }));
      const read = await readHar(saved(harText(entries)));
      expect(read.map(({ request, response }) => [postedBodyOf(request), bodyOf(response.content)])).toEqual(
        exchanges.map((one) => [one.sent, one.body]),
      );
    }),
    seeded,
  ));

test('a damaged HAR is read or refused, by every source', () => {
  const sent = {
    sent: 'a=1',
    headers: { cookie: 'b=2' },
    body: '{"results":[{"title":"T"}]}',
    type: 'application/json',
  };
  const har = JSON.stringify({
    log: { entries: [{ ...entry('https://example.org/?q=1', sent), startedDateTime: '' }] },
  });
  const read = async (text, source) =>
    readingOfHar(source, await readHar(saved(text)), { name: 'a.har', selectors: source.selectors });
  return fc.assert(
    fc.asyncProperty(damaged(har), fc.constantFrom(...SOURCES), async (text, source) => {
      await readsOrRefuses(read(text, source));
    }),
    { ...seeded, numRuns: 400 },
  );
});

test('a damaged config is read or refused', () => {
  const config =
    'limit = 5\nkeywords = ["a", ["b", "c"]]\n[sources.cnki]\ninterval = 2\nhosts = { "a.b" = "http://c/" }\n';
  return fc.assert(
    fc.asyncProperty(damaged(config), async (text) => void (await readsOrRefuses(loadConfig(saved(text))))),
    seeded,
  );
});

test('a keywords file gives its words and phrases, whatever parts them', () => {
  const keyword = fc.stringMatching(/^[a-z四库]{1,5}( [a-z]{1,5})?$/);
  const searches = fc.array(fc.array(keyword, { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 5 });
  const marks = [
    fc.constantFrom(' ', ', ', '，', ';', '、', '\t'),
    fc.constantFrom('\n', '\r\n', '\r', '\n\n# a note\n'),
  ];
  const typed = (word) => (word.includes(' ') ? `"${word}"` : word);
  return fc.assert(
    fc.asyncProperty(searches, ...marks, async (lines, between, end) => {
      expect(await readKeywords(saved(lines.map((line) => line.map(typed).join(between)).join(end)))).toEqual(lines);
    }),
    seeded,
  );
});

test('a sitemap gives its addresses', () => {
  const located = (url) => `<url><loc>\n${url.replaceAll('&', '&amp;')}</loc><priority>1</priority></url>`;
  fc.assert(
    fc.property(fc.array(fc.webUrl({ withQueryParameters: true }), { maxLength: 5 }), (urls) => {
      expect(readSitemap(Buffer.from(`<urlset>${urls.map(located).join('')}</urlset>`)).pages).toEqual(urls);
    }),
    seeded,
  );
});
