import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright';
import type { Session } from './session.ts';
import { withinTime } from './within-time.ts';

const POLL_MS = 250;
/** A sign-in passes through pages that are no wall, so the way must stay clear for a moment. */
const CLEAR_POLLS = 4;

export interface HandOff {
  /** The tab that met the wall, and the page to show if that is another one. */
  tab: Page;
  url?: string;
  isWalled(page: Page): Promise<boolean>;
  waitMs: number;
  signal: AbortSignal;
}

export type HandOffOutcome = 'passed' | 'closed' | 'timed-out';

async function showWall(session: Session, { tab, url }: HandOff): Promise<Page> {
  const target = url ?? tab.url();
  if (!session.headed) await session.moveToWindow();
  const page = tab.isClosed() ? await session.takeTab() : tab;
  // A challenge drawn inside a page would vanish with a reload. A slow load is the user's to see.
  if (page.url() !== target && /^https?:/.test(target))
    await page.goto(target, { waitUntil: 'domcontentloaded' }).catch(() => {});
  await withinTime(page.bringToFront());
  return page;
}

/** Shows a challenge or login wall in a window, and waits for the user to pass it. The session stays in that browser. */
export async function handOff(session: Session, request: HandOff): Promise<HandOffOutcome> {
  const page = await showWall(session, request);
  const deadline = Date.now() + request.waitMs;
  for (let clearPolls = 0; clearPolls < CLEAR_POLLS; ) {
    await sleep(POLL_MS, undefined, { signal: request.signal });
    if (page.isClosed()) return 'closed';
    if (Date.now() > deadline) return 'timed-out';
    const isClear = /^https?:/.test(page.url()) && (await withinTime(request.isWalled(page))) === false;
    clearPolls = isClear ? clearPolls + 1 : 0;
  }
  session.releaseTab(page);
  await session.saveCookies();
  return 'passed';
}
