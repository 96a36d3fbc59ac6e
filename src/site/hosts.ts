import { isLoopback, siteOf } from '../access/addresses.ts';
import { type AccessContext, notice } from '../access/context.ts';
import { AddressGuard, type GuardProxy, startGuardProxy } from '../access/guard.ts';
import { HttpClient } from '../access/http.ts';
import { Pace } from '../access/pace.ts';
import { paceLedger } from '../access/pace-ledger.ts';
import { Recovery } from '../access/recover.ts';
import { MAX_ROBOTS_BYTES, type Robots, RobotsCache, robotsIn, UnreadRobotsError } from '../access/robots.ts';
import { LEAST_REAL_INTERVAL_SECONDS } from '../access/settings.ts';
import type { HttpReply } from '../access/transport.ts';
import { PushBackError, RetryError } from '../errors.ts';
import { say } from '../words/message.ts';
import { SITE_DEFAULTS, type SiteRequest, timeoutMsOf } from './request.ts';

const ROBOTS_TRIES = 3;
/** So that each page of a host that is down does not ask for its robots.txt again. */
const ROBOTS_FAILURE_LIFE_MS = 10 * 60_000;

/** The way to a site crawl's hosts, as a `Lane` is to a source: their guard, and each one's pace and robots.txt. */
export class Hosts {
  readonly guard: AddressGuard;
  /** For files. Pages have their own, which saves those that fail. */
  readonly recovery: Recovery;
  /** What a browser connects through, once this is open. A replay has none. */
  proxy: GuardProxy | undefined;
  readonly #context: AccessContext;
  readonly #request: SiteRequest;
  readonly #http: HttpClient;
  readonly #paces = new Map<string, Pace>();
  readonly #robots = new RobotsCache(ROBOTS_FAILURE_LIFE_MS);

  constructor(context: AccessContext, request: SiteRequest) {
    const { emit, signal, recording } = context;
    const name = siteOf(request.url);
    this.#context = context;
    this.#request = request;
    this.guard = new AddressGuard({ onRefusal: (host) => emit(notice(say('siteMetPrivateAddress', { host }))) });
    this.recovery = new Recovery(context, { name });
    this.#http = new HttpClient({ name, signal, recording, guard: this.guard, timeoutMs: timeoutMsOf(request) });
  }

  /** Lets the hosts that the user named be reached, although they are private. */
  async open(): Promise<this> {
    const { url, allowHosts = [] } = this.#request;
    if (!this.#context.recording?.replay)
      this.proxy = await startGuardProxy(this.guard, [new URL(url).hostname, ...allowHosts]);
    return this;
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

  download(url: string, maxBytes: number): Promise<HttpReply> {
    return this.#http.download(url, maxBytes, (next) => this.paceOf(next).turn(this.#context.signal));
  }

  /** Throws while the file is unreachable, since everything is then disallowed. */
  robotsOf(url: string): Promise<Robots> {
    return this.#robots.of(url, (origin) => this.#readRobots(origin));
  }

  async #readRobots(origin: string): Promise<Robots> {
    const url = `${origin}/robots.txt`;
    const pace = this.paceOf(origin);
    for (let tries = 1; ; tries++) {
      try {
        const robots = robotsIn(origin, await this.download(url, MAX_ROBOTS_BYTES));
        if (robots.crawlDelayMs > pace.meanGapMs / 2) {
          pace.slowTo(robots.crawlDelayMs);
          this.#context.emit(notice(say('robotsDelay', { seconds: robots.crawlDelayMs / 1000 }), siteOf(origin)));
        }
        return robots;
      } catch (error) {
        if (!(error instanceof RetryError || error instanceof PushBackError)) throw error;
        const unread = new UnreadRobotsError(url, error.said);
        const { state } = await this.recovery.from(error, { pace, cause: unread.said });
        if (state === 'failed') await pace.pause(tries);
        if (tries === ROBOTS_TRIES) throw unread;
      }
    }
  }

  async close(): Promise<void> {
    this.proxy?.close();
    await this.#http.close();
  }
}
