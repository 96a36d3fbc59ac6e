import { constants, gunzipSync } from 'node:zlib';
import { Agent, buildConnector, type Dispatcher, fetch, ProxyAgent, type Response } from 'undici';
import { messageOf, RetryError, SikuError } from '../errors.ts';
import { VERSION } from '../system.ts';
import { say } from '../words/message.ts';
import { cleanUrl } from './addresses.ts';
import type { AccessContext } from './context.ts';
import type { AddressGuard } from './guard.ts';
import type { HttpReply, HttpRequest } from './transport.ts';

const MAX_REPLY_BYTES = 100_000_000;
/** The most that a sitemap may be. */
const MAX_UNPACKED_BYTES = 52_428_800;
/** From RFC 9309. */
const MAX_REDIRECTS = 5;
/** Node gives each of a host's addresses 250 ms to connect, which is too little between continents. */
const ADDRESS_TRY_MS = 3000;
/** The request's own time limit is the only one. */
const NO_TIME_LIMITS = { headersTimeout: 0, bodyTimeout: 0 };
/** A file's other headers, such as cookies, stay out of a recording. */
const FILE_HEADERS = ['content-type', 'location', 'retry-after'];

type Send = (request: HttpRequest) => Promise<HttpReply>;
/** Resolves when the pace lets a request go. */
type Turn = (url: string) => Promise<void>;

interface HttpOptions extends Pick<AccessContext, 'signal' | 'recording'> {
  /** Of the source or site. Its recording bears it. */
  name: string;
  timeoutMs: number;
  /** The user's own, which then makes the connections. */
  proxy?: string;
  guard?: AddressGuard;
}

/** After too many redirects, the last of them is the reply. */
function following(next: Send): Send {
  return async ({ url }) => {
    for (let redirects = 0; ; redirects++) {
      const reply = await next({ url });
      const { status, headers } = reply;
      const target = status >= 300 && status < 400 && headers.location && cleanUrl(headers.location, url);
      if (!target || redirects === MAX_REDIRECTS) return reply;
      url = target;
    }
  };
}

function paced(turn: Turn, next: Send): Send {
  return (request) => turn(request.url).then(() => next(request));
}

function recordedOrReplayed({ recording, name }: HttpOptions, next: Send): Send {
  return recording ? (request) => recording.transport.exchange(name, request, () => next(request)) : next;
}

function dispatcherFor({ proxy, guard, timeoutMs, signal }: HttpOptions): Dispatcher {
  if (proxy) return new ProxyAgent({ uri: proxy, ...NO_TIME_LIMITS });
  const connect = { autoSelectFamilyAttemptTimeout: ADDRESS_TRY_MS, timeout: timeoutMs, signal };
  if (!guard) return new Agent({ connect, ...NO_TIME_LIMITS });
  // A `lookup` alone would not do: it is not asked about an address that is written in figures.
  const guarded: buildConnector.connector = (target, done) =>
    guard
      .connection(target.hostname)
      .then(({ host: _, ...allowed }) => buildConnector({ ...connect, ...allowed })(target, done))
      .catch((error) => done(error, null));
  return new Agent({ connect: guarded, ...NO_TIME_LIMITS });
}

/** Cut off once it is longer than `maxBytes`. Bytes are counted as they are unpacked, and leaving the loop hangs up. */
async function bodyOf({ body }: Response, maxBytes: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body ?? []) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > maxBytes) break;
  }
  return Buffer.concat(chunks);
}

async function wholeReply(response: Response): Promise<HttpReply> {
  const body = await bodyOf(response, MAX_REPLY_BYTES);
  if (body.length > MAX_REPLY_BYTES) throw new RetryError(say('replyTooLarge', { megabytes: MAX_REPLY_BYTES / 1e6 }));
  return { status: response.status, headers: Object.fromEntries(response.headers), body };
}

async function fileReply(response: Response, maxBytes: number): Promise<HttpReply> {
  const headers = Object.fromEntries([...response.headers].filter(([name]) => FILE_HEADERS.includes(name)));
  let body = await bodyOf(response, maxBytes);
  const finishFlush = body.length > maxBytes ? constants.Z_SYNC_FLUSH : constants.Z_FINISH;
  if (body[0] === 0x1f && body[1] === 0x8b)
    body = gunzipSync(body, { maxOutputLength: MAX_UNPACKED_BYTES, finishFlush });
  return { status: response.status, headers, body };
}

/** `fetch` says only that it failed. */
function rootCause(error: unknown): unknown {
  if (error instanceof AggregateError) return rootCause(error.errors[0]);
  return error instanceof Error && error.cause instanceof Error ? rootCause(error.cause) : error;
}

/** Makes the requests that need no browser. Any status is a reply, and a fault of the network is a `RetryError`. */
export class HttpClient {
  readonly #options: HttpOptions;
  #dispatcher: Dispatcher | undefined;

  constructor(options: HttpOptions) {
    this.#options = options;
  }

  /** A call to an API. It takes one turn, redirects included, and a reply that is too large is refused. */
  call(request: HttpRequest, turn: Turn): Promise<HttpReply> {
    return paced(turn, recordedOrReplayed(this.#options, this.#network('follow', wholeReply)))(request);
  }

  /** A site's file. Each redirect takes a turn. The body is cut off past `maxBytes`, and unpacked if it is gzipped. */
  download(url: string, maxBytes: number, turn: Turn): Promise<HttpReply> {
    const network = this.#network('manual', (response) => fileReply(response, maxBytes));
    return following(paced(turn, recordedOrReplayed(this.#options, network)))({ url });
  }

  #network(redirect: 'follow' | 'manual', read: (response: Response) => Promise<HttpReply>): Send {
    const { timeoutMs, signal: stop } = this.#options;
    return async ({ url, method, headers, body }) => {
      this.#dispatcher ??= dispatcherFor(this.#options);
      const deadline = AbortSignal.timeout(timeoutMs);
      const signal = AbortSignal.any([stop, deadline]);
      const sent = { method, body, redirect, headers: { 'user-agent': `Siku/${VERSION}`, ...headers } };
      try {
        return await read(await fetch(url, { ...sent, signal, dispatcher: this.#dispatcher }));
      } catch (error) {
        stop.throwIfAborted();
        const cause = rootCause(error);
        if (cause instanceof SikuError) throw cause;
        if (deadline.aborted) throw new RetryError(say('noAnswer', { seconds: timeoutMs / 1000 }));
        if ((cause as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE')
          throw new RetryError(say('unpacksTooLarge'));
        // An address may hold a key in its query.
        throw new RetryError(
          say('connectionFailed', { cause: (messageOf(cause) || messageOf(error)).replace(/\?\S*/g, '') }),
        );
      }
    };
  }

  async close(): Promise<void> {
    await this.#dispatcher?.destroy();
  }
}
