import type { Wall } from '../contract.ts';
import { type Site, visibleWall } from '../kit/drive/ask.ts';
import { EVERY_REQUEST } from '../kit/drive/traffic.ts';
import { webAddress } from '../kit/text/links.ts';
import type { ChaoxingSelectors } from './selectors.ts';

/** By path as well as host: a proxy renames the hosts or folds them into one, and has a login page of its own. */
export function wallAt(address: string): Wall | undefined {
  const url = webAddress(address);
  if (!url) return undefined;
  if (/\/antispider/i.test(url.pathname)) return 'challenge';
  const isLogin = /^(fxlogin|passport2)[.-]/.test(url.hostname) || /\/(find)?login([/.]|$)/i.test(url.pathname);
  return isLogin ? 'login' : undefined;
}

export const siteOf = (selectors: ChaoxingSelectors): Site => ({
  ...EVERY_REQUEST,
  wallAt,
  shownWall: (page) => visibleWall(page, { challenge: selectors.wallChallenge }),
});
