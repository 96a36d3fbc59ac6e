import { checkStatus } from '../../scrapers/kit/check-status.ts';
import { cleanUrl, isLoopback, siteOf } from '../access/addresses.ts';
import { fetchPlain } from '../access/fetch-plain.ts';
import type { AddressGuard } from '../access/guard.ts';
import { Pace } from '../access/pace.ts';
import { paceLedger } from '../access/pace-ledger.ts';
import { MAX_ROBOTS_BYTES, type Robots, readRobots } from '../access/robots.ts';
import { LEAST_REAL_INTERVAL_SECONDS } from '../access/settings.ts';
import type { HttpReply } from '../access/transport.ts';
import { PushBackError, RetryError } from '../errors.ts';
import type { RunContext } from '../run/context.ts';
import { SITE_DEFAULTS, type SiteRequest, timeoutMsOf } from './request.ts';

// Both are from RFC 9309.
const MAX_REDIRECTS = 5;
const ROBOTS_LIFE_MS = 24 * 3_600_000;
const ROBOTS_TRIES = 3;
/** So that each page of a host that is down does not ask for its robots.txt again. */
const ROBOTS_FAILURE_LIFE_MS = 10 * 60_000;

/** The manners of a crawl: each host's pace and robots.txt, and the requests that need no browser. */
export class Hosts {
  readonly #context: RunContext;
  readonly #request: SiteRequest;
  readonly #guard: AddressGuard;
  readonly #paces = new Map<string, Pace>();
  readonly #robots = new Map<string, { rules: Promise<Robots>; untilMs: number }>();

  constructor(context: RunContext, request: SiteRequest, guard: AddressGuard) {
    this.#context = context;
    this.#request = request;
    this.#guard = guard;
  }

  paceOf(url: string): Pace {
    const site = siteOf(url);
    let pace = this.#paces.get(site);
    if (!pace) {
      const { intervalSeconds = SITE_DEFAULTS.intervalSeconds, budget } = this.#request;
      const isReal = !isLoopback(url);
      pace = new Pace(paceLedger(this.#context, site), {
        intervalMs: 1000 * Math.max(intervalSeconds, isReal ? LEAST_REAL_INTERVAL_SECONDS : 0),
        budget: budget ?? (isReal ? SITE_DEFAULTS.budget : undefined),
        coolsDown: isReal,
      });
      this.#paces.set(site, pace);
    }
    return pace;
  }

  /** Follows redirects, each in its turn. After too many, the last of them is the reply. */
  async fetch(address: string, maxBytes: number): Promise<HttpReply> {
    const { recording, signal } = this.#context;
    const timeoutMs = timeoutMsOf(this.#request);
    for (let url = address, redirects = 0; ; redirects++) {
      await this.paceOf(url).turn(signal);
      const send = (): Promise<HttpReply> => fetchPlain(url, { guard: this.#guard, maxBytes, timeoutMs, signal });
      const reply = await (recording?.transport.exchange(siteOf(this.#request.url), { url }, send) ?? send());
      const { status, headers } = reply;
      const next = status >= 300 && status < 400 && headers.location && cleanUrl(headers.location, url);
      if (!next || redirects === MAX_REDIRECTS) return reply;
      url = next;
    }
  }

  /** Throws while the file is unreachable, since everything is then disallowed. */
  robotsOf(url: string): Promise<Robots> {
    const { origin } = new URL(url);
    const known = this.#robots.get(origin);
    if (known && known.untilMs > Date.now()) return known.rules;
    const entry = { rules: this.#fetchRobots(origin), untilMs: Date.now() + ROBOTS_LIFE_MS };
    entry.rules.catch(() => Object.assign(entry, { untilMs: Date.now() + ROBOTS_FAILURE_LIFE_MS }));
    this.#robots.set(origin, entry);
    return entry.rules;
  }

  async #fetchRobots(origin: string): Promise<Robots> {
    const pace = this.paceOf(origin);
    for (let tries = 1; ; tries++) {
      try {
        const { status, headers, body } = await this.fetch(`${origin}/robots.txt`, MAX_ROBOTS_BYTES);
        if (status >= 500 || status === 429) checkStatus(status, headers);
        const robots = readRobots(origin, status < 300 ? body : Buffer.alloc(0));
        this.#obeyDelay(origin, robots.crawlDelayMs);
        return robots;
      } catch (error) {
        if (!(error instanceof RetryError || error instanceof PushBackError)) throw error;
        const cause = `${origin}/robots.txt could not be read (${error.message}), so no page there may be asked for`;
        await (error instanceof PushBackError ? pace.pushedBack(cause, error.retryAfterMs) : pace.pause(tries));
        if (tries === ROBOTS_TRIES) throw new RetryError(cause);
      }
    }
  }

  #obeyDelay(origin: string, delayMs: number): void {
    const pace = this.paceOf(origin);
    if (delayMs <= pace.meanGapMs / 2) return;
    pace.slowTo(delayMs);
    const message = `robots.txt asks for ${delayMs / 1000} s between pages.`;
    this.#context.emit({ type: 'notice', source: siteOf(origin), message });
  }
}
