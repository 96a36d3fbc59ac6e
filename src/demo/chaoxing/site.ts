import { getCookie, setCookie } from 'hono/cookie';
import { html } from 'hono/html';
import { ANY_FIELD, allOf, everyWord } from '../engine/condition.ts';
import type { Wall } from '../engine/faults.ts';
import { layout, loginPage, passControl } from '../engine/layout.ts';
import { positive, resultsKind, Site, type Visit } from '../engine/site.ts';
import { article, chaoxingPage, hexOf, resultList } from './pages.ts';

const DEFAULT_PAGE_SIZE = 15;
const MAX_PAGE_SIZE = 100;
const COOKIE = 'chaoxing_session';

function turnAway(site: Site, visit: Visit, wall: Wall): Response {
  const back = `backurl=${encodeURIComponent(site.wayBack(visit))}`;
  const path = wall === 'login' ? `/findlogin.jsp?${back}&product=qikan` : `/antispiderShowVerify.ac?${back}`;
  setCookie(visit, COOKIE, '1');
  return visit.redirect(site.address(visit, path));
}

export function chaoxingSite(): Site {
  const site = new Site('chaoxing', turnAway);
  const { app } = site;
  const idsByHex = new Map<string, string>();
  const idOf = (hex: string): string | undefined => {
    if (!idsByHex.has(hex)) for (const { id } of site.catalogue.find(allOf([]))) idsByHex.set(hexOf(id), id);
    return idsByHex.get(hex);
  };

  // The real search box and pager are unknown, so there are none, but for the made-up pager of a fault.
  const home = html`<h1>超星期刊</h1><p>Search by address: <code>/searchjour?sw=KEYWORD&amp;size=50&amp;pages=1</code></p>`;
  app.get('/', (visit) => site.answer(visit, { kind: 'form' }, () => visit.html(chaoxingPage(site, '超星期刊', home))));

  app.get('/searchjour', (visit) => {
    const query = visit.req.query('sw') ?? '';
    const hasPager = site.faults.latest('pager') !== undefined;
    const page = positive(visit.req.query(hasPager ? 'pn' : 'pages'), 1);
    const size = Math.min(positive(visit.req.query('size'), DEFAULT_PAGE_SIZE), MAX_PAGE_SIZE);
    return site.answer(visit, { kind: resultsKind(page), query, page }, (fault) => {
      if (fault === 'throttle') return visit.html(chaoxingPage(site, '超星期刊'));
      const condition = everyWord(ANY_FIELD, query);
      const hits = site.catalogue.find(condition);
      const rows = site.rows(hits, page, size, fault);
      for (const { id } of rows) idsByHex.set(hexOf(id), id);
      const list = resultList(hits.length, rows, (page - 1) * size, condition.terms);
      const next = `/searchjour?${new URLSearchParams({ sw: query, size: String(size), pn: String(page + 1) })}`;
      const pager = hasPager && page * size < hits.length && html`<p><a href="${next}">下一页</a></p>`;
      return visit.html(chaoxingPage(site, `${query}-超星期刊`, html`${list}${pager}`));
    });
  });

  app.get('/:link{detail_[0-9a-f]+}', (visit) => {
    const id = idOf(visit.req.param('link').slice('detail_'.length));
    return site.answer(visit, { kind: 'detail', id }, () => {
      const paper = site.catalogue.get(id ?? '');
      return paper ? visit.html(chaoxingPage(site, `${paper.title}-超星期刊`, article(paper))) : visit.notFound();
    });
  });

  site.gate('/findlogin.jsp', (visit) =>
    getCookie(visit, COOKIE)
      ? loginPage(site, visit, visit.req.query('backurl'))
      : '您好，请查看您的浏览器是否已经禁用cookie功能',
  );
  site.gate('/antispiderShowVerify.ac', (visit) => {
    const body = html`<div data-gate><h2>【9010】操作异常，请输入图片中的验证码</h2>${passControl(site, visit, 'challenge', visit.req.query('backurl'))}</div>`;
    return layout(site, { title: '提示', body });
  });
  return site;
}
