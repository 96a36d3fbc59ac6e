import { Agent, type Dispatcher, fetch, ProxyAgent, type Response } from 'undici';
import type { ApiVisit, Reply } from '../../scrapers/contract.ts';
import { messageOf, RetryError } from '../errors.ts';
import { VERSION } from '../system.ts';
import type { SourceSettings } from './settings.ts';
import type { HttpReply, HttpRequest, Recording } from './transport.ts';

const MAX_REPLY_BYTES = 100_000_000;
/** Node gives each of a host's addresses 250 ms to connect, which is too little between continents. */
const CONNECT = { autoSelectFamilyAttemptTimeout: 3000 };
/** The source's own time limit is the only one. */
const NO_TIME_LIMITS = { headersTimeout: 0, bodyTimeout: 0 };

/** Bytes are counted as they are unpacked, and leaving the loop hangs up. */
async function bodyOf({ body }: Response): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body ?? []) {
    bytes += chunk.length;
    if (bytes > MAX_REPLY_BYTES)
      throw new RetryError(`the reply is larger than the limit of ${MAX_REPLY_BYTES / 1_000_000} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** `fetch` says only that it failed. */
function rootCause(error: unknown): unknown {
  if (error instanceof AggregateError) return rootCause(error.errors[0]);
  return error instanceof Error && error.cause instanceof Error ? rootCause(error.cause) : error;
}

/** Plain HTTP for a source that needs no browser. */
export class ApiClient {
  readonly #settings: SourceSettings;
  readonly #recording: Recording | undefined;
  #dispatcher: Dispatcher | undefined;

  constructor(settings: SourceSettings, recording?: Recording) {
    this.#recording = recording;
    this.#settings = settings;
  }

  async fetch(canonicalUrl: string, init: Parameters<ApiVisit['fetch']>[1] = {}): Promise<Reply> {
    const { source, address } = this.#settings;
    const asked = { ...init, url: address(canonicalUrl) };
    const send = (): Promise<HttpReply> => this.#send(asked);
    const { status, headers, body } = await (this.#recording?.transport.exchange(source.name, asked, send) ?? send());
    return { status, headers, text: body.toString() };
  }

  isRecorded(canonicalUrl: string): boolean {
    const { source, address } = this.#settings;
    return this.#recording?.replay?.holds(source.name, { url: address(canonicalUrl) }) ?? false;
  }

  async #send({ url, method, headers, body }: HttpRequest): Promise<HttpReply> {
    const { proxy, timeoutMs } = this.#settings;
    this.#dispatcher ??= proxy
      ? new ProxyAgent({ uri: proxy, ...NO_TIME_LIMITS })
      : new Agent({ connect: CONNECT, ...NO_TIME_LIMITS });
    const signal = AbortSignal.timeout(timeoutMs);
    try {
      const sent = { method, body, headers: { 'user-agent': `Siku/${VERSION}`, ...headers } };
      const response = await fetch(url, { ...sent, signal, dispatcher: this.#dispatcher });
      return { status: response.status, headers: Object.fromEntries(response.headers), body: await bodyOf(response) };
    } catch (error) {
      if (error instanceof RetryError) throw error;
      if (signal.aborted) throw new RetryError(`the site did not answer within ${timeoutMs / 1000} s`);
      // An address may hold a key in its query.
      throw new RetryError(`the connection failed (${messageOf(rootCause(error)).replace(/\?\S*/g, '')})`);
    }
  }

  async close(): Promise<void> {
    await this.#dispatcher?.destroy();
  }
}
