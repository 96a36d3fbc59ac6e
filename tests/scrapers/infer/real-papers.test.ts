import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { cqvip } from '../../../scrapers/cqvip/index.ts';
import { crossref } from '../../../scrapers/crossref/index.ts';
import { inferReading } from '../../../scrapers/infer/infer.ts';
import { openalex } from '../../../scrapers/openalex/index.ts';
import { CORE_FIELDS, layouts, missedFields, renamed } from '../../support/layouts.ts';
import { hasShared, NO_SHARED, sharedPath } from '../../support/shared.ts';

const capture = (file) => readFileSync(sharedPath('sources', file));

describe('real pages and replies, read with no selectors', () => {
  test("each paper's page gives all its fields", ({ skip }) => {
    skip(!hasShared, NO_SHARED);
    for (const { name, html, expected } of layouts(/^detail-/)) {
      expect.soft(missedFields(inferReading(html).hit?.record, expected), name).toEqual([]);
    }
  });

  test("the sources' detail pages are read with every class and id renamed", ({ skip }) => {
    skip(!hasShared, NO_SHARED);
    const files = readdirSync(sharedPath('sources'), { recursive: true }).filter((file) =>
      /detail.*\.html$/.test(file),
    );
    expect(files.length).toBeGreaterThan(9);
    for (const file of files) {
      const expected = JSON.parse(capture(file.replace(/html$/, 'expected.json')));
      const missed = missedFields(inferReading(renamed(capture(file).toString())).hit?.record, expected);
      expect
        .soft(
          missed.filter((field) => CORE_FIELDS.includes(field)),
          file,
        )
        .toEqual([]);
    }
  });

  test('a wall, a form or an empty result is neither a list nor a paper', ({ skip }) => {
    skip(!hasShared, NO_SHARED);
    for (const { name, html } of layouts(/^none-cnki/))
      expect(inferReading(html).state, name).not.toMatch(/results|detail/);
  });

  test.for([
    ['cqvip/pages/www-search-2026-excerpt.listData.json', cqvip],
    ['english/crossref/works-cursor.json', crossref],
    ['english/crossref/works-query.json', crossref],
    ['english/openalex/works-cursor.json', openalex],
  ])("%s agrees with its source's own parser", ([file, source], { skip }) => {
    skip(!hasShared, NO_SHARED);
    const brief = ({ total, hits }) => [
      total,
      hits.map(({ record }) => [record.title, record.authors?.length, record.year, record.doi, record.volume]),
    ];
    expect(brief(inferReading(capture(file)))).toEqual(brief(source.parse(capture(file))));
  });
});
