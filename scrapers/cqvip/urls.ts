import type { PaperType } from '../../src/paper/record.ts';
import type { Identity, Link } from '../contract.ts';

export const ORIGIN = 'https://www.cqvip.com';

export const searchUrl = (text: string): string => `${ORIGIN}/search?k=${encodeURIComponent(text)}`;

/** The kinds of paper by their number in the site's data, with their name in a detail address where it is known. */
const KINDS: { code: number; type: PaperType; path?: string }[] = [
  { code: 1, type: 'journal', path: 'journal' },
  { code: 2, type: 'thesis', path: 'degree' },
  { code: 3, type: 'conference', path: 'conference' },
  { code: 5, type: 'patent', path: 'patent' },
  { code: 6, type: 'standard', path: 'standard' },
  { code: 18, type: 'newspaper' },
  { code: 999, type: 'book' },
];

interface Identified {
  id: string;
  /** Without the signature, which expires. */
  url?: string;
  type: PaperType;
}

const detailUrl = (path: string, id: string): string => `${ORIGIN}/doc/${path}/${id}`;

export function identify(id: string, code: number | undefined): Identified {
  const { type = 'other', path } = KINDS.find((kind) => kind.code === code) ?? {};
  return { id, type, ...(path && { url: detailUrl(path, encodeURIComponent(id)) }) };
}

export function identifyAddress(address: string | undefined): Identified | undefined {
  const url = URL.parse(address ?? '', ORIGIN);
  const [, path, id] = /\/doc\/(\w+)\/([^/]+)$/.exec(url?.pathname ?? '') ?? [];
  if (!path || !id) return undefined;
  const code = Number(url?.searchParams.get('type'));
  const kind = KINDS.find((one) => one.path === path) ?? KINDS.find((one) => one.code === code);
  return { id, url: detailUrl(path, id), type: kind?.type ?? 'other' };
}

export function identifyUrl({ hostname, pathname, query }: Link, isNamed: boolean): Identity | undefined {
  const isOwn = isNamed || /cqvip/.test(hostname);
  const [, path, key] = /\/doc\/(journal|degree|conference|patent|standard)\/(\w+)/.exec(pathname) ?? [];
  if (path && key && isOwn) return { id: key, url: detailUrl(path, key) };
  const id = query.get('id') ?? query.get('lngid');
  if (!id || !(isOwn || query.has('lngid') || /\/qikan\/article\/detail/i.test(pathname))) return undefined;
  return { id, url: `https://qikan.cqvip.com/Qikan/Article/Detail?id=${encodeURIComponent(id)}` };
}

/** By path: behind a campus proxy or `--base-url` the host says nothing. */
export function wallAt(address: string): 'login' | undefined {
  const url = URL.parse(address);
  return url && (/\/account(?:\/|$)/.test(url.pathname) || url.searchParams.has('serve')) ? 'login' : undefined;
}
