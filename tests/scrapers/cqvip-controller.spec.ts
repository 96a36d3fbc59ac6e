import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { test as base, expect } from '@playwright/test';
import { cqvip } from '../../scrapers/cqvip/index.ts';
import { PushBackError, RetryError } from '../../src/errors.ts';
import { hasShared, NO_SHARED, sharedPath } from '../support/shared.ts';
import { allPages, controllerOn } from './controller-on.ts';
import { article, listPage, row, stateScript } from './cqvip-pages.ts';
import { and, not, term, years } from './queries.ts';
import { kitePapers, listEveryKite, standInFixture, titlesOf, titlesWhere } from './stand-in-papers.ts';

const test = base.extend({
  start: standInFixture(cqvip),
  /** A controller on a site that answers a GET with `html` and a POST with `json`. */
  serve: async ({ page }, use) => {
    let bodies = {};
    const server = createServer((request, response) => {
      const isPost = request.method === 'POST';
      response.setHeader('content-type', isPost ? 'application/json' : 'text/html; charset=utf-8');
      response.end(isPost ? bodies.json : bodies.html);
    });
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    await use((html, json) => {
      bodies = { html, json };
      return controllerOn(cqvip, page, `http://127.0.0.1:${server.address().port}`);
    });
    server.closeAllConnections();
    server.close();
  },
});

test('reads the real captured page', async ({ serve }) => {
  test.skip(!hasShared, NO_SHARED);
  const capture = (ending) => readFileSync(sharedPath('sources/cqvip/pages', `www-search-2026-excerpt.${ending}`));
  const expected = JSON.parse(capture('expected.json'));
  const { search, visit } = serve(capture('html'));
  const reading = await search('深度学习 医学影像分割');
  expect({ ...reading, hits: reading.hits.map(({ record }) => record) }).toMatchObject({
    ...expected,
    page: 1,
    hasNext: true,
  });
  expect(reading.hits[0]).toMatchObject({
    url: 'https://www.cqvip.com/doc/journal/7105328027',
    record: { volume: '41', sameAs: [{ source: 'wanfang', id: 'periodical_jsjyy202108014' }] },
  });
  expect(visit.turns).toBe(1);
});

test('lists every paper whole, 50 to a page, with no link to follow', async ({ start }) => {
  const started = await start();
  const hits = await listEveryKite(started);
  expect(started.visit.turns).toBe(4);
  const { source: _source, id, ...record } = kitePapers()[121];
  const hit = hits.find((one) => one.id === id);
  expect(hit).toEqual({ id, url: `https://www.cqvip.com/doc/journal/${id}`, record: expect.objectContaining(record) });
});

test('sets the field, a type, title words, a year and the order', async ({ start }) => {
  const { search, query, controller } = await start();
  expect((await search('林一', { field: 'author' })).total).toBe(65);
  expect((await controller.years()).sort()).toEqual(Array.from({ length: 13 }, (_, at) => 2012 + at));

  const within = [years(2013, 2013), term('journal', 'type'), term('试验', 'title'), not(term('线轴', 'title'))];
  const part = await search('纸鸢', { within, sort: 'citations' });
  expect(titlesOf([part])).toEqual(
    titlesWhere(({ year, type, title }) => year === 2013 && type === 'journal' && !title.includes('线轴')),
  );
  const counts = part.hits.map(({ record }) => record.citedBy);
  expect(counts).toEqual(counts.toSorted((a, b) => b - a));

  expect((await query(and(term('纸鸢'), years(2022, 2023)))).total).toBe(20);
  expect(await controller.years()).toEqual([2022, 2023]);
  const few = await query(and(term('第12'), years(2022, 2023)), { isOneOfMany: true });
  expect(few.hits.some(({ record }) => record.year < 2022)).toBe(true);
  expect(await search('纸鸢', { within: [years(1999, 1999)] })).toEqual({ state: 'empty', certain: true });
});

test('no match is certainly empty, and a cap is not', async ({ start }) => {
  const { search, controller } = await start({ cap: 50 });
  expect(await search('没有的词')).toEqual({ state: 'empty', certain: true });
  const pages = await allPages(controller, await search('纸鸢'));
  expect(pages[0].total).toBe(130);
  expect(pages.flatMap(({ hits = [] }) => hits)).toHaveLength(50);
  expect(pages.at(-1).certain).toBeUndefined();
});

for (const [kind, error] of [
  ['throttle', PushBackError],
  ['503', PushBackError],
  ['cut', RetryError],
]) {
  test(`${kind} on a later page is a ${error.name}`, async ({ start }) => {
    const { controller, search, site } = await start();
    await search('纸鸢');
    site.addFault({ kind });
    await expect(controller.next()).rejects.toThrow(error);
  });
}

test('a page served with no records is not empty while its script has yet to ask for them', async ({ serve }) => {
  const script = `${stateScript([], 0)}
    setTimeout(async () => {
      await (await fetch('/website/advanceSearch', { method: 'POST' })).json();
      document.querySelector('.filter-count font').textContent = 1;
      document.querySelector('.content-arrange').innerHTML = ${JSON.stringify(row('1', '甲'))};
    }, 300);`;
  const json = JSON.stringify({ data: { total: 1, rows: [article('1', '甲')] } });
  const reading = await serve(listPage('', { total: 0, script }), json).search('甲');
  expect(reading).toMatchObject({ total: 1, hasNext: false, hits: [{ record: { title: '甲', volume: '41' } }] });
});

test('without data the rows are read, and a detail completes them', async ({ start, page }) => {
  const { search, visit } = await start({ records: kitePapers('cqvip', 2) });
  await page.addInitScript(() => {
    addEventListener('DOMContentLoaded', () => {
      for (const script of document.querySelectorAll('script:not([src])')) script.remove();
    });
  });
  const hit = (await search('纸鸢')).hits.find(({ id }) => id === 'kite1');
  expect(hit.record).toMatchObject({ authorsCut: true, year: 2013, pages: '8-13' });
  const { record } = (await cqvip.controller(visit).detail(hit)).hit;
  expect(record).toMatchObject({ authors: kitePapers()[1].authors, doi: '10.5555/kite.1', venue: '虚构学报' });
  expect(record.authorsCut).toBeUndefined();
});
