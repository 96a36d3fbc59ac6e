import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Page } from 'playwright';
import type { Search, Source } from '../../../scrapers/contract.ts';
import { searchesFor } from '../../../scrapers/kit/query/alternatives.ts';
import { type SourceSettings, settingsFor } from '../../access/settings.ts';
import type { DetailChoice, Extract, HttpReply, HttpRequest, Recording } from '../../access/transport.ts';
import type { Config } from '../../config/schema.ts';
import { InputError, RetryError } from '../../errors.ts';
import { withChapters } from '../../paper/with-chapters.ts';
import { isSignIn } from '../../scrub/addresses.ts';
import { domainOf } from '../../scrub/host-rules.ts';
import { plainText } from '../../scrub/plain-view.ts';
import { Extracts, identityOf, lineOf, type RecordLine, readRecords } from '../extracts.ts';
import { bodyOf, harRequestOf, isPage, postedBodyOf } from '../har/content.ts';
import { type Entry, type Header, headerOf, readHar } from '../har/har.ts';
import { intercept, type PausedRequest } from '../har/intercept.ts';
import { FORMAT, type Manifest, readManifest } from '../manifest.ts';
import { type Difference, IDENTITIES, recordDifferences } from './differences.ts';
import { Replies } from './replies.ts';

const SHOWN_CHARACTERS = 200;

function describe(request: Entry['request']): string {
  const shown = (text: string): string =>
    plainText(text)
      .replace(/[\p{Cc}\ufffd]+/gu, ' ')
      .replace(new RegExp(`(?<=^.{${SHOWN_CHARACTERS}}).+`), '…');
  const body = shown(postedBodyOf(request).toString()).trim();
  return `${request.method} ${shown(request.url)}${body && ` with ${body}`}`;
}

function servedBody({ request, response: { content } }: Entry, asked: Entry['request']): Buffer {
  let text = content.encoding ? bodyOf(content).toString('latin1') : (content.text ?? '');
  // A scrubbed script no longer has the hash that its page expects.
  if (isPage(content)) text = text.replace(/\sintegrity=("sha[^"]*"|'sha[^']*')/g, '');
  // JSONP calls a function whose name the page makes up anew.
  for (const [name, old] of new URL(request.url).searchParams) {
    const live = /callback|jsonp|^cb$/i.test(name) && old && new URL(asked.url).searchParams.get(name);
    if (live) text = text.replaceAll(old, () => live);
  }
  return content.encoding ? Buffer.from(text, 'latin1') : bodyOf({ ...content, text });
}

function servedHeaders({ response: { headers, content } }: Entry): Header[] {
  const others = headers.filter(({ name }) => !/^(content-(type|length|encoding)|cache-control)$/i.test(name));
  const caching = { name: 'cache-control', value: 'no-store' };
  return [...others, caching, ...(content.mimeType ? [{ name: 'content-type', value: content.mimeType }] : [])];
}

/** Says yes to whatever a CORS preflight asks, since there is no server to protect. */
function preflightHeaders({ headers }: Entry['request']): Header[] {
  const allowed = {
    origin: headerOf(headers, 'origin'),
    methods: headerOf(headers, 'access-control-request-method'),
    headers: headerOf(headers, 'access-control-request-headers'),
    credentials: 'true',
  };
  return Object.entries(allowed).flatMap(([name, value]) =>
    value ? { name: `access-control-allow-${name}`, value } : [],
  );
}

/** Answers a run from a recording, and holds the run to what the recording asked. */
export class Player implements Recording {
  readonly transport = this;
  readonly listener = this;
  readonly replay = this;
  readonly manifest: Manifest;
  /** Every request for a page, or for a page's own data or script, that the recording could not answer. */
  readonly lacks = new Set<string>();
  readonly #replies: Map<string, Replies>;
  readonly #recorded: RecordLine[];
  /** By each thing that a record is known by. */
  readonly #recordedKeys = new Map<string | undefined, string>();
  readonly #isFetched = new Map<string, boolean>();
  readonly #freshLacks = new Map<string, string>();
  readonly #wallsMet = new Map<string, number>();
  readonly #extracts = new Extracts();

  private constructor(manifest: Manifest, replies: Map<string, Replies>, recorded: RecordLine[]) {
    this.manifest = manifest;
    this.#replies = replies;
    this.#recorded = recorded;
    for (const line of recorded) for (const identify of IDENTITIES) this.#recordedKeys.set(identify(line), line.key);
    this.#recordedKeys.delete(undefined);
    for (const { fetched, spared } of Object.values(manifest.sources)) {
      for (const key of spared) this.#isFetched.set(key, false);
      for (const key of fetched) this.#isFetched.set(key, true);
    }
  }

  static async open(folder: string, kind?: string): Promise<Player> {
    const manifest = await readManifest(folder, kind);
    const replies = new Map<string, Replies>();
    for (const [name, { har }] of Object.entries(manifest.sources))
      replies.set(name, new Replies(await readHar(join(folder, har))));
    return new Player(manifest, replies, await readRecords(folder));
  }

  get records(): RecordLine[] {
    return this.#extracts.all.map(lineOf);
  }

  /** An earlier Siku extracted less, so what its recording does not hold says nothing against a replay. */
  get isFormat1(): boolean {
    return this.manifest.format < FORMAT;
  }

  get differences(): Difference[] {
    return recordDifferences(this.#recorded, this.records, this.isFormat1);
  }

  searchesFor(source: Source, wanted: Search): Search[] | undefined {
    const noted = this.manifest.sources[source.name]?.searches ?? [];
    const sort = source.sorts.find((offered) => offered === wanted.sort);
    // Format 1 notes none: a search was sent as it stood, and split only where the source could not take it.
    if (noted.length === 0) {
      const terms = source.kind === 'api' ? withChapters<Search['terms']>(JSON.stringify(wanted.terms)) : wanted.terms;
      return searchesFor(source, { ...wanted, terms, sort });
    }
    const asSaved = JSON.parse(JSON.stringify(wanted));
    return noted.find((one) => isDeepStrictEqual(one.wanted, asSaved))?.asked;
  }

  holds(name: string, request: HttpRequest): boolean {
    return this.#replies.get(name)?.has(harRequestOf(request)) ?? false;
  }

  leavesOut(source: string, key: string): boolean {
    return this.isFormat1 && this.manifest.finished && !this.#recordedKeys.has(identityOf({ source, key }));
  }

  settingsFor(source: Source, config: Config): SourceSettings {
    const { name } = source;
    const notes = this.manifest.sources[name];
    if (!notes)
      throw new InputError(`The recording has nothing of ${name}; it has ${[...this.#replies.keys()].join(', ')}.`);
    const { selectors, timeout, tabs } = config.sources?.[name] ?? {};
    const own = source.kind === 'browser' ? source.selectors : {};
    // The source may have lost a host or a selector since.
    const hosts = Object.fromEntries(Object.entries(notes.hosts).filter(([host]) => source.hosts.includes(host)));
    const recorded = Object.fromEntries(Object.entries(notes.selectors).filter(([key]) => Object.hasOwn(own, key)));
    const sources = { [name]: { hosts, timeout, tabs, selectors: { ...recorded, ...selectors } } };
    const pace = { intervalMs: 0, coolsDown: false };
    return { ...settingsFor(source, { sources }), pace, apiKey: undefined, contact: undefined };
  }

  #noteLack(name: string, request: Entry['request'], isCause: boolean): void {
    const lack = describe(request);
    this.lacks.add(lack);
    if (isCause || !this.#freshLacks.has(name)) this.#freshLacks.set(name, lack);
  }

  attach(name: string, tab: Page): Promise<void> {
    return intercept(tab, ['Request'], (held) => this.#answer(name, tab, held));
  }

  #answer(
    name: string,
    tab: Page,
    { cdp, requestId, request, type, isNeeded, isPage }: PausedRequest,
  ): Promise<unknown> {
    if (request.method === 'OPTIONS' && headerOf(request.headers, 'access-control-request-method'))
      return cdp.send('Fetch.fulfillRequest', {
        requestId,
        responseCode: 204,
        responseHeaders: preflightHeaders(request),
      });
    const entry = isNeeded ? this.#replies.get(name)?.take(request) : undefined;
    // A source reads what came of a page that was cut off. To a site crawl that page has failed, and is tried again.
    const hasFailed = entry?.response._error !== undefined && this.manifest.kind === 'site';
    if (entry?.response.status && !hasFailed) {
      return cdp.send('Fetch.fulfillRequest', {
        requestId,
        responseCode: entry.response.status,
        // Chromium knows no phrase for some of the statuses that sites refuse with.
        responsePhrase: 'Replayed',
        responseHeaders: servedHeaders(entry),
        body: servedBody(entry, request).toString('base64'),
      });
    }
    const isOwn =
      /^(xhr|fetch|script)$/.test(type) && !isSignIn(request.url) && domainOf(request.url) === domainOf(tab.url());
    if (!entry && isNeeded && (isPage || isOwn)) this.#noteLack(name, request, isPage);
    return cdp.send('Fetch.failRequest', { requestId, errorReason: 'ConnectionFailed' });
  }

  async exchange(name: string, plain: HttpRequest): Promise<HttpReply> {
    const request = harRequestOf(plain);
    const entry = this.#replies.get(name)?.take(request);
    if (!entry) this.#noteLack(name, request, true);
    if (!entry?.response.status)
      throw new RetryError(`the recording ${entry ? 'has no answer to' : 'lacks'} ${describe(request)}`);
    const { status, headers, content } = entry.response;
    const named = Object.fromEntries(headers.map(({ name, value }) => [name.toLowerCase(), value]));
    return { status, headers: named, body: bodyOf(content) };
  }

  extracted(extract: Extract): void {
    this.#extracts.keep(extract);
    if (this.#isFetched.has(extract.key) || !this.manifest.finished) return;
    // A record that the recording has gets a detail only if it got one then, though it may have had another key.
    const line = lineOf(extract);
    const [recordedKey] = IDENTITIES.flatMap((identify) => this.#recordedKeys.get(identify(line)) ?? []);
    if (recordedKey !== undefined) this.#isFetched.set(extract.key, this.#isFetched.get(recordedKey) ?? false);
  }

  wantsDetail({ key, needsDetail, hasFailed }: DetailChoice): boolean {
    return hasFailed ? needsDetail : (this.#isFetched.get(key) ?? needsDetail);
  }

  takeLack(name: string): string | undefined {
    const lack = this.#freshLacks.get(name);
    this.#freshLacks.delete(name);
    return lack;
  }

  passesWall(name: string): boolean {
    const met = (this.#wallsMet.get(name) ?? 0) + 1;
    this.#wallsMet.set(name, met);
    return met <= (this.manifest.sources[name]?.wallsPassed ?? 0);
  }
}
