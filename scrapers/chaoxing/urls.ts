import type { Wall } from '../contract.ts';
import { webAddress } from '../kit/text/links.ts';

export const SITE = 'https://qikan.chaoxing.com';
// 100 is in use too, but only 50 is known from more than one source.
const PAGE_SIZE = 50;

export const searchUrl = (text: string, page: number): string =>
  `${SITE}/searchjour?sw=${encodeURIComponent(text)}&size=${PAGE_SIZE}${page > 1 ? `&pages=${page}` : ''}`;

/** The canonical address of the article that a link leads to, if it leads to one. */
export function articleUrl(link: string): string | undefined {
  const path = /\/detail_\w+/.exec(new URL(link).pathname)?.[0];
  return path && SITE + path;
}

/** By path as well as host: a proxy renames the hosts or folds them into one, and has a login page of its own. */
export function wallAt(address: string): Wall | undefined {
  const url = webAddress(address);
  if (!url) return undefined;
  if (/\/antispider/i.test(url.pathname)) return 'challenge';
  const isLogin = /^(fxlogin|passport2)[.-]/.test(url.hostname) || /\/(find)?login([/.]|$)/i.test(url.pathname);
  return isLogin ? 'login' : undefined;
}
