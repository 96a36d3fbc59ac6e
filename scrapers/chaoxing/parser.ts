import { say } from '../../src/words/message.ts';
import type { Reading } from '../contract.ts';
import { unknownLayout } from '../kit/readings.ts';
import { loadPage } from '../kit/text/load-page.ts';
import { readDetail } from './read-detail.ts';
import { readList } from './read-list.ts';
import type { ChaoxingSelectors } from './selectors.ts';
import { SITE, wallAt } from './urls.ts';

// All that the login host sends a client without cookies. A saved copy has no address to be judged by.
const COOKIE_NOTICE = /^您好，请查看您的浏览器是否已经禁用cookie/i;

export function parseChaoxing(html: string, selectors: ChaoxingSelectors, url = SITE): Reading {
  const wall = wallAt(url);
  if (wall) return { state: wall };
  const $ = loadPage(html);
  const record = readDetail($, selectors);
  const article = /\/detail_\w+/.exec(url)?.[0];
  if (record) return { state: 'detail', hit: { ...(article && { url: SITE + article }), record } };
  const list = readList($, selectors, url);
  if (list) return list;
  if ($(selectors.wallChallenge).length > 0) return { state: 'challenge' };
  // A page of the journal site that was not understood may well have a sign-in box in its header.
  const isLogin = url === SITE && ($(selectors.wallLogin).length > 0 || COOKIE_NOTICE.test($('body').text().trim()));
  if (isLogin) return { state: 'login' };
  return unknownLayout(say('noRowsNorPaper'));
}
