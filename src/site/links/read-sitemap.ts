import { Parser } from 'htmlparser2';
import { RetryError } from '../../errors.ts';
import { say } from '../../words/message.ts';

/** The protocol's own limit. */
export const MAX_SITEMAP_BYTES = 52_428_800;
/** The parser is slower for each element that is open. */
const MAX_DEPTH = 1_000;
/** Five times what the protocol allows. They are queued in one transaction. */
const MAX_ADDRESSES = 250_000;

/** The addresses in a sitemap, a sitemap index or a plain list. An HTML page in its place gives none. */
export function readSitemap(body: Buffer): { pages: string[]; sitemaps: string[] } {
  const text = new TextDecoder().decode(body).trim();
  const found = { pages: [] as string[], sitemaps: [] as string[] };
  const add = (list: string[], address: string): void => {
    if (list.push(address) > MAX_ADDRESSES) throw new RetryError(say('sitemapTooLong', { limit: MAX_ADDRESSES }));
  };
  if (!text.startsWith('<')) {
    for (const [address] of text.matchAll(/(?<!\S)https?:\S*/g)) add(found.pages, address);
    return found;
  }
  let isIndex = false;
  let depth = 0;
  let location: string | undefined;
  const handlers = {
    onopentagname(name: string): void {
      if (++depth > MAX_DEPTH) throw new RetryError(say('sitemapTooDeep', { limit: MAX_DEPTH }));
      isIndex ||= name === 'sitemapindex';
      if (name === 'loc') location = '';
    },
    ontext(piece: string): void {
      if (location !== undefined) location += piece;
    },
    onclosetag(): void {
      depth--;
      if (location) add(isIndex ? found.sitemaps : found.pages, location.trim());
      location = undefined;
    },
  };
  new Parser(handlers, { xmlMode: true }).end(text);
  return found;
}
