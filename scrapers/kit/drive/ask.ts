import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright';
import { RetryError } from '../../../src/errors.ts';
import { say } from '../../../src/words/message.ts';
import type { BrowserVisit, Wall, WallReading } from '../../contract.ts';
import { Traffic, type Watched } from './traffic.ts';

const FIRST_PAUSE_MS = 15;
const LONGEST_PAUSE_MS = 250;

/** What a promise yields within some time, or undefined. */
export async function settledWithin<Value>(promise: Promise<Value>, timeoutMs: number): Promise<Value | undefined> {
  const timer = new AbortController();
  try {
    return await Promise.race([promise, sleep(timeoutMs, undefined, { signal: timer.signal })]);
  } finally {
    timer.abort();
  }
}

/** Looks at a tab until `look` finds something, which may be any of several states. Undefined once the time is up. */
export async function pollFor<Found>(
  page: Page,
  timeoutMs: number,
  look: () => Promise<Found | undefined>,
): Promise<Found | undefined> {
  const deadline = performance.now() + timeoutMs;
  for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(pauseMs * 1.5, LONGEST_PAUSE_MS)) {
    if (page.isClosed()) throw new RetryError(say('tabClosed'));
    const found = await settledWithin(look(), Math.max(deadline - performance.now(), LONGEST_PAUSE_MS));
    if (found !== undefined || performance.now() >= deadline) return found;
    await sleep(pauseMs);
  }
}

/** How a site's walls are known. */
export interface Walls {
  wallAt(url: string): Wall | undefined;
  shownWall(page: Page): Promise<Wall | undefined>;
}

export const isVisible = async (page: Page, selector: string): Promise<boolean> =>
  (await page.locator(selector).filter({ visible: true }).count()) > 0;

/** The wall whose element can be seen in a tab. */
export async function visibleWall(page: Page, selectors: Partial<Record<Wall, string>>): Promise<Wall | undefined> {
  for (const wall of ['challenge', 'login'] as const) {
    const selector = selectors[wall];
    if (selector && (await isVisible(page, selector))) return wall;
  }
  return undefined;
}

/** Whether a tab shows a wall, by its address or by what is on it. */
export const wallOn = async (page: Page, walls: Walls): Promise<Wall | undefined> =>
  walls.wallAt(page.url()) ?? walls.shownWall(page);

const LAST_LOOK_MS = 3000;

export type Site = Walls & Watched;
/** What an act of several parts needs. Its `turn` also gives the page its whole time to answer again. */
export interface Acting {
  traffic: Traffic;
  turn(): Promise<void>;
}
export type Act = (acting: Acting) => Promise<unknown>;

/**
 * Says what an act has come to, or nothing while that is not yet plain. Unless it can tell from a refusal's own page,
 * it starts with `traffic.isRefused`. `isLate`: the time is up, and this is the last look.
 */
export type Look<Answer> = (traffic: Traffic, isLate: boolean) => Promise<Answer | undefined>;

/** The act of opening an address. It is done as soon as the site answers. */
export const opening =
  (page: Page, url: string, referer?: string): Act =>
  () =>
    page.goto(url, { waitUntil: 'commit', referer });

async function wallMet(site: Site, { page, redirects, refusal }: Traffic): Promise<WallReading | undefined> {
  const shown = await wallOn(page, site);
  if (shown) return { state: shown };
  // The tab's address shows neither where a data request was sent, nor a page that was refused with no body.
  for (const url of refusal ? [...redirects, refusal.url()] : redirects) {
    const state = site.wallAt(url);
    if (state) return { state, url };
  }
  return undefined;
}

/**
 * Takes a turn, does one thing that asks the site for something, and watches the tab until `look` can say what came of
 * it, or a wall stands in the way. Every source drives its pages through this.
 */
export async function ask<Answer>(
  { page, turn, timeoutMs }: Pick<BrowserVisit, 'page' | 'turn' | 'timeoutMs'>,
  site: Site,
  act: Act,
  look: Look<Answer>,
): Promise<Answer | WallReading> {
  let deadline = 0;
  const takeTurn = async (): Promise<void> => {
    await turn();
    deadline = performance.now() + timeoutMs;
  };
  await takeTurn();
  const traffic = new Traffic(page, site);
  const answerNow = async (isLate: boolean): Promise<Answer | WallReading | undefined> =>
    (await wallMet(site, traffic)) ?? look(traffic, isLate);
  try {
    await act({ traffic, turn: takeTurn }).catch((error: unknown) => {
      // Chromium fails a navigation whose error status comes with no body, but the status and Retry-After still count.
      if (!traffic.refusal) throw error;
    });
    traffic.startQuiet();
    const answer =
      (await pollFor(page, deadline - performance.now(), () => answerNow(false))) ??
      (await settledWithin(answerNow(true), LAST_LOOK_MS));
    if (answer !== undefined) return answer;
  } catch (error) {
    // A wall may cover a control, cut a navigation short, or go up in the middle of a look.
    const wall = !page.isClosed() && (await settledWithin(wallMet(site, traffic), LAST_LOOK_MS));
    if (wall) return wall;
    throw error;
  } finally {
    traffic.stop();
  }
  throw new RetryError(say('noAnswer', { seconds: timeoutMs / 1000 }));
}
