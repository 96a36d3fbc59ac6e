import { getDomain } from 'tldts';
import { siteOf } from '../../access/addresses.ts';
import type { SiteRequest } from '../request.ts';

const FILE =
  /\.(jpe?g|png|gif|webp|avif|svg|ico|bmp|tiff?|mp[34]|m4a|wav|ogg|webm|avi|mov|flv|wmv|pdf|caj|epub|docx?|xlsx?|pptx?|wps|ofd|csv|zip|rar|7z|gz|bz2|xz|tar|tgz|exe|msi|dmg|apk|iso|woff2?|ttf)$/i;
/** Following one would end the user's session. */
const SIGN_OUT = /[/=](log|sign)[-_]?(out|off)(\.(php|aspx?|jsp|do|action))?\/?([?&#]|$)/i;

/** The registered domain, or the host where there is none. `a.github.io` and `b.github.io` are two. */
export const domainOf = (url: string): string => getDomain(url, { allowPrivateDomains: true }) ?? new URL(url).hostname;

/** `*` stands for anything and a last `$` for the end. A pattern that begins as a path or an address must match there. */
function matches(pattern: string, url: URL): boolean {
  const isWhole = /^https?:\/\//.test(pattern);
  const text = isWhole ? url.href : url.pathname + url.search + url.hash;
  const [first = '', ...pieces] = `${isWhole || pattern.startsWith('/') ? '' : '*'}${pattern}`
    .replace(/\$$|(?<!\$)$/, (end) => (end ? '' : '*'))
    .replace(/[^!-~]+/g, encodeURI)
    .split('*');
  const last = pieces.pop();
  if (last === undefined) return text === first;
  let at = text.startsWith(first) ? first.length : -1;
  for (const piece of pieces) {
    const found = at < 0 ? -1 : text.indexOf(piece, at);
    at = found < 0 ? -1 : found + piece.length;
  }
  return at >= 0 && text.endsWith(last) && text.length - last.length >= at;
}

/** Which addresses belong to a crawl. */
export class Scope {
  readonly #request: SiteRequest;
  readonly #sites = new Set<string>();
  readonly #folders = new Set<string>();
  readonly #domain: string;

  constructor(request: SiteRequest) {
    this.#request = request;
    this.#domain = domainOf(request.url);
    this.adopt(request.url);
  }

  /** Takes in the host and folder of the start page, or of where it redirects to. */
  adopt(url: string): void {
    this.#sites.add(siteOf(url));
    // `/docs` is a folder, and `/docs/index.html` is in it.
    const folder = new URL(url).pathname.replace(/\/[^/]*\.[a-z]+$/i, '').replace(/\/?$/, '/');
    this.#folders.add(this.#request.scope === 'path' ? folder : '/');
  }

  /** Of the start page's domain. */
  isKin(url: string): boolean {
    return domainOf(url) === this.#domain;
  }

  hasHost(url: string): boolean {
    return this.#sites.has(siteOf(url)) || (this.#request.scope === 'domain' && this.isKin(url));
  }

  isExcluded(url: string): boolean {
    return SIGN_OUT.test(url) || (this.#request.exclude ?? []).some((pattern) => matches(pattern, new URL(url)));
  }

  has(address: string): boolean {
    const url = new URL(address);
    const { include = [] } = this.#request;
    return (
      this.hasHost(address) &&
      [...this.#folders].some((folder) => `${url.pathname}/`.startsWith(folder)) &&
      !FILE.test(url.pathname) &&
      !this.isExcluded(address) &&
      (include.length === 0 || include.some((pattern) => matches(pattern, url)))
    );
  }
}
