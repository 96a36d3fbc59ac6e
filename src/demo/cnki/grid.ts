import { createHash } from 'node:crypto';
import { html } from 'hono/html';
import { countBy, type Sort } from '../engine/catalogue.ts';
import { BadQueryError } from '../engine/condition.ts';
import type { FaultKind } from '../engine/faults.ts';
import { highlight, type Markup, nearbyPages } from '../engine/page-script.ts';
import { positive, type Site } from '../engine/site.ts';
import { isForeign, type StandInPaper, wholeDate } from '../papers/paper.ts';
import { dbCodeOf, type Edition, kindLabel } from './edition.ts';
import { facets } from './facets.ts';
import { BAD_FIELD, BAD_QUERY, type CnkiQuery, conditionOf, readQuery } from './query.ts';

export type GridForm = Record<string, string | undefined>;

const PAGE_SIZES = [10, 20, 50];
const SHOWN_AUTHORS = 5;
const SORTS: [id: string, label: string, sort: Sort, directions: string][] = [
  ['FFD', '相关度', 'relevance', 'DESC'],
  ['PT', '发表时间', 'date', 'BOTH'],
  ['CF', '被引', 'citations', 'BOTH'],
  ['DFR', '下载', 'citations', 'BOTH'],
  ['ZH', '综合', 'relevance', 'DESC'],
];

/** What CNKI answers alike to an empty result, a refusal and an error. */
export const noData = (edition: Edition, reason = ''): Markup =>
  html`<div id="briefBox"><p class="no-content" value="${reason}">${edition.say('抱歉，暂无数据，请稍后重试。', 'Sorry, no data temporarily, you can try to change the search.')}</p></div>`;

/** The three forms of the cell, by turns: links with separators, links without, and plain text. */
function authorCell(paper: StandInPaper, position: number, edition: Edition): Markup | Markup[] {
  const { authors } = paper;
  if (edition.oversea) return html`<div class="authorinfo"><label>${authors.join(';')}</label></div>`;
  if (isForeign(paper) || position % 3 === 2) {
    const rest = authors.slice(SHOWN_AUTHORS);
    const hidden =
      rest.length > 0 && html`<a class="showAllAuthors"></a><span style="display:none">;${rest.join(';')}</span>`;
    return html`<div class="authorinfo"> <p>${authors.slice(0, SHOWN_AUTHORS).join(';')}${hidden}</p> </div>`;
  }
  const separator = position % 3 === 0 ? '; ' : '';
  return authors.map(
    (name, index) =>
      html`${index > 0 && separator}<a class="KnowledgeNetLink" target="knet" href="${edition.link('/kcms2/author/detail')}">${name}</a>`,
  );
}

function row(site: Site, paper: StandInPaper, position: number, terms: string[], edition: Edition): Markup {
  const token = site.links.issue(paper.id);
  const title = edition.say(paper.title, paper.titleEn ?? paper.title);
  const venue = paper.venue && edition.say(paper.venue, paper.venueEn ?? paper.venue);
  const date = wholeDate(paper);
  return html`<tr>
<td class="seq"> <input class="cbItem" type="checkbox" name="CookieName" value="${token}">${position + 1} </td>
<td class="name"> <a class="fz14" target="_blank" href="${edition.link(`/kcms2/article/abstract?v=${token}`)}">${highlight(title, terms, (hit) => html`<font color="red">${hit}</font>`)}</a>
${paper.onlineFirst && html`<b class="marktip">${edition.say('网络首发', 'Online First')}</b>`}${edition.english && html`<b class="cMarkSign">Chinese Full Text</b>`}
<i class="freeIdent is-hide" title="Free" style="display: none;">免费</i> </td>
<td class="author">${authorCell(paper, position, edition)}</td>
<td class="source"> ${isForeign(paper) ? html`<span>${venue}</span>` : html`<p> <a target="_blank" href="${edition.link('/knavi/detail')}">${venue}</a> </p>`} </td>
<td class="date">${date}${date && paper.onlineFirst && ' 09:14'}</td>
<td class="data"> <span>${kindLabel(paper, edition)}</span> </td>
<td class="quote"> ${paper.citedBy ? html`<span><a class="quoteCnt">${paper.citedBy}</a></span>` : ''} </td>
<td class="download"> <div> <a class="downloadCnt" href="javascript:void(0);">${17 + 31 * (paper.citedBy ?? 0)}</a> </div> </td>
<td class="operat"> <a class="icon-collect" title="收藏" data-dbname="${dbCodeOf(paper)}" data-filename="${paper.id}"><i></i></a> </td>
</tr>`;
}

function pager(page: number, last: number, edition: Edition): Markup {
  const step = (id: string, to: number, label: string): Markup =>
    html`<a class="pagesnums" href="javascript:void(0);" id="${id}" data-curpage="${to}">${label}</a>`;
  return html`<div class="pages" data-row>${page > 1 && step('PagePrev', page - 1, edition.say('上一页', 'Previous'))}
${nearbyPages(page, last, 9).map((to) => html`<div class="pagesnums"> <a href="javascript:void(0);" ${to === page && html`class="cur"`} data-curpage="${to}">${to}</a> </div>`)}
${page < last && step('PageNext', page + 1, edition.say('下一页', 'Next'))}</div>`;
}

/** The query as the reply repeats it: the keys in camel case, and `QNode` and `QGroup` in lower case. */
function echoed(query: CnkiQuery): string {
  const itemsOf = ({ Items }: Pick<CnkiQuery['QNode']['QGroup'][number], 'Items'>) => ({
    items: Items.map((item) => ({
      logic: ['AND', 'OR', 'NOT'][item.Logic],
      operator: item.Operator,
      field: item.Field,
      value: item.Value,
      value2: item.Value2 ?? null,
    })),
  });
  const qgroup = query.QNode.QGroup.map((group) => ({ ...itemsOf(group), childItems: group.ChildItems.map(itemsOf) }));
  return JSON.stringify({ classid: query.Classid, rlang: query.Rlang, kuaKuCode: query.KuaKuCode, qnode: { qgroup } });
}

function results(site: Site, form: GridForm, edition: Edition, fault?: FaultKind): Markup {
  const query = readQuery(form.QueryJson);
  if (site.faults.latest('unticked')) for (const group of query.QNode.QGroup) group.ChildItems = [];
  const page = positive(form.pageNum, 1);
  const size = positive(form.pageSize, 20);
  const sortField = form.sortField || 'PT';
  const sortType = form.sortType?.toUpperCase() || 'DESC';
  const sort = SORTS.find(([id]) => id === sortField)?.[2];
  if (!sort || !form.searchFrom || !PAGE_SIZES.includes(size)) throw new BadQueryError(BAD_FIELD);
  const queryToken = createHash('sha256').update(echoed(query)).digest('hex');
  if (page > 1 && !form.turnpage?.startsWith(queryToken)) throw new BadQueryError(BAD_QUERY);

  const condition = conditionOf(query, edition);
  const hits = site.catalogue.find(condition, sort, sortType === 'ASC');
  if (hits.length === 0) return noData(edition);
  const start = (page - 1) * size;
  const last = Math.ceil(Math.min(hits.length, site.cap) / size);
  if (page > last) throw new BadQueryError(`起始游标越界 start:${start + 1},size:${size},total:${hits.length}`);

  const request = {
    queryJson: echoed(query),
    classid: query.Classid,
    pageNum: page,
    turnpage: form.turnpage ?? null,
    pageSize: size,
    dstyle: 'listmode',
    sortField,
    sortType,
    boolSearch: form.boolSearch === 'true',
    aside: form.aside,
    searchFrom: form.searchFrom,
    start: start + 1,
    size,
  };
  const groupCounts = Object.fromEntries(countBy(hits, dbCodeOf).map(([code, count]) => [code, String(count)]));
  const headings = edition.say(
    '题名,作者,来源,发表时间,数据库,被引,下载,操作',
    'Title,Author,Source,Publication Date,Database,Cites,Downloads,Options',
  );
  return html`<div id="briefBox"><div><div class="toolbar" data-row>
<div id="countPageDiv" class="result-con-r"> <span class="pagerTitleCell"><span>${edition.say('共找到', 'Total:')}</span> <em>${hits.length.toLocaleString('en')}</em> <span>${edition.say('条结果', 'articles')}</span> </span>
${last > 1 && html`<span class="countPageMark" data-pagenum="${last}">${page}/${last}</span>`}
${page < last && html`<span class="topTurnSpan"> <a id="Page_next_top" data-curpage="${page + 1}">&gt;&gt;</a></span>`}</div>
<div class="checkcount"><span>已选</span> <em id="selectCount">0</em></div>
<div id="id_grid_display_num" class="page-show-count" data-row><span>显示</span><div class="sort" id="perPageDiv"><div class="sort-default"> <span>${size}</span> <i class="icon icon-sort"></i> </div>
<ul class="sort-list" style="display: none;">${PAGE_SIZES.map((each) => html`<li data-val="${each}" class="${each === size && 'cur'}"><a href="javascript:void(0);">${each}</a> </li>`)}</ul></div></div>
<div class="order-group" id="sortList" data-row><span>排序：</span><ul class="${sortType} order" id="orderList" data-row>
${SORTS.map(([id, label, , directions]) => html`<li id="${id}" class="${id === sortField && `${sortType} cur`}" data-sort="${id}" data-onlydesc="${directions}">${label}</li>`)}</ul></div>
</div></div><div><div id="gridTable" class="search-result"><table class="result-table-list">
<thead><tr><th></th>${headings.split(',').map((heading) => html`<th>${heading}</th>`)}</tr></thead>
<tbody>${site.rows(hits, page, size, fault).map((paper, index) => row(site, paper, start + index, condition.terms, edition))}</tbody></table></div>
${last > 1 && pager(page, last, edition)}</div>
<input id="briefRequest" type="hidden" value="${JSON.stringify(request)}">
<input id="curPageHid" type="hidden" value="${page}"><input id="totalCnt" type="hidden" value="${hits.length}">
<input id="hidGroupCount" type="hidden" value="${JSON.stringify(groupCounts)}"><input id="hidTurnPage" type="hidden" value="${queryToken}${page}"></div>`;
}

function orNoData(edition: Edition, render: () => Markup): Markup {
  try {
    return render();
  } catch (error) {
    if (error instanceof BadQueryError) return noData(edition, error.message);
    throw error;
  }
}

/** The fragment that answers `POST /kns8s/brief/grid`. */
export const grid = (site: Site, form: GridForm, edition: Edition, fault?: FaultKind): Markup =>
  orNoData(edition, () => results(site, form, edition, fault));

/** The fragment that answers `POST /kns8s/group/result`. */
export const groups = (site: Site, form: GridForm, edition: Edition): Markup =>
  orNoData(edition, () =>
    facets(site.catalogue.find(conditionOf(readQuery(form.QueryJson), edition)), !site.faults.latest('nofacet')),
  );
