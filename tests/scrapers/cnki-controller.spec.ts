import { readFileSync } from 'node:fs';
import { test as base, expect } from '@playwright/test';
import { cnki } from '../../scrapers/cnki/index.ts';
import { PushBackError, SkipItemError } from '../../src/errors.ts';
import { hasShared, NO_SHARED, sharedPath } from '../support/shared.ts';
import { detail, grid, noData, row } from './cnki-pages.ts';
import { PAGE_SCRIPT, serve } from './cnki-site.ts';
import { controllerOn } from './controller-on.ts';
import { years } from './queries.ts';

const test = base.extend({
  /** Starts a site from answers by the last step of a path, and a controller on it. */
  open: async ({ page }, use) => {
    const sites = [];
    await use(async (answers, hosts = (url) => url) => {
      const site = await serve((request) => {
        const answer = answers[request.url.pathname.split('/').at(-1)];
        return typeof answer === 'function' ? answer(request) : answer;
      });
      sites.push(site);
      return { ...site, ...controllerOn(cnki, page, hosts(site.url)) };
    });
    await Promise.all(sites.map((site) => site.close()));
  },
});

test.describe('real captures, served on loopback', () => {
  test.skip(!hasShared, NO_SHARED);
  const capture = (name) => readFileSync(sharedPath('sources/cnki/pages', `${name}.html`), 'utf8');
  const expected = (name) =>
    JSON.parse(readFileSync(sharedPath('sources/cnki/pages', `${name}.expected.json`), 'utf8'));
  const listed = ({ title, authors = [], venue, date }) => ({ title, authors, venue, date });

  for (const [shell, reply, keyword] of [
    ['results-2026-03-single-page', 'grid-2026-03-cut', '数字文物'],
    ['oversea-search-shell-2026-05', 'oversea-grid-2026-05-two-rows', '灵芝肽 GLP4 NLRP3'],
    ['oversea-search-shell-2026-05', 'oversea-grid-2026-05-mixed', '灵芝'],
    ['oversea-search-shell-2026-05', 'oversea-grid-2026-05-paged', '灵芝'],
    ['oversea-search-shell-2026-05', 'oversea-empty-2026-05', '灵芝'],
  ]) {
    test(`reads ${reply} off the network`, async ({ open }) => {
      const { search } = await open({ index: capture(shell) + PAGE_SCRIPT, grid: capture(reply) });
      const { state, total, hits } = await search(keyword);
      const wanted = expected(reply);
      expect({ state, total, hits: hits?.map(({ record }) => listed(record)) }).toEqual({
        ...wanted,
        hits: wanted.hits?.map(listed),
      });
    });
  }

  test("works the real page's field list and size control, then opens a row's real detail page", async ({ open }) => {
    const { search, controller, requests } = await open({
      index: capture('results-2026-03-single-page') + PAGE_SCRIPT,
      grid: capture('grid-2026-03-cut'),
      abstract: capture('detail-2026-03-journal'),
    });
    const { hits } = await search('数字文物', { field: 'title' });
    expect(requests.map(({ form }) => form.pageSize)).toEqual([undefined, '20', '50']);
    expect(requests[1].form.QueryJson).toContain('"Field":"TI"');
    const { state, ...record } = expected('detail-2026-03-journal');
    const hit = hits.find(({ id }) => id === 'SHIT202602024');
    expect(await controller.detail(hit)).toMatchObject({ state, hit: { id: hit.id, url: hit.url, record } });
    expect(requests[3].referer).toContain('/kns8s/');
    await expect(controller.detail(hits[0])).rejects.toThrow(SkipItemError);
  });

  test('sees the real challenge, and takes no ordinary page for a wall', async ({ open, page }) => {
    const names = [
      'challenge-2026-03',
      'search-home-2026-03',
      'results-2026-07-no-separators',
      'detail-2026-03-journal',
    ];
    const { url } = await open(Object.fromEntries(names.map((name) => [name, capture(name)])));
    const walls = [];
    for (const name of names) {
      await page.goto(`${url}/${name}`, { waitUntil: 'domcontentloaded' });
      walls.push(await cnki.wall(page));
    }
    expect(walls).toEqual(['challenge', undefined, undefined, undefined]);
  });
});

test.describe('variants that no capture shows', () => {
  const RESULTS = `<div id="ModuleSearchResult"></div>${PAGE_SCRIPT}`;
  const index = `<input id="txt_search"><input type="button" class="search-btn" value="检索">${RESULTS}`;
  const AdvSearch = `<input class="search-btn" hidden><textarea class="majorSearch"></textarea><input type="button" class="btn-search" value="检索">${RESULTS}`;
  const SIZES =
    '<div id="perPageDiv"><div class="sort-default">20</div><ul><li data-val="50"><a>50</a></li></ul></div>';
  const pageOf = (page, controls = '') =>
    grid([row({ filename: `P${page}` })], { total: 3, page, pages: 3, size: 1, controls });

  test("ignores the reply to another of the page's requests", async ({ open }) => {
    const { search } = await open({
      index: `${index}<script>stray = '别的'</script>`,
      grid: ({ form }) => (form.QueryJson.includes('别的') ? noData() : pageOf(1)),
    });
    expect(await search('虚构')).toMatchObject({ state: 'results', total: 3 });
  });

  test('goes on at the size that it has when the size control is dead', async ({ open }) => {
    const { search, controller } = await open({
      index: `${index}<script>sizeIsDead = true</script>`,
      grid: ({ form }) => pageOf(Number(form.pageNum), SIZES),
    });
    expect(await search('虚构')).toMatchObject({ page: 1, hits: [{ id: 'P1' }] });
    expect(await controller.next()).toMatchObject({ page: 2, hits: [{ id: 'P2' }] });
  });

  test('refuses a reply for another page', async ({ open }) => {
    const { search, controller } = await open({ index, grid: pageOf(1) });
    await search('虚构');
    await expect(controller.next()).rejects.toThrow('showed page 1 in place of page 2');
  });

  test('takes "no data" at a new page size for a refusal', async ({ open }) => {
    const { search } = await open({
      index,
      grid: ({ form }) => (form.pageSize === '50' ? noData() : pageOf(1, SIZES)),
    });
    await expect(search('虚构')).rejects.toThrow(PushBackError);
  });

  test('tells an error from the end of what the site shows', async ({ open }) => {
    let reason = '查询对象结构错误';
    const { search, controller } = await open({
      index,
      grid: ({ form }) => (form.pageNum === '1' ? pageOf(1) : noData(reason)),
    });
    await search('虚构');
    await expect(controller.next()).rejects.toThrow(reason);
    reason = 'start:21,size:20,total:1 起始游标越界';
    await search('虚构');
    expect(await controller.next()).toEqual({ state: 'empty', capped: true });
  });

  test('reports a challenge that comes as JSON or as a redirect of the Ajax call', async ({ open }) => {
    const replies = [
      { status: 403, body: JSON.stringify({ code: -403, message: 'https://kns.cnki.net/verify/home?a=1' }) },
      { status: 302, headers: { location: '/verify/home?a=1' } },
    ];
    const { search, url } = await open({ index, grid: () => replies.shift(), home: '' });
    for (const _ of [...replies])
      expect(await search('虚构')).toEqual({ state: 'challenge', url: `${url}/verify/home?a=1` });
  });

  test('asks only once more for the body of a 403, then slows down', async ({ open }) => {
    const { search, requests } = await open({ index, grid: { status: 403 } });
    await expect(search('虚构')).rejects.toThrow(PushBackError);
    expect(requests.filter(({ form }) => form.QueryJson)).toHaveLength(2);
  });

  test('keeps the Retry-After of a refusal that has no body', async ({ open }) => {
    const { search } = await open({ index: { status: 429, headers: { 'retry-after': '7' } } });
    await expect(search('虚构')).rejects.toMatchObject({ retryAfterMs: 7000 });
  });

  test('searches by address where the field list is missing', async ({ open }) => {
    const { search, requests } = await open({
      index: ({ url }) => (url.searchParams.has('kw') ? `${index}<script>post(state.text = '甲一')</script>` : index),
      grid: pageOf(1),
    });
    expect((await search('甲一', { field: 'author' })).state).toBe('results');
    expect(requests[1].url.search).toContain(`korder=AU&kw=${encodeURIComponent('甲一')}`);
  });

  test('never takes a year syntax that the site does not know for an empty result', async ({ open }) => {
    let refused = /YE >= '2020'/;
    const { search } = await open({
      AdvSearch,
      grid: ({ form }) => (refused.test(form.QueryJson) ? noData() : pageOf(1)),
    });
    expect(await search('虚构', { within: [years(2020, 2020)] })).toEqual({ state: 'empty', certain: true });
    refused = /YE/;
    await expect(search('虚构', { within: [years(2020, 2020)] })).rejects.toThrow('none once any years are named');
  });

  test('turns to the oversea site where the mainland host answers 418', async ({ open }) => {
    const { search } = await open(
      { index: ({ url }) => (url.pathname.startsWith('/kns/') ? { status: 418 } : index), grid: pageOf(1) },
      (url) => ({ 'kns.cnki.net': `${url}/kns`, 'oversea.cnki.net': url }),
    );
    expect((await search('虚构')).state).toBe('results');
  });

  for (const [cause, answer, expected] of [
    ['a redirect that loses the path', { status: 302, headers: { location: '/home' } }, { state: 'results' }],
    ['HTTP 418', { status: 418 }, { message: 'the site answered HTTP 418' }],
  ]) {
    test(`does not go round a proxy to the oversea host after ${cause}`, async ({ open, page }) => {
      const direct = [];
      await page.route('https://oversea.cnki.net/**', (route) => {
        direct.push(route.request().url());
        return route.abort();
      });
      const { search } = await open(
        {
          index: answer,
          home: `<input type="hidden" id="language" value="EN">${index}`,
          grid: pageOf(1),
        },
        (url) => ({ 'kns.cnki.net': url, 'oversea.cnki.net': 'https://oversea.cnki.net' }),
      );
      const outcome = await search('虚构').catch((error) => error);
      expect(direct).toEqual([]);
      expect(outcome).toMatchObject(expected);
    });
  }

  test('asks for Chinese again after a redirect, and on a detail page', async ({ open }) => {
    const { search, controller, requests } = await open(
      {
        index: ({ url }) =>
          url.pathname.startsWith('/kns/')
            ? { status: 302, headers: { location: '/kns8s/defaultresult/index' } }
            : `<input type="hidden" id="language" value="${url.searchParams.get('language') ?? 'EN'}">${index}`,
        grid: grid([row({ href: 'https://oversea.cnki.net/kcms2/article/abstract?v=1&language=EN' })]),
        abstract: detail(),
      },
      (url) => ({ 'kns.cnki.net': `${url}/kns`, 'oversea.cnki.net': url }),
    );
    const { hits, notes } = await search('虚构');
    expect(notes).toBeUndefined();
    expect((await controller.detail(hits[0])).state).toBe('detail');
    expect(requests.at(-1).url.search).toBe('?v=1&language=CHS');
  });
});
