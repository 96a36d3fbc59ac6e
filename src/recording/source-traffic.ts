import type { Page } from 'playwright';
import { withinTime } from '../access/browser/within-time.ts';
import type { HttpReply, HttpRequest } from '../access/transport.ts';
import { messageOf, RetryError } from '../errors.ts';
import type { Scrubber } from '../scrub/scrubber.ts';
import { contentOf, harRequestOf, isOpaque } from './har/content.ts';
import { type Entry, type Header, headerList, headerOf, STATIC_TYPES } from './har/har.ts';
import { intercept, type PausedRequest } from './har/intercept.ts';
import { readEntry } from './scrub/read-entry.ts';
import { scrubEntry } from './scrub/scrub-entry.ts';

const MAX_BODY_BYTES = 30_000_000;
const BROKEN_OFF = /CONTENT_LENGTH_MISMATCH|INCOMPLETE_CHUNKED|CONNECTION_(RESET|CLOSED|ABORTED)|HTTP2_/;

interface Slot {
  asked: Entry;
  /** Undefined for what is left out. */
  entry: Entry | undefined;
  /** What broke its reply off. */
  cutBy?: string;
}

function replyOf(status: number, headers: Header[], body?: Buffer): Entry['response'] {
  const mimeType = headerOf(headers, 'content-type') ?? '';
  const isKept = body?.length && body.length <= MAX_BODY_BYTES;
  return { status, headers, cookies: [], content: isKept ? contentOf(body, mimeType) : { mimeType } };
}

const noReply = (cause: string): Entry['response'] => ({ ...replyOf(0, []), _error: cause });

const askedOf = (request: Entry['request'], type: string): Entry => ({
  startedDateTime: new Date().toISOString(),
  _resourceType: type,
  request,
  response: noReply('no answer'),
});

async function replyTo(
  { cdp, requestId }: PausedRequest,
  { status, headers, error }: NonNullable<PausedRequest['reply']>,
): Promise<Entry['response']> {
  if (error) return noReply(error);
  const type = headerOf(headers, 'content-type') ?? '';
  const isRedirect = status >= 300 && status < 400 && headerOf(headers, 'location');
  const isEndless = /event-stream/.test(type) || Number(headerOf(headers, 'content-length')) > MAX_BODY_BYTES;
  if (isRedirect || isEndless || isOpaque({ mimeType: type })) return replyOf(status, headers);
  return cdp.send('Fetch.getResponseBody', { requestId }).then(
    ({ body, base64Encoded }) => replyOf(status, headers, Buffer.from(body, base64Encoded ? 'base64' : 'utf8')),
    () => noReply('the reply was cut short'),
  );
}

/** One source's or site's traffic, in the order asked. It is held in memory, and leaves only scrubbed. */
export class SourceTraffic {
  readonly scrubber: Scrubber;
  readonly #slots: Slot[] = [];
  readonly #staticTexts = new Map<string, string | undefined>();
  readonly #reading = new Set<Promise<unknown>>();
  readonly #onGrowth: (bytes: number) => void;
  readonly #onFault: (error: unknown) => void;
  isHandedOff = false;
  wallsPassed = 0;

  constructor(scrubber: Scrubber, onGrowth: (bytes: number) => void, onFault: (error: unknown) => void) {
    this.scrubber = scrubber;
    this.#onGrowth = onGrowth;
    this.#onFault = onFault;
  }

  #read(entry: Entry): Entry | undefined {
    try {
      return readEntry(this.scrubber, entry);
    } catch (error) {
      // A page too deep to scrub is left out, and its replay says that it lacks it.
      if (!(error instanceof RetryError)) this.#onFault(error);
      return undefined;
    }
  }

  /** A request is kept even if no reply ever comes, so that a replay does not miss it. */
  #begin(request: Entry['request'], type: string): Slot {
    const asked = askedOf(request, type);
    const slot = { asked, entry: this.#read(asked) };
    this.#slots.push(slot);
    return slot;
  }

  #end(slot: Slot, response: Entry['response']): void {
    const { request, _resourceType = '' } = slot.asked;
    const { text } = response.content;
    const isStatic = STATIC_TYPES.includes(_resourceType) && response.status === 200;
    const isRepeat = isStatic && this.#staticTexts.has(request.url) && this.#staticTexts.get(request.url) === text;
    if (isStatic) this.#staticTexts.set(request.url, text);
    slot.entry = isRepeat ? undefined : this.#read({ ...slot.asked, response });
    this.#onGrowth(Buffer.byteLength(slot.entry?.response.content.text ?? ''));
  }

  async attach(tab: Page): Promise<void> {
    const open = new Map<string, Slot>();
    const lastAnswered = new Map<string, Slot>();
    // Chromium hands over half a body as if it were whole. A page is drawn from its half, but a script gets an error.
    tab.on('requestfailed', (request) => {
      const [slot, cause = ''] = [lastAnswered.get(request.url()), request.failure()?.errorText];
      if (!slot || !BROKEN_OFF.test(cause)) return;
      slot.cutBy = cause;
      if (!request.isNavigationRequest()) this.#end(slot, noReply(cause));
    });
    const finish = async (
      paused: PausedRequest,
      slot: Slot,
      reply: NonNullable<PausedRequest['reply']>,
    ): Promise<void> => {
      const response = await replyTo(paused, reply);
      // The browser's jar knows the cookies that scripts set, and those that no header shows.
      const cookies = (await withinTime(tab.context().cookies(paused.request.url))) ?? [];
      this.#end(slot, { ...response, cookies });
    };
    await intercept(tab, ['Request', 'Response'], async (paused) => {
      const { cdp, requestId, request, type, reply } = paused;
      const slot = open.get(requestId);
      if (reply && slot) {
        open.delete(requestId);
        lastAnswered.set(request.url, slot);
        const reading = finish(paused, slot, reply).finally(() => this.#reading.delete(reading));
        this.#reading.add(reading);
        await reading;
      }
      // A script that loads while the user signs in is cached, and would not be seen again.
      const isOurs = !this.isHandedOff || (STATIC_TYPES.includes(type) && this.scrubber.owns(request.url));
      if (!reply && paused.isNeeded && isOurs) open.set(requestId, this.#begin(request, type));
      // What the user sends is not kept, but it names the account that later pages may show.
      else if (!reply && paused.isNeeded) this.#read(askedOf(request, type));
      await cdp.send('Fetch.continueRequest', { requestId });
    });
  }

  async exchange(request: HttpRequest, send: () => Promise<HttpReply>): Promise<HttpReply> {
    const slot = this.#begin(harRequestOf(request), 'fetch');
    const reply = await send().catch((error: unknown) => {
      this.#end(slot, noReply(messageOf(error)));
      throw error;
    });
    this.#end(slot, replyOf(reply.status, headerList(reply.headers), reply.body));
    return reply;
  }

  async settle(): Promise<void> {
    await withinTime(Promise.all(this.#reading));
  }

  get scrubbed(): Entry[] {
    return this.#slots.flatMap(({ entry, cutBy }) =>
      entry
        ? scrubEntry(this.scrubber, cutBy ? { ...entry, response: { ...entry.response, _error: cutBy } } : entry)
        : [],
    );
  }
}
