import { html, raw } from 'hono/html';
import type { SiteName } from '../papers/paper.ts';
import type { Wall } from './faults.ts';
import type { Markup } from './page-script.ts';
import type { Site, Visit } from './site.ts';

/** The one control of a challenge or login page. */
export const PASS_BUTTON = '#stand-in-pass';

/** Whom the sites greet, as they greet a campus that they recognise. */
export const INSTITUTION = '镜花缘大学图书馆';

const COLOURS: Record<SiteName, string> = {
  cnki: '#1b66e6',
  wanfang: '#3a55b4',
  cqvip: '#d9601a',
  chaoxing: '#b3282d',
};

const STYLE = `
body{margin:0 auto;max-width:1100px;padding:0 16px 40px;font:14px/1.7 system-ui,sans-serif;color:#222}
body>aside{margin:0 -16px 12px;padding:6px 16px;background:var(--brand);color:#fff}
a,.pager,.next,.prev,.title{color:var(--brand);cursor:pointer;text-decoration:none}
ul{list-style:none;margin:0;padding:0}li{cursor:pointer}dd{margin:0}p{margin:4px 0}h3{font-weight:400;font-size:14px}
table{width:100%;border-collapse:collapse}th{white-space:nowrap}.rowtit+p{display:inline}td,th{padding:6px;border-bottom:1px solid #e4e4e4;text-align:left}
input,textarea,button{font:inherit;padding:4px 10px}input[type=text],textarea{width:420px}
button,.search-btn,.btn-search,.submit-btn{display:inline-block;padding:5px 18px;border:0;background:var(--brand);color:#fff;cursor:pointer}
button:disabled{opacity:.4}em,.highlight{font-style:normal;color:#d22}.cur,.active{font-weight:700}
[data-row]{display:flex;flex-wrap:wrap;gap:4px 14px;align-items:baseline;margin:6px 0}
[data-card]{padding:10px 0;border-bottom:1px solid #e4e4e4}[data-gate]{margin:80px auto;max-width:420px;text-align:center}`;

interface Page {
  title: string;
  body: Markup;
  head?: Markup;
  scripts?: string[];
}

export function layout(site: Site, { title, body, head, scripts = [] }: Page): Markup {
  return html`<!doctype html><html lang="zh"><head><meta charset="utf-8"><title>${title}</title>
<link rel="icon" href="data:,">${head}<style>:root{--brand:${COLOURS[site.name]}}${raw(STYLE)}</style></head>
<body><aside>Siku stand-in for ${site.name}, not the real site · 替身站点</aside>${body}
${scripts.map((path) => html`<script src="${site.prefix}${path}"></script>`)}</body></html>`;
}

/** The control that passes a wall and goes back to `returnUrl`, provided that it is on this site. */
export function passControl(site: Site, visit: Visit, wall: Wall, returnUrl = ''): Markup {
  const home = site.address(visit, '/');
  return html`<button id="${PASS_BUTTON.slice(1)}" type="button" data-pass="${home}stand-in/pass/${wall}"
 data-back="${returnUrl.startsWith(home) ? returnUrl : home}" data-ms="${site.faults.latest(wall)?.ms}"
>${wall === 'login' ? '登录 · Click to sign in' : '点击通过 · Click to pass'}</button>
<script>{
  const button = document.currentScript.previousElementSibling;
  const { pass, back, ms } = button.dataset;
  button.onclick = () => fetch(pass, { method: 'POST' }).then(() => location.replace(back));
  if (ms) setTimeout(button.onclick, Number(ms));
}</script>`;
}

export function loginPage(site: Site, visit: Visit, returnUrl?: string): Markup {
  const body = html`<form data-gate><h2>用户登录</h2><p><input type="password" placeholder="无需密码 · No password needed" disabled></p>
${passControl(site, visit, 'login', returnUrl)}</form>`;
  return layout(site, { title: '登录', body });
}

/** Aliyun's slider, which Wanfang shows and CQVIP loads. */
export const aliyunSlider = (control: Markup): Markup =>
  html`<div data-gate><h2>我们需要确认您是真人操作</h2><div id="aliyunCaptcha-sliding-wrapper">
<div id="aliyunCaptcha-sliding-slider">请按住滑块，拖动到最右边</div></div>${control}</div>`;
