import type { CheerioAPI } from 'cheerio';
import { escapeAttribute } from 'entities';
import type { Hit, Source } from '../../scrapers/contract.ts';
import { loadPage } from '../../scrapers/kit/text/load-page.ts';
import type { SourceSettings } from '../access/settings.ts';
import type { Config } from '../config/schema.ts';
import { campusKindOf, type HostBases, hostRules, isAtSource, recordedHosts } from './addresses.ts';
import { findInPage, findInText } from './find-secrets.ts';
import { plainText } from './plain-view.ts';
import { textsIn } from './public-data.ts';
import { Replacer } from './replacer.ts';
import { Secrets } from './secrets.ts';

const LINKED_HOST = /(?:https?:|["'=])\/\/([\w-]+(?:\.[\w-]+){1,12})/g;

/**
 * Empties elements in a page's own text, which `$` was loaded from with source locations. The rest stays byte for
 * byte, and each leaves a shell with its id and class, which the page's scripts may look for.
 */
function emptyElements(html: string, $: CheerioAPI, selectors: readonly string[]): string {
  const places = selectors
    .flatMap((selector) => $.root().find(selector).toArray())
    .flatMap((element) => (element.sourceCodeLocation ? { element, ...element.sourceCodeLocation } : []))
    .sort((a, b) => a.startOffset - b.startOffset);
  const pieces: string[] = [];
  let done = 0;
  for (const { element, startOffset, endOffset, endTag } of places) {
    if (startOffset >= done) {
      const { name, attribs, children } = element;
      const kept = ['id', 'class'].map((key) => (attribs[key] ? ` ${key}="${escapeAttribute(attribs[key])}"` : ''));
      const closing = endTag || children.length > 0 ? `</${name}>` : '';
      pieces.push(html.slice(done, startOffset), `<${name}${kept.join('')}>${closing}`);
    }
    done = Math.max(done, endOffset);
  }
  return pieces.join('') + html.slice(done);
}

/** A source, as one run reaches and reads it. */
export type Reach = Pick<SourceSettings, 'source' | 'address' | 'selectors'>;

/** What the config and the environment hold that must not be published. */
export function secretsOf(config: Config): Secrets {
  const secrets = new Secrets();
  const keys = Object.entries(process.env).flatMap(([name, value]) =>
    /^SIKU_(\w+_KEY|SECRET_\w+|CONTACT)$/.test(name) ? value : [],
  );
  for (const value of [...(config.scrub ?? []), config.contact, ...keys]) secrets.addGiven(value);
  for (const { api_key, proxy } of Object.values(config.sources ?? {})) {
    secrets.addGiven(api_key);
    if (!proxy) continue;
    secrets.addAccountIn(proxy);
    secrets.addDomain(proxy.replace(/^socks5/, 'http'));
  }
  return secrets;
}

function basesOf({ source, address }: Reach): HostBases {
  const pairs = source.hosts.map((host) => [host, address(`https://${host}/`).slice(0, -1)] as const);
  return new Map(pairs.filter(([host, base]) => base !== `https://${host}`));
}

export const sourcesOf = (scrubbers: readonly Scrubber[]): Source[] => scrubbers.flatMap(({ source }) => source ?? []);

/**
 * Takes what is private out of one source's or site's traffic. It works in two steps, since a secret may be given away
 * only after it has first been seen: everything is read first, and rewritten when all is known.
 */
export class Scrubber {
  readonly secrets: Secrets;
  readonly #settings: Reach | undefined;
  readonly #hosts: Replacer;
  readonly #bases: HostBases;
  /** The elements that are kept out of anything saved: its source's, and `alsoOmit`. */
  readonly omit: readonly string[];

  constructor(secrets: Secrets, settings?: Reach, alsoOmit: readonly string[] = []) {
    this.omit = [...((settings?.source.kind === 'browser' && settings.source.omit) || []), ...alsoOmit];
    this.secrets = secrets;
    this.#settings = settings;
    this.#hosts = new Replacer(secrets.publicData);
    this.#bases = settings ? basesOf(settings) : new Map();
    for (const rule of hostRules(this.#bases)) (rule.spared ? secrets.replacer : this.#hosts).add(rule);
  }

  get source(): Source | undefined {
    return this.#settings?.source;
  }

  /** Where a replay finds the hosts that were reached through a proxy. */
  get recordedHosts(): Record<string, string> {
    return recordedHosts(this.#bases);
  }

  /** Whether an address is of the source's own domains, or of the proxy that it is reached through. */
  owns(address: string): boolean {
    const isDirect = this.source !== undefined && isAtSource(this.source, address) === 'direct';
    return isDirect || [...this.#bases.values()].some((base) => address.startsWith(`${base}/`));
  }

  /** Only papers are public by nature. A page or a free-form record may well be the user's own. */
  get yieldsPapers(): boolean {
    return this.source !== undefined && this.source.yields !== 'records';
  }

  notePaper({ id, record }: Pick<Hit, 'id' | 'record'>): void {
    if (this.yieldsPapers) this.secrets.publicData.add(record.title, textsIn([id, record]));
  }

  /** Notes the papers in a page or reply, so that their data is spared. True if it has any. */
  readPapers(body: Uint8Array, url?: string): boolean {
    try {
      const reading = this.source?.parse(body, { url, selectors: this.#settings?.selectors });
      const hits = reading?.state === 'results' ? reading.hits : reading?.state === 'detail' ? [reading.hit] : [];
      for (const hit of hits) this.notePaper(hit);
      return hits.length > 0;
    } catch {
      // A reply that the parser fails on is just what a recording is made for.
      return false;
    }
  }

  /**
   * Learns a page's secrets, and gives it without the parts that its source omits, or that any of `others` does.
   * Throws `RetryError` for one that is nested too deep to be read.
   */
  readPage(html: string, others: readonly Scrubber[] = []): string {
    const omit = [this, ...others].flatMap((one) => one.omit);
    const $ = loadPage(html, { sourceCodeLocationInfo: true });
    findInText(this.secrets, html);
    findInPage(this.secrets, $, omit);
    const sources = sourcesOf([this, ...others]);
    for (const source of sources)
      if (source.kind === 'browser') findInText(this.secrets, JSON.stringify(source.accountIn?.(html) ?? {}));
    // Papers link to universities, so of a page's links only a proxy's tell of the user.
    for (const link of new Set(Array.from(plainText(html).matchAll(LINKED_HOST), ([, host]) => `https://${host}`)))
      if (URL.canParse(link) && campusKindOf(sources, link) === 'proxy') this.secrets.addDomain(link);
    return sources.reduce(
      (page, source) => (source.kind === 'browser' && source.scrub ? source.scrub(page) : page),
      emptyElements(html, $, omit),
    );
  }

  /** `isPaper`: the whole text is a paper's own data. */
  text(raw: string, isPaper = false): string {
    return this.secrets.replacer.text(this.#hosts.text(raw), isPaper);
  }

  bytes(raw: Buffer): Buffer {
    return this.secrets.replacer.bytes(this.#hosts.bytes(raw));
  }

  /** Every text in plain data. */
  data<Data>(value: Data, isPaper = false): Data {
    const scrubbed = (_key: string, one: unknown): unknown => (typeof one === 'string' ? this.text(one, isPaper) : one);
    return JSON.parse(JSON.stringify(value, scrubbed));
  }
}
