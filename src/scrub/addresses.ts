import { getDomain } from 'tldts';
import type { Source } from '../../scrapers/contract.ts';
import { isLoopback } from '../access/addresses.ts';
import type { Rule } from './replacer.ts';

const HIDDEN_DOMAIN = 'proxy.example';
const HOST_JOINS = { before: /[A-Za-z\d-]/, after: /[\w-]/ };

/** For each of a source's hosts that the user reaches elsewhere, where that is: an origin and perhaps a path. */
export type HostBases = ReadonlyMap<string, string>;

/** A host's owner: `example.edu.cn` for `vpn.lib.example.edu.cn`. An IP address is its own. */
export const domainOf = (address: string): string => getDomain(address) ?? new URL(address).hostname;

/** The host that stands in a recording for each mapped one. Hosts that were folded into one place stay folded. */
export function recordedHosts(bases: HostBases): Record<string, string> {
  const firstAt = (base: string): string | undefined => [...bases].find(([, other]) => other === base)?.[0];
  return Object.fromEntries([...bases].map(([host, base]) => [host, `https://${firstAt(base)}`]));
}

/** Hides whatever else lives under the domain of an institution's server. */
export function domainRule(address: string): Rule[] {
  if (isLoopback(address)) return [];
  const domain = domainOf(address);
  // A hosted proxy has the institution's name below its own domain.
  const parent = new URL(address).hostname.replace(/^[^.]*\./, '');
  const values = parent.endsWith(`.${domain}`) ? [parent, domain] : [domain];
  return values.map((value) => ({ value, replacement: HIDDEN_DOMAIN, spared: 'in-papers', joins: HOST_JOINS }));
}

/** Turns a campus proxy's addresses back into the site's own, in all the forms that pages write them. */
export function hostRules(bases: HostBases): Rule[] {
  const recorded = recordedHosts(bases);
  const isOnePlace = new Set(bases.values()).size === 1;
  return [...bases].flatMap(([name, base]) => {
    const origin = recorded[name] as string;
    if (origin !== `https://${name}`) return [];
    const { host, pathname } = new URL(base);
    const prefix = pathname.replace(/\/$/, '');
    const rules: Rule[] = [
      { value: base, replacement: origin, joins: { after: HOST_JOINS.after } },
      { value: host + prefix, replacement: name, joins: HOST_JOINS },
    ];
    const pathJoins = { before: /[\w/]/, after: /[\w.-]/ };
    if (prefix) rules.push({ value: prefix, replacement: isOnePlace ? '' : origin, joins: pathJoins });
    if (prefix && isOnePlace) {
      rules.push({ value: new URL(base).origin, replacement: origin, joins: { after: HOST_JOINS.after } });
      rules.push({ value: host, replacement: name, joins: HOST_JOINS });
    }
    return domainOf(base) === domainOf(origin) ? rules : [...rules, ...domainRule(base)];
  });
}

/** Whether an address is a source's own, or a campus proxy's that spells the source's domain in its host or path. */
export function isAtSource({ hosts }: Pick<Source, 'hosts'>, address: string): 'direct' | 'proxied' | undefined {
  const domains = hosts.map((host) => domainOf(`https://${host}`));
  if (domains.includes(domainOf(address))) return 'direct';
  const { hostname, pathname } = new URL(address);
  const spelt = `${hostname}/${pathname.split('/', 3).join('/')}`.replace(/-+/g, '.');
  return domains.some((domain) => spelt.includes(`.${domain}`)) ? 'proxied' : undefined;
}

const PROXY_HOST = /(^|[.-])(\w*vpn\d*|(ez|lib)?proxy\d*|idm\.oclc)\./;
const ACADEMIC_HOST = /\.(edu|(edu|ac)\.[a-z]{2})$/;

/** Whether an address shows itself to be the user's institution's, when it is met on the way to these sources. */
export function campusKindOf(sources: readonly Source[], address: string): 'proxy' | 'academic' | undefined {
  const ways = sources.map((source) => isAtSource(source, address));
  if (sources.length === 0 || ways.includes('direct')) return undefined;
  const { hostname } = new URL(address);
  if (ways.includes('proxied') || PROXY_HOST.test(hostname)) return 'proxy';
  return ACADEMIC_HOST.test(hostname) ? 'academic' : undefined;
}

const SIGN_IN_ADDRESS =
  /(^|[/._-])((ip|top|find|fx|do|user)?log[io]n\w*|sign_?in|sso|cas|oauth2?|authserver|passport\d?|idp|saml2?|shibboleth)([/._-]|$)/i;

/** All that is kept of an institution's own sign-in page: enough to know it for one. */
export const SIGN_IN_PAGE = '<input type="password">';

export function isSignIn(address: string): boolean {
  const { hostname, pathname } = new URL(address);
  return SIGN_IN_ADDRESS.test(hostname + pathname);
}
