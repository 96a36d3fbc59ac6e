import { html, raw } from 'hono/html';
import { INSTITUTION, layout } from '../engine/layout.ts';
import { highlight, type Markup, nearbyPages } from '../engine/page-script.ts';
import type { Site } from '../engine/site.ts';
import type { StandInPaper } from '../papers/paper.ts';
import { nuxtScript } from './nuxt-script.ts';
import { BOX_FIELDS, type CqvipQuery, conditionOf } from './query.ts';
import type { CqvipRecord } from './records.ts';
import { resultsView } from './results-view.ts';

export const SCRIPT_PATH = '/_nuxt/app.js';
export const CAPTCHA_SCRIPT_PATH = '/captcha-frontend/aliyunCaptcha/AliyunCaptcha.js';
const LATE_MS = 3000;

/** Each tab, and what a click on it changes in the query. */
const TABS: [label: string, change: Partial<CqvipQuery>][] = [
  ['全部', { language: '', types: [] }],
  ['中文', { language: 'zh', types: [] }],
  ['外文', { language: 'en', types: [] }],
  ['期刊论文', { types: [1] }],
  ['学位论文', { types: [2] }],
  ['会议', { types: [3] }],
  ['专利', { types: [5] }],
  ['标准', { types: [6] }],
  ['报纸', { types: [18] }],
];

/** The tabs' counts as printed, large ones rounded. */
export function tabCounts(site: Site, query: CqvipQuery): string[] {
  return TABS.map(([, change]) => {
    const count = site.catalogue.find(conditionOf({ ...query, ...change })).length;
    return count < 10_000 ? String(count) : `${(count / 10_000).toFixed(2)}万`;
  });
}

const tabs = (counts: string[]): Markup[] =>
  TABS.map(
    ([label, change], index) =>
      html`<div data-warden-event-id="tab-change" class="menu-align" data-change="${JSON.stringify(change)}"><div class="li pointer${label === '中文' && ' type-active'}"><span class="menuTitle">${label}</span> <span class="menuContent">${counts[index]}</span></div></div>`,
  );

/** The search page, with the first page of results in it if there was a query. */
export function searchPage(
  site: Site,
  query: CqvipQuery,
  found?: { total: number; rows: CqvipRecord[] },
  isRedesigned = false,
): Markup {
  const text = query.conditions[0]?.content ?? '';
  const late = site.faults.latest('late');
  const listData = found && {
    count: found.total,
    records: found.rows,
    currentPage: 1,
    pageSize: query.size,
    isHit: false,
  };
  const state = {
    currentUser: { orgName: INSTITUTION },
    ssoCurrentUser: {},
    token: 'stand-in-session-token',
    uuid: 'stand-in-visitor-uuid',
    appCode: 101,
    loginAddress: '/account',
  };
  const data = {
    layout: 'default',
    data: [
      { query: { k: text }, text, [isRedesigned ? 'feed' : 'listData']: listData, searchQueryData: query.conditions },
    ],
    error: null,
    state,
    serverRendered: true,
    routePath: '/search',
  };
  const body = html`<div data-server-rendered="true" id="cqvip"><div class="header_container"><button type="button" class="el-button login-btn login"><span> 登录 </span></button></div>
<div class="search-input" data-row><div class="object-box pointer" data-late="${late && (late.ms ?? LATE_MS)}"> 任意字段 <i class="el-icon-arrow-down">▾</i><div class="all-object" style="display: none"><ul>${BOX_FIELDS.map(([code, label]) => html`<li data-warden-event-id="selected-type" data-value="${code}" class="obj-li"> ${label} </li>`)}</ul></div></div>
<input type="text" autocomplete="off" placeholder="请输入检索词" class="el-input__inner" value="${text}"><button type="button" data-warden-event-id="search-button" class="el-button s-btn"><span>检索</span></button></div>
<div class="search-type" data-row>${tabs(found ? tabCounts(site, query) : [])}</div>
<div class="no-data"><div id="search_container" class="search-result"><div id="search_agg"><div class="sed-search" data-row><p>二次检索</p><div class="s-input" data-row><div class="el-dropdown"><div class="el-dropdown-link pointer"> 任意字段 </div>
<ul class="el-dropdown-menu el-popper" style="display:none;">${BOX_FIELDS.map(([code, label]) => html`<li class="el-dropdown-menu__item" data-value="${code}">${label}</li>`)}</ul></div><input placeholder="请输入检索词" value=""></div>
<div data-warden-event-id="second-search" class="btn pointer"> 在结果中检索 </div><div data-warden-event-id="second-filter" class="btn pointer"> 在结果中去除 </div></div>
<div id="years"><div class="no-data"><p> 暂无数据 </p></div></div></div>
<div class="s-list">${found && resultsView({ html, highlight, nearbyPages }, query, found.total, found.rows)}</div></div></div>
<div class="el-dialog__wrapper" style="display:none;"><button type="button" class="el-button s-btn"><span>暂不迁移</span></button></div></div>
<script>${raw(nuxtScript(data))}</script>`;
  const head = html`<style>.type-active,.activeCondition{font-weight:700}.conditionCss,.pointer{cursor:pointer}</style>`;
  return layout(site, { title: '文献检索结果-维普官网', head, body, scripts: [CAPTCHA_SCRIPT_PATH, SCRIPT_PATH] });
}

export function detailPage(site: Site, paper: StandInPaper): Markup {
  const rows = {
    '作 者': paper.authors.join('；'),
    来源: paper.venue,
    摘要: paper.abstract,
    '关 键 词': paper.keywords.join('；'),
    DOI: paper.doi,
    中图分类号: paper.classCodes?.join('；'),
    导师: paper.supervisors?.join('；'),
  };
  const body = html`<div id="pdf-details"><h1 class="detail-left-title"><span class="font-size24">${paper.title}</span></h1>
${Object.entries(rows).map(([label, value]) => value && html`<div class="mainContainerDataList-item"><span class="Container-item-title">${label}：</span><span>${value}</span></div>`)}</div>`;
  return layout(site, { title: `${paper.title}-文献详情-维普官网`, body });
}
