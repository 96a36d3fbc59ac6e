import type { Source } from '../../scrapers/contract.ts';
import { domainOf } from './host-rules.ts';

/** Whether an address is a source's own, or a campus proxy's that spells the source's domain in its host or path. */
export function isAtSource({ hosts }: Source, address: string): 'direct' | 'proxied' | undefined {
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
