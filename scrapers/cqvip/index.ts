import { browserSource } from '../kit/define-source.ts';
import { CqvipController, siteOf } from './controller.ts';
import { facts } from './facts.ts';
import { fallback } from './fallback.ts';
import { accountIn, scrub } from './nuxt-state.ts';
import { parse } from './parser.ts';
import { SELECTORS } from './selectors.ts';
import { translate } from './translate.ts';
import { ORIGIN } from './urls.ts';

export const cqvip = browserSource(facts, {
  language: 'zh',
  hosts: ['www.cqvip.com'],
  defaults: { intervalSeconds: 3, timeoutSeconds: 30, dailyBudget: 1000 },
  sorts: ['relevance', 'date', 'citations'],
  canary: '研究',
  selectors: SELECTORS,
  loginUrl: `${ORIGIN}/account/`,
  searchUrl: `${ORIGIN}/`,
  scrub,
  accountIn,
  translate,
  read: parse,
  siteOf,
  controller: (visit) => new CqvipController(visit),
  fallback,
});
