import { isDeepStrictEqual } from 'node:util';
import type { Request } from 'playwright';
import type { BrowserVisit, Hit, Reading } from '../../contract.ts';
import { checkStatus } from '../../kit/check-status.ts';
import { learnAddress, type Sample } from './reply-address.ts';

/** Rendered pages whose reply, asked for again, must give the same values. */
const PROOFS = 2;
const MAX_SAMPLES = 6;
const MAX_MISSES_IN_A_ROW = 3;
/** The browser sets these itself. */
const OWN_HEADERS = /^(referer|origin|user-agent|cookie|sec-.*)$/;

/** One row's detail, and the two ways to it. */
export interface DetailWays {
  visit: BrowserVisit;
  row: Hit;
  render(): Promise<Reading>;
  /** What a reply says, joined to the row. Undefined if it is no detail. */
  read(reply: string): Hit | undefined;
  /** Whether the recipe may ask for an address, as the browser has it. */
  mayAsk(url: string): Promise<boolean>;
}

async function fetchInPage([url, init, timeoutMs]: readonly [string, RequestInit, number]) {
  const reply = await fetch(url, { ...init, redirect: 'error', signal: AbortSignal.timeout(timeoutMs) });
  return { status: reply.status, headers: Object.fromEntries(reply.headers), text: await reply.text() };
}

/**
 * Asks for a detail's Ajax reply from inside the page, without rendering, once the first pages have proved that this
 * gives the same values. One serves all of a source's tabs.
 */
export class Shortcut {
  readonly #ajax: string;
  readonly #samples: Sample[] = [];
  #addressOf: ReturnType<typeof learnAddress>;
  /** Those of the latest rendered page, since a token among them may be renewed. */
  #headers: Record<string, string> = {};
  #origin = '';
  /** The fields that some rendered page had empty. A reply that lacks any other has another shape. */
  readonly #mayBeBlank = new Set<string>();
  #keepsTitle = true;
  readonly #proofs = { begun: 0, passed: 0 };
  #misses = 0;

  constructor(ajax: string) {
    this.#ajax = ajax;
  }

  async detail(ways: DetailWays): Promise<Reading> {
    if (this.#misses >= MAX_MISSES_IN_A_ROW) return ways.render();
    const hit = this.#proofs.passed >= PROOFS && (await this.#takeShortcut(ways));
    return hit ? { state: 'detail', hit } : this.#renderAndLearn(ways);
  }

  async #takeShortcut(ways: DetailWays): Promise<Hit | undefined> {
    const url = await this.#allowedAddress(ways);
    if (!url) return undefined;
    const hit = await this.#ask(ways, url);
    const isAsUsual =
      hit?.blank?.every((name) => this.#mayBeBlank.has(name)) &&
      (!this.#keepsTitle || hit.record.title === ways.row.record.title);
    this.#misses = isAsUsual ? 0 : this.#misses + 1;
    return isAsUsual ? hit : undefined;
  }

  async #allowedAddress({ visit, row, mayAsk }: DetailWays): Promise<string | undefined> {
    const url = this.#addressOf?.(row);
    // A new tab has no page to ask from.
    const isOnSite = new URL(visit.page.url()).origin === this.#origin;
    return url && isOnSite && (await mayAsk(url)) ? url : undefined;
  }

  async #ask({ visit, row, read }: DetailWays, url: string): Promise<Hit | undefined> {
    await visit.turn();
    const init = { headers: this.#headers, referrer: visit.address(row.link?.url ?? '') };
    const reply = await visit.page.evaluate(fetchInPage, [url, init, visit.timeoutMs] as const).catch(() => undefined);
    // Rendering at once would answer a push-back with more requests.
    if (reply?.status === 429 || reply?.status === 503) checkStatus(reply.status, reply.headers);
    return reply?.status === 200 ? read(visit.secrets.conceal(reply.text)) : undefined;
  }

  async #renderAndLearn(ways: DetailWays): Promise<Reading> {
    const { visit, row } = ways;
    const asked: Request[] = [];
    const note = (request: Request): void => {
      if (/fetch|xhr/.test(request.resourceType()) && request.url().includes(this.#ajax)) asked.push(request);
    };
    visit.page.on('request', note);
    const reading = await ways.render().finally(() => visit.page.off('request', note));
    const [request] = asked;
    if (reading.state !== 'detail' || asked.length !== 1 || request?.method() !== 'GET') return reading;
    this.#headers = Object.fromEntries(Object.entries(request.headers()).filter(([name]) => !OWN_HEADERS.test(name)));
    this.#origin = new URL(visit.page.url()).origin;
    for (const name of reading.hit.blank ?? []) this.#mayBeBlank.add(name);
    this.#keepsTitle &&= reading.hit.record.title === row.record.title;
    if (this.#addressOf) await this.#prove(ways, reading.hit);
    else this.#learn({ row, url: request.url() });
    return reading;
  }

  #learn(sample: Sample): void {
    for (const earlier of this.#samples) this.#addressOf ??= learnAddress(earlier, sample);
    if (this.#samples.push(sample) === MAX_SAMPLES && !this.#addressOf) this.#misses = Infinity;
  }

  async #prove(ways: DetailWays, rendered: Hit): Promise<void> {
    const url = this.#proofs.begun < PROOFS && (await this.#allowedAddress(ways));
    if (!url) return;
    this.#proofs.begun++;
    if (isDeepStrictEqual(await this.#ask(ways, url), rendered)) this.#proofs.passed++;
  }
}
