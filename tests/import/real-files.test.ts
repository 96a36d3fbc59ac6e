import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readRecords } from '../../src/formats/import/open-export.ts';
import { hasShared, sharedPath } from '../support/shared.ts';
import { describeShared } from '../support/unless.ts';
import { recordsIn } from './read.ts';

const pathOf = (file) => sharedPath('data', 'exports', file);
const expected = hasShared ? JSON.parse(readFileSync(pathOf('expected.json'), 'utf8')) : [];
const more = hasShared ? JSON.parse(readFileSync(sharedPath('data', 'more-exports', 'expected.json'), 'utf8')) : [];
const recordsOf = async (file) => (await readRecords(pathOf(file))).records;

describeShared('real export files', () => {
  test.each(expected)('$file', async ({ file, source, format, records: count, first, last }) => {
    const { records, ...read } = await readRecords(pathOf(file));
    const { title, authors, venue = null, year = null } = records[0].record;
    expect(read).toMatchObject({ format, unreadable: [] });
    expect(records).toHaveLength(count);
    expect({ title, authors, venue, year }).toEqual(first);
    expect(records.at(-1).record.title).toBe(last.title);
    expect(new Set(records.map((one) => one.source))).toEqual(new Set([source]));
    for (const { url } of records.filter((one) => one.url))
      expect(new URL(url).hostname).toMatch(
        /(cnki\.net|wanfangdata\.com\.cn|cqvip\.com|doi\.org|nih\.gov|scopus\.com|webofscience\.com)$/,
      );
  });

  test.each(expected.filter(({ file }) => !/xlsx|gb18030/.test(file)))(
    '$file as gzipped UTF-16 with CR line ends',
    async ({ file }) => {
      const text = readFileSync(pathOf(file), 'utf8')
        .replace(/^\ufeff/, '')
        .replace(/\r?\n/g, '\r');
      const again = await recordsIn(gzipSync(Buffer.from(`\ufeff${text}`, 'utf16le')));
      expect(again).toEqual((await recordsOf(file)).map(({ record }) => record));
    },
  );

  test.each([
    ['wanfang-refworks-2023.txt', /^periodical_[\w-]+$/],
    ['wanfang-noteexpress-2021.NET', /^periodical_[\w-]+$/],
    ['cqvip-refworks-2023.txt', /^\w{8,}$/],
    ['cnki-estudy-2021.txt', /^[A-Z]{4}\w+$/],
    ['pubmed.nbib', /^\d{8}$/],
  ])('every record of %s has an id of its own', async (file, form) => {
    const ids = (await recordsOf(file)).map(({ id }) => id);
    for (const id of ids) expect(id).toMatch(form);
    expect(new Set(ids).size).toBe(ids.length);
  });

  test.each(more)('$file, of the further exports', async ({ file, source, records: count, first, last }) => {
    const { records, unreadable } = await readRecords(sharedPath('data', 'more-exports', file));
    expect([records.length, unreadable]).toEqual([count, []]);
    // Here a null is a value that was not labelled.
    expect(records[0].record).toMatchObject(Object.fromEntries(Object.entries(first).filter(([, value]) => value)));
    expect(records.at(-1).record.title).toBe(last.title);
    expect(new Set(records.map((one) => one.source))).toEqual(new Set([source]));
  });

  test('the same nine papers read alike from three formats', async () => {
    const files = ['cnki-endnote-nine.enw', 'cnki-custom-nine.txt', 'cnki-bibtex-nine.bib'];
    const [one, ...others] = await Promise.all(
      files.map(async (file) =>
        (await recordsOf(file)).map(({ record: { title, type, authors, venue, degree } }) => ({
          title,
          type,
          authors,
          venue,
          degree,
        })),
      ),
    );
    expect(others).toEqual([one, one]);
  });
});
