import { decodeText } from '../../src/read-text.ts';
import { browserSource } from '../kit/define-source.ts';
import { savedFrom } from '../kit/text/links.ts';
import { ChaoxingController, siteOf } from './controller.ts';
import { facts } from './facts.ts';
import { fallback } from './fallback.ts';
import { parseChaoxing } from './parser.ts';
import { SELECTORS } from './selectors.ts';
import { translate } from './translate.ts';
import { SITE } from './urls.ts';

const FULL_TEXT_PARTS = '.muluBox, .articleImg, [data-meta-name="参考文献"], a.pdfdown, a[class*="pdf-down"]';
const METADATA = `:is(${Object.entries(SELECTORS)
  .flatMap(([name, selector]) => (name.startsWith('detail') ? [selector] : []))
  .join(', ')})`;
// What holds an article's full text is not known, so its page keeps only what is known not to.
const ARTICLE_PAGE = 'body:has(h1.F_titel, #articleTitle, .muluBox, [id^="generateCatalog_"])';
const ALL_BUT_METADATA = `${ARTICLE_PAGE} :not(${METADATA}, ${METADATA} *, :has(${METADATA}))`;

export const chaoxing = browserSource(facts, {
  language: 'zh',
  hosts: ['qikan.chaoxing.com', 'fxlogin.chaoxing.com', 'passport2.chaoxing.com'],
  defaults: { intervalSeconds: 4, timeoutSeconds: 30, dailyBudget: 500 },
  sorts: [],
  selectors: SELECTORS,
  // The home page opens for anybody. A search is what leads to the sign-in page, and back.
  loginUrl: `${SITE}/searchjour?sw=${encodeURIComponent('研究')}&size=15`,
  searchUrl: `${SITE}/`,
  needsAccount: true,
  omit: [FULL_TEXT_PARTS, ALL_BUT_METADATA],
  fullTextAt: /\/detail_\w+/,
  // The greeting names the user's institution, and has no known selector.
  scrub: (html) => html.replace(/欢迎来自.{1,200}?的朋友/gs, ''),
  translate,
  read: (body, selectors, url = savedFrom(body)) => parseChaoxing(decodeText(body, 'The page'), selectors, url),
  siteOf,
  controller: (visit) => new ChaoxingController(visit),
  fallback,
});
