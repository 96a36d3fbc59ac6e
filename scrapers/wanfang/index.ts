import { browserSource } from '../kit/define-source.ts';
import { siteOf, WanfangController } from './controller.ts';
import { facts } from './facts.ts';
import { fallback } from './fallback.ts';
import { parse } from './parser.ts';
import { SELECTORS } from './selectors.ts';
import { translate } from './translate.ts';
import { HOME_URL, SEARCH_URL } from './urls.ts';

const CANARY = '研究';

export const wanfang = browserSource(facts, {
  language: 'zh',
  hosts: ['www.wanfangdata.com.cn', 's.wanfangdata.com.cn', 'd.wanfangdata.com.cn'],
  // A result page takes 8 to 16 seconds to draw.
  defaults: { intervalSeconds: 4, timeoutSeconds: 45, dailyBudget: 1000 },
  cap: 6000,
  sorts: ['relevance'],
  canary: CANARY,
  selectors: SELECTORS,
  // The challenge comes on a search, not on the home page.
  loginUrl: `${SEARCH_URL}?q=${encodeURIComponent(CANARY)}`,
  searchUrl: HOME_URL,
  omit: ['[class*="anxs-8qwe-list-jg"]'],
  translate,
  read: parse,
  siteOf,
  controller: (visit) => new WanfangController(visit),
  fallback,
});
