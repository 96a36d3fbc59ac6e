// Which site an address belongs to, behind any campus proxy, and what may be stored of that address.
import { createHash } from 'node:crypto';
import { parse as parseHost } from 'tldts';
import type { BrowserSource } from '../../scrapers/contract.ts';
import { sourceNamed } from '../../scrapers/source-named.ts';
import { cleanUrl, siteOf, withoutAnchor } from '../access/addresses.ts';
import type { SourceSettings } from '../access/settings.ts';
import { campusKindOf, isAtSource } from '../scrub/addresses.ts';
import { kindOfKey } from '../scrub/key-kinds.ts';

export type KnownSource = SourceSettings & { source: BrowserSource };

export interface Site {
  /** What its papers are filed under: a source's name, or else its host. */
  name: string;
  known?: KnownSource;
  /** Where the browser reaches its root. */
  base: string;
  /** Its own origin, unless a proxy hides that. */
  origin?: string;
}

/** A WebVPN that has one host names each site in the path, often in cipher. */
const SITE_IN_PATH = /^\/https?(?:-\d+)?\/([^/]+)/;
const SITE_IN_LABEL = /^[^.]+-(?:com|net|org|cn|gov|edu)(?:-s|-\d+)*\./;

/** `www-example-org-443.webvpn.campus.edu` spells `www.example.org`. */
function hostSpeltIn(hostname: string): string | undefined {
  const [spelt = ''] = (parseHost(hostname).subdomain ?? '').split(/[^.-]*(?:vpn|proxy)/, 1);
  const labels = spelt.split(/\.|(?<!-)-(?!-)/).map((label) => label.replaceAll('--', '-'));
  return labels
    .map((_, dropped) => labels.slice(0, labels.length - dropped).join('.'))
    .find((host) => !host.endsWith('.') && parseHost(host).isIcann && parseHost(host).domain);
}

function placeOf(address: string, sources: BrowserSource[]): Pick<Site, 'base' | 'origin'> {
  const { origin, hostname, pathname } = new URL(address);
  const originOf = (host: string | undefined): string | undefined => URL.parse(`https://${host ?? ''}`)?.origin;
  const [prefix, named = ''] = SITE_IN_PATH.exec(pathname) ?? [];
  if (prefix) return { base: origin + prefix, origin: named.includes('.') ? originOf(named) : undefined };
  const kind = campusKindOf(sources, address);
  const isProxy = kind === 'proxy' || (kind === 'academic' && SITE_IN_LABEL.test(hostname));
  return { base: origin, origin: isProxy ? originOf(hostSpeltIn(hostname)) : origin };
}

/** A source at a place whose address does not tell which of its hosts that is. It is taken for the one that searches. */
export const sourceAt = (base: string, known: KnownSource): Site => ({
  name: known.source.name,
  known,
  base,
  origin: new URL(known.source.loginUrl).origin,
});

export function siteAt(address: string, sources: KnownSource[]): Site {
  for (const known of sources) {
    for (const host of [new URL(known.source.loginUrl).host, ...known.source.hosts]) {
      const root = known.address(`https://${host}/`);
      if (address.startsWith(root)) return { ...sourceAt(root.slice(0, -1), known), origin: `https://${host}` };
    }
  }
  const { base, origin } = placeOf(
    address,
    sources.map(({ source }) => source),
  );
  if (!origin) return { name: `site-${createHash('sha1').update(base).digest('hex').slice(0, 6)}`, base };
  const known = sources.find(({ source }) => isAtSource(source, origin) === 'direct');
  const name = known?.source.name ?? sourceNamed(parseHost(origin).domainWithoutSuffix ?? '') ?? siteOf(origin);
  return { name, known, base, origin };
}

/** ASP.NET keeps a session in the path as `/(S(…))/`, and Java after a semicolon. */
const SESSION_IN_PATH = /\/\((?:[A-Z]\([^()/]*\))+\)|;[^/?#]*/g;
const PARAMETER = /(?<=[?&#])([^?&#=]+)=([^&#]*)&?/g;
/** What a machine made up, or another address with parameters of its own. */
const OPAQUE = /^(?=.*\d)(?=.*[a-z])(?:[\w.~-]|%2[BF]|%3D|[/=]){20,}$|%3F|\?/i;

/**
 * An address as the site itself would show it, with no token or session. Where a proxy hides the site, only the path.
 * `namesPaper`: a long value may be the paper's id, so only a parameter's name can condemn it.
 */
export function publicAddress({ base, origin = '' }: Site, address: string, { namesPaper = false } = {}): string {
  const clean = cleanUrl(withoutAnchor(address)) ?? base;
  const [, path = '', rest = ''] = /^([^?#]*)(.*)$/s.exec(clean.slice(base.length)) ?? [];
  const isSecret = (name: string, value: string): boolean =>
    kindOfKey(name) !== undefined || /vpn|proxy/i.test(name) || (!namesPaper && OPAQUE.test(value));
  const parameters = rest.replace(PARAMETER, (pair, name, value) => (isSecret(name, value) ? '' : pair));
  return origin + path.replace(SESSION_IN_PATH, '') + parameters.replace(/[?&]+(?=#|$)/g, '');
}
