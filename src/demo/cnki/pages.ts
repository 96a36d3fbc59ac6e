import { html } from 'hono/html';
import { INSTITUTION, layout, passControl } from '../engine/layout.ts';
import type { Markup } from '../engine/page-script.ts';
import type { Site, Visit } from '../engine/site.ts';
import { classesOf, crossIdsOf, editionFor } from './edition.ts';
import { BOX_FIELDS } from './query.ts';

export const SCRIPT_PATH = '/kns8s/dist/page.js';

/** What every healthy page has: a greeting, a hidden login form, and a slider parked out of sight. */
export function cnkiPage(site: Site, visit: Visit, title: string, content: Markup, searchAtOnce = false): Markup {
  const edition = editionFor(site, visit);
  const body = html`<div id="stand-in" class="ecp_header" data-row data-root="${site.prefix}" data-language="${visit.req.query('language')}" data-start="${searchAtOnce && 'search'}">
<div class="ecp_header_unitName">${INSTITUTION}</div><a>个人登录</a></div>
<form class="ecp_login" style="display: none"><input type="text" placeholder="用户名"><input type="password"><input placeholder="验证码"><a>登录</a></form>
${content}
<input type="hidden" id="classid" value="${classesOf(edition)[0]?.id}"><input type="hidden" id="CheckedDB" value="${visit.req.query('crossids') || crossIdsOf(edition)}">
${!edition.oversea && html`<div id="tcaptcha_transform_dy" style="opacity: 0; position: absolute; top: -1e+06px;"><div id="tCaptchaDyContent">安全验证 拖动下方拼图完成验证</div></div>`}`;
  return layout(site, { title, body, scripts: [SCRIPT_PATH] });
}

export function homePage(site: Site, visit: Visit): Markup {
  const content = html`<h1>中国知网</h1><div data-row><div class="sort reopt" id="DBFieldBox"><div class="sort-default"> <span>主题</span> <i class="sort-icon">▼</i> </div>
<div id="DBFieldList" class="sort-list" style="display: none"><ul>${BOX_FIELDS.map(([code, label]) => html`<li class="${code === 'SU' && 'cur'}" value="${code}"><a>${label}</a></li>`)}</ul></div></div>
<textarea class="search-input" id="txt_SearchText" placeholder="中文文献、外文文献" maxlength="500" rows="1"></textarea><div class="search-btn">检索</div>
<a id="highSearch" target="_blank" href="${site.address(visit, '/kns8s/AdvSearch')}">高级检索 &gt;</a></div>`;
  return cnkiPage(site, visit, '中国知网', content);
}

function resultArea(site: Site, visit: Visit): Markup {
  const [all, ...kinds] = classesOf(editionFor(site, visit)).map(
    ({ id, label, resource, codes }) =>
      html`<a href="javascript:void(0)" name="classify" classid="${id}" resource="${resource}" data-chs="${codes.join()}"><span>${label}</span><em></em></a>`,
  );
  return html`<div data-row>${all}<div class="switch-ChEn"> <a class="ch" data-val="Chinese">中文</a> <a class="en" data-val="Foreign">外文</a> </div>
<ul class="doctype-menus" data-row>${kinds.map((tab) => html`<li>${tab}</li>`)}</ul></div>
<div id="ModuleGroupFilter"><div id="divGroup"></div></div>
<div id="ModuleSearchResult"></div>`;
}

/** Arrives without rows. */
export function resultPage(site: Site, visit: Visit): Markup {
  const keyword = visit.req.query('kw') ?? '';
  const [chosen, chosenLabel, operator] =
    BOX_FIELDS.find(([code]) => code === visit.req.query('korder')) ?? BOX_FIELDS[0] ?? [];
  const content = html`<div class="search-main"><div class="input-box" data-row><div class="sort reopt">
<div class="sort-default"> <span>${chosenLabel}</span> <i class="icon-sort">▼</i> <input type="hidden" id="selectfield" value="${chosen}" korder="${chosen}" data-opt="${operator}"></div>
<div class="sort-list" style="display: none"><ul>${BOX_FIELDS.map(([code, label, itsOperator]) => html`<li data-val="${code}" class="${code === chosen && 'cur'}"><a value="${itsOperator}">${label}</a></li>`)}</ul></div></div>
<input id="txt_search" class="search-input" type="text" autocomplete="off" maxlength="100" value="${keyword.slice(0, 100)}"><input class="search-btn" type="button" value="检索">
</div></div>${resultArea(site, visit)}`;
  return cnkiPage(site, visit, editionFor(site, visit).say('检索-中国知网', 'Search-CNKI'), content, keyword !== '');
}

/** Only the expert form is known; a tab leads to it, and so does `type=expert` unless the form is at fault. */
export function advancedPage(site: Site, visit: Visit): Markup {
  const isFaulty = site.faults.latest('expert') !== undefined;
  const isShown = visit.req.query('type') === 'expert' && !isFaulty;
  const form = html`<textarea class="textarea-major majorSearch" rows="3"></textarea>
<div data-row><input placeholder="起始年" size="6"><input placeholder="结束年" size="6">
<input class="search-btn" type="button" style="width:0;height:0;padding:0"><input class="btn-search" ${isFaulty && 'data-dead'} type="button" value="检索"></div>`;
  const content = html`<ul data-row><li name="gradeSearch">高级检索</li><li name="majorSearch">专业检索</li></ul>
<div id="expert-form" ${!isShown && 'hidden'}>${form}</div>${resultArea(site, visit)}`;
  return cnkiPage(site, visit, '高级检索-中国知网', content);
}

export function challengePage(site: Site, visit: Visit): Markup {
  const body = html`<div id="app" data-gate><template><div class="verifybox"><h2 class="verifybox-top">请完成安全验证</h2></div></template>
<script>{ const box = document.currentScript.previousElementSibling; box.replaceWith(box.content); }</script>
${passControl(site, visit, 'challenge', visit.req.query('returnUrl'))}</div>`;
  return layout(site, { title: '安全验证', body });
}
