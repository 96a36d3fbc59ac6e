import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { constants, gunzipSync } from 'node:zlib';
import { messageOf, RetryError, SikuError } from '../errors.ts';
import { VERSION } from '../system.ts';
import type { AddressGuard } from './guard.ts';
import type { HttpReply } from './transport.ts';

/** The most that a sitemap may be. */
const MAX_UNPACKED_BYTES = 52_428_800;

export interface PlainOptions {
  guard: AddressGuard;
  /** The body is cut off once it is longer than this. */
  maxBytes: number;
  timeoutMs: number;
  signal: AbortSignal;
}

async function bodyOf(response: IncomingMessage, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > maxBytes) break;
  }
  const body = Buffer.concat(chunks);
  const isPacked = body[0] === 0x1f && body[1] === 0x8b;
  const finishFlush = size > maxBytes ? constants.Z_SYNC_FLUSH : constants.Z_FINISH;
  return isPacked ? gunzipSync(body, { maxOutputLength: MAX_UNPACKED_BYTES, finishFlush }) : body;
}

/** One request without a browser, which follows no redirect. A gzipped body comes unpacked. */
export async function fetchPlain(
  url: string,
  { guard, maxBytes, timeoutMs, signal }: PlainOptions,
): Promise<HttpReply> {
  const deadline = AbortSignal.timeout(timeoutMs);
  try {
    const options = {
      ...(await guard.connection(new URL(url).hostname)),
      agent: false,
      headers: { 'user-agent': `Siku/${VERSION}`, accept: '*/*' },
      signal: AbortSignal.any([signal, deadline]),
    };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      (url.startsWith('https:') ? https : http).get(url, options, resolve).on('error', reject);
    });
    const kept = ['content-type', 'location', 'retry-after'].filter((name) => name in response.headers);
    const headers = Object.fromEntries(kept.map((name) => [name, String(response.headers[name])]));
    return { status: response.statusCode ?? 0, headers, body: await bodyOf(response, maxBytes) };
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof SikuError) throw error;
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE')
      throw new RetryError('it unpacks to more than the limit of 50 MiB');
    const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error);
    throw new RetryError(deadline.aborted ? `no answer came in ${timeoutMs / 1000} s` : cause);
  }
}
