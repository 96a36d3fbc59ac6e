import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { findLists } from '../../../scrapers/infer/list/find-lists.ts';
import { inferList } from '../../../scrapers/infer/list/read-papers.ts';
import { loadPage } from '../../../scrapers/kit/text/load-page.ts';
import { layouts, RIGHT_SCORE, renamed, titleScore, wrongFields } from '../../support/layouts.ts';
import { hasShared, NO_SHARED, sharedPath } from '../../support/shared.ts';

const url = 'https://example.org/search';
const saved = (pattern) => (hasShared ? layouts(pattern) : []);

describe.skipIf(!hasShared)(hasShared ? 'real pages, read with no selectors' : NO_SHARED, () => {
  test('the scholarly lists give their titles, and no wrong field', () => {
    for (const { name, html, expected } of saved(/^list-/)) {
      const hits = inferList(loadPage(html), { url })?.reading.hits ?? [];
      const titles = hits.map(({ record }) => record.title);
      expect(titleScore(titles, expected.titles), name).toBeGreaterThanOrEqual(RIGHT_SCORE);
      expect(wrongFields(hits[0], expected.first, url), name).toEqual([]);
    }
  });

  test('other lists are found, and their selectors read the same rows', () => {
    for (const { name, html, expected } of saved(/^other-/)) {
      const $ = loadPage(html);
      const [{ rowSelector, columns }] = findLists($);
      expect(titleScore(columns[0].values, expected.titles), name).toBeGreaterThanOrEqual(RIGHT_SCORE);
      expect($(rowSelector).length, name).toBe(columns[0].values.length);
    }
  });

  test.each(['quotes-page', '51job-page', 'lianjia'])('selectors from one page of %s read the other', (site) => {
    const [one, other] = saved(new RegExp(site));
    const [{ rowSelector, columns }] = findLists(loadPage(one.html));
    const $ = loadPage(other.html);
    const titles = Array.from($(rowSelector), (row) => $(row).find(columns[0].selector).first().text());
    expect(titleScore(titles, other.expected.titles)).toBeGreaterThanOrEqual(RIGHT_SCORE);
  });

  test('a challenge, form, empty result or paper’s page is no list of papers', () => {
    for (const { name, html } of saved(/^(?:none|detail)-/)) expect(inferList(loadPage(html)), name).toBeUndefined();
  });

  test.each(['cnki/pages', 'cqvip/pages', 'cqvip/pages/qikan'])(
    '%s are read with every class and id renamed',
    (folder) => {
      const files = readdirSync(sharedPath('sources', folder)).filter((file) => file.endsWith('.expected.json'));
      for (const file of files) {
        const expected = JSON.parse(readFileSync(sharedPath('sources', folder, file), 'utf8'));
        const html = readFileSync(sharedPath('sources', folder, file.replace('expected.json', 'html')), 'utf8');

        const reading = inferList(loadPage(renamed(html)))?.reading;
        // This capture was taken before the page's script filled in the titles.
        if (file.startsWith('www-search')) expected.hits = undefined;
        const byline = ({ title, authors = [] }) => ({ title, authors });
        expect
          .soft(
            reading?.hits.map(({ record }) => byline(record)),
            file,
          )
          .toEqual(expected.hits?.map(byline));
        expect.soft(reading?.total, file).toBe(expected.hits && (expected.total ?? undefined));
      }
    },
  );
});
