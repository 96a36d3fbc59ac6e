import type { Hit, Reading, Results } from '../../scrapers/contract.ts';
import { inferReading } from '../../scrapers/infer/infer.ts';
import { findNext, findSearchBox } from '../../scrapers/infer/list/controls.ts';
import { unknownLayout } from '../../scrapers/kit/readings.ts';
import { webAddress } from '../../scrapers/kit/text/links.ts';
import { loadPage } from '../../scrapers/kit/text/load-page.ts';
import { RetryError } from '../errors.ts';
import { readLink } from '../formats/import/fields/read-origin.ts';
import { asInferred } from '../paper/kept-observation.ts';
import { say } from '../words/message.ts';
import { type KnownSource, publicAddress, type Site, siteAt, sourceAt } from './site-at.ts';

/** What Siku makes of one page or frame. */
export interface ReadPage {
  site: Site;
  url: string;
  reading: Reading;
  isInferred?: boolean;
  /** On a list: the selectors of its search box, and of the control that leads to a further page. */
  searchBox?: string;
  next?: { selector: string; url?: string };
}

export const hitsIn = (reading: Reading): Hit[] =>
  reading.state === 'results' ? reading.hits : reading.state === 'detail' ? [reading.hit] : [];

/** An inferred paper, marked as that, with an address that names no proxy and holds no token. */
function storable({ url, record }: Hit, site: Site, sources: KnownSource[]): Hit {
  const marked = { record: asInferred(record) };
  if (!url) return marked;
  const linked = siteAt(url, sources);
  const address = publicAddress(linked, url, { namesPaper: true });
  const own = readLink(address, site.name);
  if (own.source === site.name) return { ...marked, id: own.id, url: own.url };
  // A source's other links are signed, and expire.
  return linked.origin && !linked.known ? { ...marked, url: address } : marked;
}

function readPapers(html: string, url: string, sources: KnownSource[]): ReadPage {
  const site = siteAt(url, sources);
  // The mark says that it is UTF-8, whatever its own markup says.
  const body = Buffer.from(`\ufeff${html}`);
  const parsedBy = ({ source, selectors }: KnownSource): Reading => source.parse(body, { url, selectors });
  const own = site.known && parsedBy(site.known);
  if (own && (hitsIn(own).length > 0 || own.state === 'challenge')) return { site, url, reading: own };
  // A proxy may hide whose page it is. A built-in parser that finds its own site's ids there knows.
  for (const known of own ? [] : sources.filter(({ source }) => !source.isGuarded)) {
    const reading = parsedBy(known);
    if (hitsIn(reading).some((hit) => hit.id ?? hit.url)) return { site: sourceAt(site.base, known), url, reading };
  }
  const reading = inferReading(html, { url });
  const stored = (hit: Hit): Hit => storable(hit, site, sources);
  const inferred = { site, url, isInferred: true };
  if (reading.state === 'results') return { ...inferred, reading: { ...reading, hits: reading.hits.map(stored) } };
  if (reading.state === 'detail') return { ...inferred, reading: { ...reading, hit: stored({ url, ...reading.hit }) } };
  // A source's pages all hold a sign-in form, and its markup does not tell whether that shows.
  if (own?.state === 'login') return { site, url, reading: unknownLayout(say('noRowsNorPaper')) };
  return { site, url, reading: own ?? reading };
}

function controlsOf(html: string, { site, url }: ReadPage, list: Results): Pick<ReadPage, 'searchBox' | 'next'> {
  const $ = loadPage(html);
  const own = (...names: string[]): string | undefined =>
    names.flatMap((name) => site.known?.selectors[name] ?? []).find((selector) => $(selector).length > 0);
  const searchBox = own('searchExpertBox', 'searchBox') ?? findSearchBox($)?.box;
  const ownNext = own('listNext');
  const next = ownNext ? { selector: ownNext, href: undefined, isDisabled: false } : findNext($);
  if (!next || next.isDisabled || list.hasNext === false) return { searchBox };
  return { searchBox, next: { selector: next.selector, url: webAddress(next.href, url)?.href } };
}

/** Reads a page with its source's own parser, and failing that by inference. */
export function readPage(html: string, url: string, sources: KnownSource[]): ReadPage {
  try {
    const page = readPapers(html, url, sources);
    return page.reading.state === 'results' ? { ...page, ...controlsOf(html, page, page.reading) } : page;
  } catch (error) {
    // It is too large or too deep.
    if (!(error instanceof RetryError)) throw error;
    return { site: siteAt(url, sources), url, reading: { state: 'unknown-layout', reason: error.said } };
  }
}
