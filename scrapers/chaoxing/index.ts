import { decodeText } from '../../src/read-text.ts';
import type { BrowserSource } from '../contract.ts';
import { namesOf } from '../facts.ts';
import { wallOn } from '../kit/drive/ask.ts';
import { savedFrom } from '../kit/text/links.ts';
import { ChaoxingController } from './controller.ts';
import { facts } from './facts.ts';
import { parseChaoxing, SITE } from './parser.ts';
import { type SelectorName, selectors } from './selectors.ts';
import { type ChaoxingPlan, translate } from './translate.ts';
import { siteOf } from './urls.ts';

const FULL_TEXT_PARTS = '.muluBox, .articleImg, [data-meta-name="参考文献"], a.pdfdown, a[class*="pdf-down"]';
const METADATA = `:is(${Object.entries(selectors)
  .flatMap(([name, selector]) => (name.startsWith('detail') ? [selector] : []))
  .join(', ')})`;
// What holds an article's full text is not known, so its page keeps only what is known not to.
const ARTICLE_PAGE = 'body:has(h1.F_titel, #articleTitle, .muluBox, [id^="generateCatalog_"])';
const ALL_BUT_METADATA = `${ARTICLE_PAGE} :not(${METADATA}, ${METADATA} *, :has(${METADATA}))`;

export const chaoxing: BrowserSource<ChaoxingPlan, SelectorName> = {
  kind: 'browser',
  ...namesOf(facts),
  language: 'zh',
  hosts: ['qikan.chaoxing.com', 'fxlogin.chaoxing.com', 'passport2.chaoxing.com'],
  defaults: { intervalSeconds: 4, timeoutSeconds: 30, dailyBudget: 500 },
  sorts: [],
  selectors,
  // The home page opens for anybody. A search is what leads to the sign-in page, and back.
  loginUrl: `${SITE}/searchjour?sw=${encodeURIComponent('研究')}&size=15`,
  needsAccount: true,
  omit: [FULL_TEXT_PARTS, ALL_BUT_METADATA],
  fullTextAt: /\/detail_\w+/,
  // The greeting names the user's institution, and has no known selector.
  scrub: (html) => html.replace(/欢迎来自.{1,200}?的朋友/gs, ''),
  translate,
  parse: (body, options) =>
    parseChaoxing(
      decodeText(body, 'The page'),
      { ...selectors, ...options?.selectors },
      options?.url ?? savedFrom(body),
    ),
  wall: (page, overrides) => wallOn(page, siteOf({ ...selectors, ...overrides })),
  controller: (visit) => new ChaoxingController(visit),
};
