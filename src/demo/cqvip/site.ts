import { countBy, type Sort } from '../engine/catalogue.ts';
import type { FaultKind, Wall } from '../engine/faults.ts';
import { aliyunSlider, layout, loginPage, passControl } from '../engine/layout.ts';
import { pageScript } from '../engine/page-script.ts';
import { resultsKind, Site, type Visit } from '../engine/site.ts';
import { CAPTCHA_SCRIPT_PATH, detailPage, SCRIPT_PATH, searchPage, tabCounts } from './pages.ts';
import { type CqvipQuery, conditionOf, querySchema, signatureOf } from './query.ts';
import { type CqvipRecord, cqvipRecord, linkLifetimeMs } from './records.ts';
import { resultsView } from './results-view.ts';
import { cqvipScript } from './script.ts';

const NO_QUERY = querySchema.parse({ conditions: [] });

function turnAway(site: Site, visit: Visit, wall: Wall): Response | Promise<Response> {
  const back = site.wayBack(visit);
  if (wall === 'login') return visit.redirect(site.address(visit, `/account/?serve=${encodeURIComponent(back)}`));
  return visit.html(layout(site, { title: '维普官网', body: aliyunSlider(passControl(site, visit, wall, back)) }));
}

function find(site: Site, query: CqvipQuery, fault?: FaultKind): { total: number; rows: CqvipRecord[] } {
  const sort: Sort = query.sort === 'by_ref_cnt' ? 'citations' : query.sort ? 'date' : 'relevance';
  const hits = site.catalogue.find(conditionOf(query), sort);
  const lifetimeMs = site.faults.latest('expire')?.ms;
  const rows = site.rows(hits, query.page, query.size, fault);
  return {
    total: hits.length,
    rows: rows.map((paper) => cqvipRecord(paper, site.links.issue(paper.id), lifetimeMs ?? linkLifetimeMs(paper))),
  };
}

/** The query of a request, if the page itself sent it. */
async function signedQuery(visit: Visit): Promise<CqvipQuery | undefined> {
  if (visit.req.header('signature') !== signatureOf(await visit.req.text())) return undefined;
  return querySchema.safeParse(await visit.req.json().catch(() => undefined)).data;
}

function describe({ conditions, types, aggsParams }: CqvipQuery): string {
  const filters = Object.entries({ types, Y: aggsParams.Y }).flatMap(([name, values]) =>
    values.length > 0 ? [`${name}=${values}`] : [],
  );
  return [
    ...conditions.map(
      ({ searchField, content, logicalOperator }) =>
        `${logicalOperator === 'NOT' ? 'NOT ' : ''}${searchField}=${content}`,
    ),
    ...filters,
  ].join(' ');
}

export function cqvipSite(): Site {
  const site = new Site('cqvip', turnAway);
  const { app } = site;
  site.script(SCRIPT_PATH, pageScript(cqvipScript, NO_QUERY, resultsView, signatureOf));
  site.script(CAPTCHA_SCRIPT_PATH, '');

  // Paging, filters and sort are not in the address.
  app.on('GET', ['/', '/search'], (visit) => {
    const content = visit.req.query('k')?.trim();
    if (!content) return site.answer(visit, { kind: 'form' }, () => visit.html(searchPage(site, NO_QUERY)));
    const query = querySchema.parse({ conditions: [{ content }] });
    return site.answer(visit, { kind: 'search', query: describe(query), page: 1 }, (fault) =>
      visit.html(
        searchPage(site, query, fault === 'throttle' ? undefined : find(site, query, fault), fault === 'layout'),
      ),
    );
  });

  app.post('/newsite/advanceSearch', async (visit) => {
    const query = await signedQuery(visit);
    const page = query?.page ?? 1;
    return site.answer(visit, { kind: resultsKind(page), query: query && describe(query), page }, (fault) => {
      if (!query || fault === 'throttle') return visit.body('');
      const data = find(site, query, fault);
      return visit.json({ code: 200, data: fault === 'layout' ? { hitCount: data.total, feed: data.rows } : data });
    });
  });

  app.post('/newsite/search-ags', async (visit) => {
    site.note(visit, 'asset');
    const query = await signedQuery(visit);
    if (!query) return visit.body('');
    const hits = site.catalogue.find(conditionOf({ ...query, aggsParams: { Y: [] } }));
    return visit.json({ code: 200, data: { Y: countBy(hits, (paper) => paper.year), tabs: tabCounts(site, query) } });
  });

  app.get('/doc/:type/:id', (visit) => {
    const id = visit.req.param('id');
    return site.answer(visit, { kind: 'detail', id }, (fault) => {
      const isLive =
        site.follow(visit.req.query('sign') ?? '', fault) === id && Date.now() < Number(visit.req.query('expireTime'));
      const paper = isLive && site.catalogue.get(id);
      return paper ? visit.html(detailPage(site, paper)) : turnAway(site, visit, 'login');
    });
  });

  site.gate('/account/', (visit) => loginPage(site, visit, visit.req.query('serve')));
  return site;
}
