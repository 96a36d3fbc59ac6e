import type { Identity, SourceFacts } from '../../../../scrapers/contract.ts';
import { DATABASES, factsOf } from '../../../../scrapers/facts.ts';
import { webAddress } from '../../../../scrapers/kit/text/links.ts';
import { sourceNamed } from '../../../../scrapers/source-named.ts';
import { hasHan } from '../../../paper/fold.ts';
import type { Observation } from '../../../paper/record.ts';
import type { TagValues } from '../tag-values.ts';

export type SourceLink = Partial<Pick<Observation, 'source' | 'id' | 'url'>>;

const MAX_LINK_CHARS = 4_000;
const LASTING_DOMAINS = ['doi.org', ...DATABASES.flatMap(({ exportsLinkTo }) => exportsLinkTo ?? [])];

const linksOnlyToItself = (source = ''): boolean => factsOf(source).exportsLinkTo !== undefined;

/** The first database that knows a link or an id as its own. */
function originBy(identify: (facts: SourceFacts) => Identity | undefined): SourceLink | undefined {
  for (const facts of DATABASES) {
    const identity = identify(facts);
    if (identity) return { source: facts.name, ...identity };
  }
  return undefined;
}

/**
 * The source, stable id and canonical address behind a link.
 * @param source the source that the record itself names
 */
export function readLink(link: string, source: string | undefined): SourceLink {
  const url = webAddress(link);
  if (!url || link.length > MAX_LINK_CHARS) return {};
  const { href, hostname, pathname, searchParams } = url;
  const query = new Map([...searchParams].map(([name, value]) => [name.toLowerCase(), value.trim()]));
  const origin = originBy((facts) => facts.identifyUrl?.({ href, hostname, pathname, query }, facts.name === source));
  if (origin) return origin;
  // In a site's own export, any other host is a proxy's.
  const isProxied =
    /proxy|vpn|\.idm\.oclc\.org$/.test(hostname) ||
    (linksOnlyToItself(source) && !LASTING_DOMAINS.some((domain) => `.${hostname}`.endsWith(`.${domain}`)));
  return isProxied ? {} : { url: link };
}

/** Where a record came from, by its own word, then its format's, then its id's and links'. */
export function readOrigin(values: TagValues, formatSource: string | undefined): SourceLink {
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
  const byId = ids.flatMap((id) => originBy((facts) => facts.identifyId?.(id, facts.name === likely)) ?? []);
  const origins = [...byId, ...links.map((link) => readLink(link, named))];
  const linked = (origins.find((origin) => origin.id) ?? origins.find((origin) => origin.source))?.source;
  // A file made for CiteSpace says "CNKI" of every record, so a link to another site outweighs the name.
  const source = !named || linksOnlyToItself(named) ? (linked ?? named) : named;
  const own = origins.filter((origin) => origin.source === source);
  return {
    source,
    id: own.find((origin) => origin.id)?.id,
    url: [...own, ...origins].find((origin) => origin.url)?.url,
  };
}
