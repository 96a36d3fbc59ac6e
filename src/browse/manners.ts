import { isLoopback } from '../access/addresses.ts';
import { readRobotsInTab } from '../access/browser/robots-tab.ts';
import type { Session } from '../access/browser/session.ts';
import type { AccessContext } from '../access/context.ts';
import { Pace } from '../access/pace.ts';
import { paceLedger } from '../access/pace-ledger.ts';
import { RobotsCache } from '../access/robots.ts';
import { sitePaces } from '../site/hosts.ts';
import { SITE_DEFAULTS } from '../site/request.ts';
import { type KnownSource, type Site, siteAt } from './site-at.ts';

/** A database that Siku has no source for is treated as gently as those that it has. */
const INTERVAL_SECONDS = 3;
const DAILY_BUDGET = 1000;

export const timeoutMsOf = (known: KnownSource | undefined): number =>
  known?.timeoutMs ?? 1000 * SITE_DEFAULTS.timeoutSeconds;

/** Each site's pace and robots.txt, for the pages that Siku itself turns. */
export class Manners {
  readonly #context: AccessContext;
  readonly #session: Session;
  readonly #sources: KnownSource[];
  readonly #intervalSeconds: number;
  readonly #paces = new Map<string, Pace>();
  readonly #robots = new Map<string, RobotsCache>();

  constructor(context: AccessContext, session: Session, sources: KnownSource[], intervalSeconds = INTERVAL_SECONDS) {
    this.#context = context;
    this.#session = session;
    this.#sources = sources;
    this.#intervalSeconds = intervalSeconds;
  }

  /** It shares its budget and cool-down with every other run at that site. */
  paceOf({ name, known, base, origin: url = base }: Site): Pace {
    const request = { url, intervalSeconds: this.#intervalSeconds, budget: isLoopback(url) ? undefined : DAILY_BUDGET };
    const pace =
      this.#paces.get(name) ??
      (known ? new Pace(paceLedger(this.#context, known.paceKey), known.pace) : sitePaces(this.#context, request)(url));
    this.#paces.set(name, pace);
    return pace;
  }

  /** Gives a test of whether robots.txt allows an address at the site of `url`. Throws while the file is unreachable. */
  async rulesAt(url: string, signal: AbortSignal): Promise<(address: string) => boolean> {
    const site = siteAt(url, this.#sources);
    const { base } = site;
    const { origin } = new URL(base);
    const pace = this.paceOf(site);
    // The sites behind one WebVPN share its origin.
    const cache = this.#robots.get(base) ?? new RobotsCache();
    this.#robots.set(base, cache);
    const visit = {
      address: () => `${base}/robots.txt`,
      turn: () => pace.turn(signal),
      timeoutMs: timeoutMsOf(site.known),
    };
    const robots = await cache.of(origin, () => readRobotsInTab(this.#session, origin, visit));
    if (robots.crawlDelayMs > 0) pace.slowTo(robots.crawlDelayMs);
    return (address) => !address.startsWith(`${base}/`) || robots.allows(origin + address.slice(base.length));
  }
}
