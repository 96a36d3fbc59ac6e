import type { Page } from 'playwright';
import type { HttpReply, HttpRequest, Transport } from '../../access/transport.ts';
import { RetryError } from '../../errors.ts';
import { domainOf, isSignIn } from '../../scrub/addresses.ts';
import { plainText } from '../../scrub/plain-view.ts';
import { say } from '../../words/message.ts';
import { bodyOf, harRequestOf, isPage, postedBodyOf } from '../har/content.ts';
import { type Entry, type Header, headerOf } from '../har/har.ts';
import { intercept, type PausedRequest } from '../har/intercept.ts';
import type { Replies } from './replies.ts';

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

/** Answers every request from a recording, and notes those that it cannot. */
export class Playback implements Transport {
  /** Every request for a page, or for a page's own data or script, that the recording could not answer. */
  readonly lacks = new Set<string>();
  readonly #freshLacks = new Map<string, string>();
  readonly #replies: Map<string, Replies>;
  readonly #isSiteCrawl: boolean;

  constructor(replies: Map<string, Replies>, isSiteCrawl: boolean) {
    this.#replies = replies;
    this.#isSiteCrawl = isSiteCrawl;
  }

  holds(name: string, request: HttpRequest): boolean {
    return this.#replies.get(name)?.has(harRequestOf(request)) ?? false;
  }

  takeLack(name: string): string | undefined {
    const lack = this.#freshLacks.get(name);
    this.#freshLacks.delete(name);
    return lack;
  }

  #noteLack(name: string, request: Entry['request'], isCause: boolean): void {
    const lack = describe(request);
    this.lacks.add(lack);
    if (isCause || !this.#freshLacks.has(name)) this.#freshLacks.set(name, lack);
  }

  attach(name: string, tab: Page): Promise<void> {
    return intercept(tab, ['Request'], (paused) => this.#answer(name, tab, paused));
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
    const hasFailed = entry?.response._error !== undefined && this.#isSiteCrawl;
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
      throw new RetryError(
        say(entry ? 'recordingHasNoAnswer' : 'recordingLacksRequest', { request: describe(request) }),
      );
    const { status, headers, content } = entry.response;
    const named = Object.fromEntries(headers.map(({ name, value }) => [name.toLowerCase(), value]));
    return { status, headers: named, body: bodyOf(content) };
  }
}
