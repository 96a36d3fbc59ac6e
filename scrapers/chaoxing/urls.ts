import type { Wall } from '../contract.ts';
import { webAddress } from '../kit/text/links.ts';

export const SITE = 'https://qikan.chaoxing.com';

/** By path as well as host: a proxy renames the hosts or folds them into one, and has a login page of its own. */
export function wallAt(address: string): Wall | undefined {
  const url = webAddress(address);
  if (!url) return undefined;
  if (/\/antispider/i.test(url.pathname)) return 'challenge';
  const isLogin = /^(fxlogin|passport2)[.-]/.test(url.hostname) || /\/(find)?login([/.]|$)/i.test(url.pathname);
  return isLogin ? 'login' : undefined;
}
