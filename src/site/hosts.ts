import { isLoopback, siteOf } from '../access/addresses.ts';
import { CookieJar } from '../access/browser/cookie-jar.ts';
import { Session } from '../access/browser/session.ts';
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
import { SITE_DEFAULTS, type SiteRequest } from './request.ts';

const ROBOTS_TRIES = 3;
/** So that each page of a host that is down does not ask for its robots.txt again. */
const ROBOTS_FAILURE_LIFE_MS = 10 * 60_000;
const MAX_SNAPSHOTS = 10;

/** Gives the pace of an address's host. */
export function sitePaces(context: AccessContext, request: SiteRequest): (url: string) => Pace {
  const { intervalSeconds = SITE_DEFAULTS.intervalSeconds, budget } = request;
  const paces = new Map<string, Pace>();
  return (url) => {
    const site = siteOf(url);
    let pace = paces.get(site);
    if (!pace) {
      const isReal = !isLoopback(url);
      pace = new Pace(paceLedger(context, site), {
        intervalMs: 1000 * Math.max(intervalSeconds, isReal ? LEAST_REAL_INTERVAL_SECONDS : 0),
        budget: budget ?? (isReal ? SITE_DEFAULTS.budget : undefined),
        coolsDown: isReal,
      });
      paces.set(site, pace);
    }
    return pace;
  };
}

/** The way to a site crawl's hosts, as a `Lane` is to a source. */
export class Hosts {
  /** The site's, which its cookies and recording bear. */
  readonly name: string;
  readonly timeoutMs: number;
  readonly guard: AddressGuard;
  readonly session: Session;
  readonly recovery: Recovery;
  readonly paceOf: (url: string) => Pace;
  readonly #context: AccessContext;
  readonly #http: HttpClient;
  readonly #proxy: GuardProxy | undefined;
  readonly #robots = new RobotsCache(ROBOTS_FAILURE_LIFE_MS);

  private constructor(context: AccessContext, request: SiteRequest, guard: AddressGuard, proxy?: GuardProxy) {
    const { browsers, headed, signal, recording } = context;
    const name = siteOf(request.url);
    const timeoutMs = Math.ceil(1000 * (request.timeoutSeconds ?? SITE_DEFAULTS.timeoutSeconds));
    const saved = new CookieJar(name);
    const jar = saved.signedIn && !context.leaveNoTrace ? saved : undefined;
    this.name = name;
    this.timeoutMs = timeoutMs;
    this.guard = guard;
    this.session = new Session(browsers, { name, jar, headed, proxy: proxy?.url, timeoutMs });
    this.recovery = new Recovery(context, { name, session: this.session, maxSnapshots: MAX_SNAPSHOTS });
    this.paceOf = sitePaces(context, request);
    this.#context = context;
    this.#http = new HttpClient({ name, signal, recording, guard, timeoutMs });
    this.#proxy = proxy;
  }

  static async open(context: AccessContext, request: SiteRequest): Promise<Hosts> {
    const onRefusal = (host: string): void => context.emit(notice(say('siteMetPrivateAddress', { host })));
    const guard = new AddressGuard({ onRefusal });
    const ownHosts = [new URL(request.url).hostname, ...(request.allowHosts ?? [])];
    const proxy = context.recording?.replay ? undefined : await startGuardProxy(guard, ownHosts);
    return new Hosts(context, request, guard, proxy);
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
    await Promise.all([this.session.close(), this.#http.close()]).finally(() => this.#proxy?.close());
  }
}
