import type { Response } from 'playwright';
import { checkStatus } from '../../../scrapers/kit/check-status.ts';
import { ask, opening, type Site } from '../../../scrapers/kit/drive/ask.ts';
import { messageOf, RetryError, SikuError } from '../../errors.ts';
import { type Robots, readRobots } from '../robots.ts';
import type { Session } from './session.ts';

const NO_WALLS: Site = { requestKind: () => undefined, wallAt: () => undefined, shownWall: async () => undefined };

/**
 * What a source's sites allow. The files are read in a tab, so they come by the source's own proxy and cookies, and
 * are recorded and replayed with the rest.
 */
export class RobotsCheck {
  readonly #session: Session;
  readonly #timeoutMs: number;
  readonly #onDelay: (delayMs: number) => void;
  readonly #byOrigin = new Map<string, Promise<Robots>>();

  constructor(session: Session, timeoutMs: number, onDelay: (delayMs: number) => void) {
    this.#session = session;
    this.#timeoutMs = timeoutMs;
    this.#onDelay = onDelay;
  }

  /** `address` and `turn` are those of the visit that asks. It throws while the file is unreachable. */
  async allows(canonicalUrl: string, address: (url: string) => string, turn: () => Promise<void>): Promise<boolean> {
    const { origin } = new URL(canonicalUrl);
    let robots = this.#byOrigin.get(origin);
    if (!robots) {
      robots = this.#read(origin, address(`${origin}/robots.txt`), turn);
      robots.catch(() => this.#byOrigin.delete(origin));
      this.#byOrigin.set(origin, robots);
    }
    return (await robots).allows(canonicalUrl);
  }

  async #read(origin: string, url: string, turn: () => Promise<void>): Promise<Robots> {
    const page = await this.#session.takeTab();
    try {
      const visit = { page, turn, timeoutMs: this.#timeoutMs };
      const response = (await ask(visit, NO_WALLS, opening(page, url), async ({ document }) => document)) as Response;
      const status = response.status();
      if (status === 429) checkStatus(status, response.headers());
      if (status >= 500) throw new RetryError(`HTTP ${status}`);
      const robots = readRobots(origin, status < 300 ? await response.body() : Buffer.alloc(0));
      this.#onDelay(robots.crawlDelayMs);
      // An error page may still be on its way, and would cut the tab's next navigation short.
      if (status >= 300) await this.#session.discardTab(page);
      else this.#session.releaseTab(page);
      return robots;
    } catch (error) {
      await this.#session.discardTab(page);
      if (error instanceof SikuError && !(error instanceof RetryError)) throw error;
      const cause = /net::\w+/.exec(messageOf(error))?.[0] ?? messageOf(error);
      throw new RetryError(`${url} could not be read (${cause}), so no page there may be asked for`);
    }
  }
}
