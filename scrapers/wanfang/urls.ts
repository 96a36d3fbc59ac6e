import type { PaperType } from '../../src/paper/record.ts';
import type { Identity, Link, Wall } from '../contract.ts';

export const HOME_URL = 'https://www.wanfangdata.com.cn/';
export const SEARCH_URL = 'https://s.wanfangdata.com.cn/paper';

const TYPES: Record<string, PaperType> = {
  periodical: 'journal',
  thesis: 'thesis',
  conference: 'conference',
  patent: 'patent',
  standard: 'standard',
  nstr: 'other',
  cstad: 'other',
  claw: 'other',
};
const OLDER_KINDS: Record<string, string> = { perio: 'periodical', degree: 'thesis' };

/** A paper's id (`periodical_jsjyy202108014`), canonical address and type, from the id's two parts. */
export function identify(kind: string, key: string): { id: string; url: string; type: PaperType } {
  const lower = kind.toLowerCase();
  const name = Object.hasOwn(OLDER_KINDS, lower) ? (OLDER_KINDS[lower] as string) : lower;
  return {
    id: `${name}_${key}`,
    url: `https://d.wanfangdata.com.cn/${name}/${encodeURIComponent(key)}`,
    type: (Object.hasOwn(TYPES, name) && TYPES[name]) || 'other',
  };
}

/** The same from a whole id. It splits at the first underscore: patent ids contain more. */
export function identifyId(id: string): ReturnType<typeof identify> | undefined {
  const [, kind, key] = /^([A-Za-z]+)_(.+)$/.exec(id) ?? [];
  return kind && key ? identify(kind, key) : undefined;
}

const DETAIL_PATH = new RegExp(`/(${Object.keys(TYPES).join('|')})(?:/([^/]+?)/?|_([^/]+)\\.aspx)$`, 'i');
/** The address bar often shows a base64 token in place of the id. It changes from visit to visit. */
const TOKEN = /^C[g-z][\w+/=%-]{30,}$/;

function decodePercents(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The same from a detail page's address, in its current form or an older one. */
export function identifyAddress(address: string | undefined): ReturnType<typeof identify> | undefined {
  const url = URL.parse(address ?? '', HOME_URL);
  if (!url) return undefined;
  const path = DETAIL_PATH.exec(url.pathname);
  const kind = path?.[1] ?? url.searchParams.get('_type');
  const key = path ? decodePercents(path[2] ?? path[3] ?? '') : url.searchParams.get('id');
  return kind && key && !TOKEN.test(key) ? identify(kind, key) : undefined;
}

/** A token is a protobuf of short strings, each a tag, a length and its bytes. The second is the id. */
function idInToken(token: string): string {
  try {
    const binary = atob(decodePercents(token).replaceAll('-', '+').replaceAll('_', '/'));
    const second = Uint8Array.from(binary.slice(2 + binary.charCodeAt(1)), (byte) => byte.charCodeAt(0));
    const [tag, length = 0] = second;
    if (tag !== 0x12 || second.length < 2 + length) return token;
    return encodeURIComponent(new TextDecoder().decode(second.subarray(2, 2 + length)));
  } catch {
    return token;
  }
}

export function identifyUrl({ href, hostname, pathname, query }: Link, isNamed: boolean): Identity | undefined {
  const isOwn = isNamed || /wanfang|\bwf\b/.test(hostname) || (query.has('_type') && pathname.endsWith('/detail.do'));
  const paper = isOwn && identifyAddress(href.replace(/(?<=\/)C[g-z][\w+/=%-]{30,}(?=$|[?#])/, idInToken));
  return paper ? { id: paper.id, url: paper.url } : undefined;
}

/** By path as well as host: behind a campus proxy or `--base-url` the host says nothing. */
export function wallAt(address: string): Wall | undefined {
  const url = URL.parse(address);
  if (!url) return undefined;
  if (/\/verify\/?$/.test(url.pathname)) return 'challenge';
  return url.hostname === 'my.wanfangdata.com.cn' || /\/\w*login(?:\.\w+|\/)?$/i.test(url.pathname)
    ? 'login'
    : undefined;
}
