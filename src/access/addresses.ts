import { InputError } from '../errors.ts';

export function isLoopback(address: string): boolean {
  return /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(address).hostname);
}

/** A short `session_id` or `sid` names a page, such as a session of a conference. */
const TRACKING =
  /^(utm_\w+|fbclid|gclid|dclid|msclkid|yclid|mc_[ce]id|_ga|_gl|spm|scm|hmsr|hmpl|hmcu|hmkw|hmci|phpsessid|jsessionid|aspsessionid\w*|cfid|cftoken)(=|$)|^session_?id=.{16}|^sid=[\da-f]{26,}$/i;

/** One spelling for each escape, as RFC 3986 defines them to be equal. */
export function normalEscapes(text: string): string {
  return text.replace(/%[\da-f]{2}/gi, (escaped) => {
    const character = String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
    return /[\w.~-]/.test(character) ? character : escaped.toUpperCase();
  });
}

/** Drops a fragment that names a place in the page. `#/…` and `#!…` name a page of their own. */
export const withoutAnchor = (address: string): string => address.replace(/^([^#]*)#(?![/!]).*$/s, '$1');

/** The address to ask for, without tracking and session parameters. `undefined` unless it is http(s). */
export function cleanUrl(address: string, base?: string): string | undefined {
  const url = URL.parse(address, base);
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  const path = url.pathname.replace(/;jsessionid=[^/]*/i, '');
  // The query is left as the site spelled it: it may be GBK, or signed.
  const query = url.search
    .slice(1)
    .split('&')
    .filter((pair) => pair && !TRACKING.test(pair))
    .join('&');
  const route = /^#!?\/?$/.test(url.hash) ? '' : url.hash;
  return url.origin + normalEscapes(path + (query && `?${query}`) + route);
}

/** `www.example.org` and `example.org` are one site, with one pace and one sign-in. */
export const siteOf = (url: string): string => new URL(url).host.replace(/^www\./, '');

/** Equal for clean addresses that differ only in scheme, `www.` or the order of their parameters. */
export function keyOf(url: string): string {
  const { pathname, search, hash } = new URL(url);
  const nameOf = (pair: string): string => pair.split('=', 1)[0] as string;
  const pairs = search
    .slice(1)
    .split('&')
    .sort((a, b) => Number(nameOf(a) > nameOf(b)) - Number(nameOf(a) < nameOf(b)));
  return siteOf(url) + pathname + (search && `?${pairs.join('&')}`) + hash;
}

/** An address as a person types it: `example.org/docs` will do. */
export function readStartUrl(text: string): string {
  const typed = text.trim();
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d+(\/|$))/i.test(typed);
  const url = URL.parse(hasScheme ? typed : `https://${typed}`);
  if (url && (url.username || url.password))
    throw new InputError('The address should hold no user or password; sign in with "siku login URL".');
  if (url && !hasScheme && isLoopback(url.href)) url.protocol = 'http:';
  const isHost = url && (hasScheme || (/^[^./]/.test(typed) && /[.:]|^localhost$/.test(url.host)));
  const clean = isHost && cleanUrl(withoutAnchor(url.href));
  if (clean) return clean;
  throw new InputError(`"${typed}" is not the address of a web page; it should begin with http:// or https://.`);
}
