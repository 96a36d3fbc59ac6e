import type { BrowserSource } from '../contract.ts';
import { namesOf } from '../facts.ts';
import { wallOn } from '../kit/drive/ask.ts';
import { CqvipController, siteOf } from './controller.ts';
import { facts } from './facts.ts';
import { accountIn, scrub } from './nuxt-state.ts';
import { parse } from './parser.ts';
import { SELECTORS, type SelectorName } from './selectors.ts';
import { type Plan, translate } from './translate.ts';
import { ORIGIN } from './urls.ts';

export const cqvip: BrowserSource<Plan, SelectorName> = {
  kind: 'browser',
  ...namesOf(facts),
  language: 'zh',
  hosts: ['www.cqvip.com'],
  defaults: { intervalSeconds: 3, timeoutSeconds: 30, dailyBudget: 1000 },
  sorts: ['relevance', 'date', 'citations'],
  canary: '研究',
  selectors: SELECTORS,
  loginUrl: `${ORIGIN}/account/`,
  scrub,
  accountIn,
  translate,
  parse,
  wall: (page, overrides) => wallOn(page, siteOf({ ...SELECTORS, ...overrides })),
  controller: (visit) => new CqvipController(visit),
};
