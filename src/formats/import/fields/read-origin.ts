import { unescape as percentDecode } from 'node:querystring';
import protobuf from 'protobufjs/minimal.js';
import { identityOf } from '../../../../scrapers/cnki/urls.ts';
import { webAddress } from '../../../../scrapers/kit/text/links.ts';
import { identifyAddress } from '../../../../scrapers/wanfang/urls.ts';
import { hasHan } from '../../../paper/fold.ts';
import type { Observation } from '../../../paper/record.ts';
import { sourceNamed } from '../../../paper/source-named.ts';
import type { TagValues } from '../tag-values.ts';

export type Origin = Partial<Pick<Observation, 'source' | 'id' | 'url'>>;

const MAX_LINK_CHARS = 4_000;
/** Their exports link only to themselves. */
const CHINESE_SITES = ['cnki', 'wanfang', 'cqvip', 'chaoxing'];

/** The token in Wanfang's address bar is a protobuf whose second field is the id. */
function withoutToken(link: string): string {
  return link.replace(/(?<=\/)C[g-z][\w+/=%-]{30,}(?=$|[?#])/, (token) => {
    try {
      const reader = protobuf.Reader.create(Buffer.from(percentDecode(token), 'base64'));
      for (let tag = reader.uint32(); tag >>> 3 !== 2; tag = reader.uint32()) reader.skipType(tag & 7);
      return encodeURIComponent(reader.string());
    } catch {
      return token;
    }
  });
}

/** Each site's links are known by their path, since a campus proxy changes the host. */
function readSiteLink({ href, hostname, pathname, searchParams }: URL, source: string | undefined): Origin | undefined {
  const query = new Map([...searchParams].map(([name, value]) => [name.toLowerCase(), value.trim()]));
  const isAt = (name: string, host: RegExp): boolean => source === name || host.test(hostname);
  const filename = query.get('filename');
  if (filename && (isAt('cnki', /cnki/) || /\/kcms2?\//i.test(pathname))) {
    const dbcode = (query.get('dbcode') ?? query.get('dbname')?.slice(0, 4) ?? '').toUpperCase();
    return { source: 'cnki', ...identityOf(dbcode, cnkiId(filename)) };
  }
  if (isAt('cnki', /cnki/)) {
    const lasting = /\/(?:doi|urlid)\/.+/.exec(pathname)?.[0];
    if (lasting) return { source: 'cnki', url: `https://link.cnki.net${lasting}` };
    const early = /\/kcms\/detail\/\d.+\.html$/.exec(pathname)?.[0];
    if (early) return { source: 'cnki', url: `https://kns.cnki.net${early}` };
    // What is left carries a `v=` token, which expires.
    if (/cnki/.test(hostname) || query.has('v')) return { source: 'cnki' };
  }
  if (isAt('wanfang', /wanfang|\bwf\b/) || (query.has('_type') && pathname.endsWith('/detail.do'))) {
    const paper = identifyAddress(withoutToken(href));
    if (paper) return { source: 'wanfang', id: paper.id, url: paper.url };
  }
  const id = query.get('id') ?? query.get('lngid');
  const document = /\/doc\/(journal|degree|conference|patent|standard)\/(\w+)/.exec(pathname);
  if (document && isAt('cqvip', /cqvip/))
    return { source: 'cqvip', id: document[2], url: `https://www.cqvip.com${document[0]}` };
  if (id && (/\/qikan\/article\/detail/i.test(pathname) || isAt('cqvip', /cqvip/) || query.has('lngid')))
    return { source: 'cqvip', id, url: `https://qikan.cqvip.com/Qikan/Article/Detail?id=${encodeURIComponent(id)}` };
  if (id && /embase/.test(hostname) && /^L\d+$/.test(id))
    return { source: 'embase', id, url: `https://www.embase.com/search/results?subaction=viewrecord&id=${id}` };
  const trial = /\/central\/doi\/10\.1002\/central\/(CN-\d+)/.exec(pathname);
  if (trial) return { source: 'cochrane', id: trial[1], url: `https://www.cochranelibrary.com${trial[0]}/full` };
  const pmid = /ncbi/.test(hostname) && /^(?:\/pubmed)?\/(\d+)\/?$/.exec(pathname)?.[1];
  if (pmid) return originOfId('pubmed', pmid);
  return originOfId('scopus', query.get('eid') ?? '');
}

/** CNKI writes a filename in either letter case; its own pages have `SHIT202602024` and `1024091296.nh`. */
const cnkiId = (filename: string): string => filename.toUpperCase().replace(/\.NH$/, '.nh');

/** The id and address that an accession number or citation key gives, if it has the form of this source's ids. */
function originOfId(source: string | undefined, id: string): Origin | undefined {
  if (/^WOS:\w+$/.test(id))
    return { source: 'wos', id, url: `https://www.webofscience.com/wos/woscc/full-record/${id}` };
  if (/^2-s2\.0-\d+$/.test(id))
    return { source: 'scopus', id, url: `https://www.scopus.com/inward/record.uri?eid=${id}` };
  const work = /^https:\/\/openalex\.org\/(W\d+)$/.exec(id)?.[1];
  if (work) return { source: 'openalex', id: work, url: id };
  if ((source === 'lens' && /^[\dX-]{19}$/.test(id)) || (source === 'dimensions' && /^pub\.\d+$/.test(id)))
    return { source, id };
  if (source === 'pubmed' && /^\d+$/.test(id)) return { source, id, url: `https://pubmed.ncbi.nlm.nih.gov/${id}/` };
  if (/^\d{10}\.nh$/.test(id) || (source === 'cnki' && /^[A-Z]{4}(?:19|20)\d\d[\dSZ]\d{4,7}$/.test(id)))
    return { source: 'cnki', ...identityOf('', id) };
  return undefined;
}

/**
 * The source, stable id and canonical address behind a link.
 * @param source the source that the record itself names
 */
export function readLink(link: string, source: string | undefined): Origin {
  const url = webAddress(link);
  if (!url || link.length > MAX_LINK_CHARS) return {};
  const origin = readSiteLink(url, source);
  if (origin) return origin;
  // In a site's own export, any other host is a proxy's.
  const isProxied =
    /proxy|vpn|\.idm\.oclc\.org$/.test(url.hostname) ||
    (CHINESE_SITES.includes(source ?? '') &&
      !/(?:^|\.)(?:doi\.org|wanfangdata\.com\.cn|cqvip\.com|chaoxing\.com)$/.test(url.hostname));
  return isProxied ? {} : { url: link };
}

/** Where a record came from, by its own word, then its format's, then its id's and links'. */
export function readOrigin(values: TagValues, formatSource: string | undefined): Origin {
  const named =
    // Ovid adds the years that were searched: `Embase <1974 to 2024 June 28>`.
    values
      .every('provider')
      .map((name) => sourceNamed(name.split(' <', 1)[0] ?? ''))
      .find(Boolean) ??
    formatSource ??
    (values.has('srcdatabase') ? 'cnki' : undefined);
  const ids = [...values.every('id'), ...(named === 'pubmed' ? values.every('pmid') : [])];
  // Elsevier's citation keys, such as WANG202012345, look like CNKI's ids.
  const likely = named ?? (hasHan(values.first('title')) ? 'cnki' : undefined);
  const links = values.every('url').flatMap((text) => text.replaceAll('\n', '').split(/[\s;](?=https?:)/));
  const origins = [...ids.flatMap((id) => originOfId(likely, id) ?? []), ...links.map((link) => readLink(link, named))];
  const linked = (origins.find((origin) => origin.id) ?? origins.find((origin) => origin.source))?.source;
  // A file made for CiteSpace says "CNKI" of every record, so a link to another site outweighs the name.
  const source = !named || CHINESE_SITES.includes(named) ? (linked ?? named) : named;
  const own = origins.filter((origin) => origin.source === source);
  return {
    source,
    id: own.find((origin) => origin.id)?.id,
    url: [...own, ...origins].find((origin) => origin.url)?.url,
  };
}
