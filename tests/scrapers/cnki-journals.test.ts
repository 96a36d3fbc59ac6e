import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { isTicked, readTicks } from '../../scrapers/cnki/journal-facet.ts';
import { SELECTORS } from '../../scrapers/cnki/selectors.ts';
import { readJournalLists } from '../../scrapers/journal-lists.ts';
import { loadPage } from '../../scrapers/kit/text/load-page.ts';
import { explain } from '../../src/crawl/plan/explain.ts';
import { termsOf } from '../../src/crawl/plan/read-terms.ts';
import { hasShared, sharedPath } from '../support/shared.ts';

test.each([
  ['cssci、北核', '北大核心,CSSCI'],
  ['ＣＳＣＤ；南大核心', 'CSSCI,CSCD'],
  ['PKU core, C刊', '北大核心,CSSCI'],
  ['中文核心期刊 sci ei', '北大核心,EI,SCI'],
  ['CSSCI来源期刊+AMI/wjci,', 'CSSCI,AMI,WJCI'],
])('"%s" names %s', (text, lists) => expect(readJournalLists([text]).join()).toBe(lists));

test.each(['SSCI', '科技核心', 'CSSCI扩展版', ' '])('"%s" is refused, with the names that will do', (text) =>
  expect(() => readJournalLists([text])).toThrow(/the lists are 北大核心, CSSCI, CSCD/),
);

test('only CNKI is asked, for a query too, and the others are said to be left out', async () => {
  const request = { searches: [termsOf('title:数字人文 type:thesis')], journals: ['北大核心', 'CSSCI'] };
  expect(await explain(request)).toMatchObject([
    {
      source: 'cnki',
      where: expect.stringContaining('tick 北大核心, CSSCI under 来源类别'),
      filteredLocally: ['type:thesis'],
      notes: expect.arrayContaining([expect.stringMatching(/^Left out.*Wanfang.*CQVIP.*Chaoxing/)]),
    },
  ]);
  await expect(explain({ ...request, sources: ['wanfang'] })).rejects.toThrow('Only CNKI');
});

test.skipIf(!hasShared)("the real pages' facets give their boxes, no hits, or no answer", () => {
  const ticksOn = (name, journals, total = 661) =>
    readTicks(
      loadPage(readFileSync(sharedPath(`sources/cnki/pages/results-${name}.html`), 'utf8')),
      SELECTORS,
      journals,
      total,
    );
  const full = '2026-07-no-separators';
  expect(ticksOn(full, ['北大核心', 'CSSCI', 'CSCD'])).toMatchObject({ codes: ['P01', 'P0210'], counts: [168, 192] });
  expect(ticksOn(full, ['CSSCI']).codes).toEqual([]);
  expect(ticksOn('2026-03-single-page', ['CSSCI']).codes).toEqual([]);
  expect([ticksOn(full, ['CSSCI'], 40_001), ticksOn('2026-03-mixed', ['CSSCI'])]).toEqual([undefined, undefined]);
});

test('a reply counts as filtered only on evidence', () => {
  const reply = (total, ...values) => ({
    reading: { state: 'results', total },
    echo: { queryJson: JSON.stringify(values.map((value) => ({ value }))) },
  });
  const one = { codes: ['P01'], counts: [168], totalBefore: 661 };
  const two = { codes: ['P01', 'P0210'], counts: [168, 192], totalBefore: 661 };
  expect([isTicked(reply(170, 'P01'), one), isTicked(reply(168), one)]).toEqual([true, true]);
  expect([isTicked(reply(661), one), isTicked(reply(661, 'P01'), one)]).toEqual([false, false]);
  expect([isTicked(reply(230, 'P01', 'P0210'), two), isTicked(reply(192, 'P0210'), two)]).toEqual([true, false]);
});
