import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { BadQueryError } from '../engine/condition.ts';
import type { FaultKind } from '../engine/faults.ts';
import { aliyunSlider, layout, passControl } from '../engine/layout.ts';
import { highlight, pageScript } from '../engine/page-script.ts';
import { positive, resultsKind, Site, type Visit } from '../engine/site.ts';
import { decodeRequest, encodeReply, MESSAGES, resourceOf, resourceTypeOf } from './messages.ts';
import { advancedPage, detailPage, homePage, LIBRARY_PATH, resultPage, SCRIPT_PATH } from './pages.ts';
import { conditionOf, type WanfangQuery } from './query.ts';
import { wanfangScript } from './script.ts';
import { detailView, resultsView } from './views.ts';

const CAP = 6000;
const MAX_PAGE_SIZE = 50;

const grpcReply = (visit: Visit, name: string, message: object): Response =>
  visit.body(encodeReply(name, message), 200, { 'Content-Type': 'application/grpc-web+proto' });

const turnAway = (site: Site, visit: Visit): Response =>
  visit.redirect(site.address(visit, `/verify?ip=anymous&redirect=${encodeURIComponent(site.wayBack(visit))}`));

function searchReply(site: Site, visit: Visit, query: WanfangQuery | undefined, fault?: FaultKind): Response {
  const refuse = (message?: string): Response => grpcReply(visit, 'SearchReply', { message });
  if (fault === 'throttle') return refuse();
  if (!query?.text.trim()) return refuse('检索参数为空');
  const page = positive(query.page, 1);
  const size = Math.min(positive(query.size, 20), MAX_PAGE_SIZE);
  if ((page - 1) * size >= site.cap) return refuse('已达查看上限，请缩小检索结果范围');
  try {
    const condition = conditionOf(query);
    const hits = site.catalogue.find(condition);
    const rows = site.rows(hits, page, size, fault);
    const mark = (text: string): string =>
      highlight(text, condition.terms, (hit) => `<span class='highlight'>${hit}</span>`).join('');
    return grpcReply(visit, fault === 'layout' && hits.length > 0 ? 'Redesigned' : 'SearchReply', {
      status: 1,
      total: hits.length || undefined,
      resources: rows.map((paper) => resourceOf(paper, mark)),
    });
  } catch (error) {
    if (error instanceof BadQueryError) return refuse('检索表达式错误');
    throw error;
  }
}

export function wanfangSite(): Site {
  const site = new Site('wanfang', turnAway);
  const { app } = site;
  site.cap = CAP;
  site.script(
    LIBRARY_PATH,
    readFileSync(createRequire(import.meta.url).resolve('protobufjs/dist/light/protobuf.min.js'), 'utf8'),
  );
  site.script(SCRIPT_PATH, pageScript(wanfangScript, MESSAGES.toJSON(), resultsView, detailView));

  const forms = {
    '/': homePage,
    '/advanced-search/paper': advancedPage,
    '/:scope{(?:paper|thesis|conference|patent)}': resultPage,
    '/:scope{(?:periodical|thesis|conference)}/:id': detailPage,
  };
  for (const [path, page] of Object.entries(forms)) {
    app.get(path, (visit) => site.answer(visit, { kind: 'form' }, () => visit.html(page(site, visit))));
  }

  app.post('/SearchService.SearchService/search', async (visit) => {
    const { query } = decodeRequest<{ query: WanfangQuery }>('SearchRequest', await visit.req.arrayBuffer());
    const page = positive(query?.page, 1);
    const logged = [query?.text, ...(query?.filters ?? []).map(({ field, values }) => `${field}=${values}`)].join(' ');
    return site.answer(visit, { kind: resultsKind(page), query: logged, page }, (fault) =>
      searchReply(site, visit, query, fault),
    );
  });

  app.post('/Detail.DetailService/getDetailInFormation', async (visit) => {
    const { type, id = '' } = decodeRequest<{ type: string; id: string }>(
      'DetailRequest',
      await visit.req.arrayBuffer(),
    );
    return site.answer(visit, { kind: 'detail', id }, (fault) => {
      const paper = site.catalogue.get(id);
      if (!paper || resourceTypeOf(paper).toLowerCase() !== type?.toLowerCase())
        return grpcReply(visit, 'DetailReply', {});
      if (fault === 'layout') return grpcReply(visit, 'Redesigned', { resources: [resourceOf(paper)] });
      return grpcReply(visit, 'DetailReply', { detail: resourceOf(paper) });
    });
  });

  site.gate('/verify', (visit) => {
    const body = aliyunSlider(passControl(site, visit, 'challenge', visit.req.query('redirect')));
    return layout(site, { title: '万方数据知识服务平台', body });
  });
  return site;
}
