import { getCookie, setCookie } from 'hono/cookie';
import { html } from 'hono/html';
import { ANY_FIELD, allOf, everyWord } from '../engine/condition.ts';
import { layout, loginPage, passControl } from '../engine/layout.ts';
import { positive, resultsKind, Site } from '../engine/site.ts';
import { article, chaoxingPage, hexOf, resultList } from './pages.ts';

const DEFAULT_PAGE_SIZE = 15;
const MAX_PAGE_SIZE = 100;
const COOKIE = 'chaoxing_session';

export function chaoxingSite(): Site {
  const site: Site = new Site('chaoxing', (visit, wall) => {
    const back = encodeURIComponent(site.requested(visit));
    setCookie(visit, COOKIE, '1');
    return visit.redirect(
      site.address(
        visit,
        wall === 'login' ? `/findlogin.jsp?backurl=${back}&product=qikan` : `/antispiderShowVerify.ac?backurl=${back}`,
      ),
    );
  });
  const { app } = site;
  const idsByHex = new Map<string, string>();
  const idOf = (hex: string): string | undefined => {
    if (!idsByHex.has(hex)) for (const { id } of site.catalogue.find(allOf([]))) idsByHex.set(hexOf(id), id);
    return idsByHex.get(hex);
  };

  // The real search box and pager are unknown, so there are none, but for the made-up pager of a fault.
  app.get('/', (visit) =>
    site.answer(visit, { kind: 'form' }, () =>
      visit.html(
        chaoxingPage(
          site,
          '超星期刊',
          html`<h1>超星期刊</h1><p>Search by address: <code>/searchjour?sw=KEYWORD&amp;size=50&amp;pages=1</code></p>`,
        ),
      ),
    ),
  );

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

  app.get('/findlogin.jsp', (visit) => {
    if (getCookie(visit, COOKIE)) return loginPage(site, visit, visit.req.query('backurl'));
    site.note(visit, 'gate');
    return visit.html('您好，请查看您的浏览器是否已经禁用cookie功能');
  });

  app.get('/antispiderShowVerify.ac', (visit) => {
    site.note(visit, 'gate');
    const body = html`<div data-gate><h2>【9010】操作异常，请输入图片中的验证码</h2>${passControl(site, visit, 'challenge', visit.req.query('backurl'))}</div>`;
    return visit.html(layout(site, { title: '提示', body }));
  });
  return site;
}
