import { getDomain } from 'tldts';
import type { Recipe } from './schema.ts';

/** The recipe's origins, the search's first. */
export function originsOf({ search, paging, login, hosts }: Recipe): string[] {
  const { protocol } = new URL(search.url);
  const addresses = [search.url, paging?.url, login, ...hosts.map((host) => `${protocol}//${host}`)];
  return [...new Set(addresses.flatMap((address) => (address ? new URL(address).origin : [])))];
}

export const hostsOf = (recipe: Recipe): string[] => [...new Set(originsOf(recipe).map((url) => new URL(url).host))];

/** Fills a template's `{query}`, `{page}` and `{offset}`. */
export function fillAddress(template: string, values: Record<string, string | number>): string {
  return template.replace(/\{(\w+)\}/g, (_, slot: string) =>
    new URLSearchParams([['', String(values[slot] ?? '')]]).toString().slice(1).replaceAll('+', '%20'),
  );
}

/** A recipe's hosts, and where they are reached in this run: behind a campus proxy, or at a `--base-url`. */
export class Addresses {
  readonly #hosts: string[];
  readonly #places: { origin: string; base: URL }[];

  constructor(recipe: Recipe, address: (canonicalUrl: string) => string = (url) => url) {
    this.#hosts = hostsOf(recipe);
    this.#places = originsOf(recipe).map((origin) => ({ origin, base: new URL(address(`${origin}/`)) }));
  }

  /** The address to store for one that the browser shows. */
  canonical(url: URL): string {
    const place = this.#places.find(({ base }) => url.href.startsWith(base.href));
    return place ? `${place.origin}/${url.href.slice(place.base.href.length)}` : url.href;
  }

  isOwn(url: URL): boolean {
    return this.#hosts.includes(url.host) || this.#places.some(({ base }) => base.host === url.host);
  }

  /** Its own, or a sibling such as `api.` or `www.`. */
  isOfSite(url: URL): boolean {
    const domain = getDomain(url.hostname, { allowPrivateDomains: true });
    const shares = ({ base }: { base: URL }): boolean =>
      getDomain(base.hostname, { allowPrivateDomains: true }) === domain;
    return this.isOwn(url) || (domain !== null && this.#places.some(shares));
  }
}
