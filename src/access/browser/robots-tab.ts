import type { Response } from 'playwright';
import { ask, opening, type Site } from '../../../scrapers/kit/drive/ask.ts';
import { netErrorOf, RetryError, SikuError, saidBy } from '../../errors.ts';
import { type Robots, robotsIn, UnreadRobotsError } from '../robots.ts';
import type { Session } from './session.ts';

const NO_WALLS: Site = { requestKind: () => undefined, wallAt: () => undefined, shownWall: async () => undefined };

/** A source's robots.txt is read in a tab, so it comes by the source's own proxy and cookies, and is recorded with the rest. */
export async function readRobotsInTab(
  session: Session,
  origin: string,
  { address, ...visit }: { address(url: string): string; turn(): Promise<void>; timeoutMs: number },
): Promise<Robots> {
  const url = address(`${origin}/robots.txt`);
  const page = await session.takeTab();
  try {
    const response = (await ask(
      { ...visit, page },
      NO_WALLS,
      opening(page, url),
      async ({ document }) => document,
    )) as Response;
    const status = response.status();
    const body = status < 300 ? await response.body() : Buffer.alloc(0);
    const robots = robotsIn(origin, { status, headers: response.headers(), body });
    // An error page may still be on its way, and would cut the tab's next navigation short.
    if (status >= 300) await session.discardTab(page);
    else session.releaseTab(page);
    return robots;
  } catch (error) {
    await session.discardTab(page);
    if (error instanceof SikuError && !(error instanceof RetryError)) throw error;
    const kind = netErrorOf(error);
    throw new UnreadRobotsError(url, kind ? `net::${kind}` : saidBy(error));
  }
}
