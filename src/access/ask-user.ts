import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright';
import type { BrowserSource, Selectors } from '../../scrapers/contract.ts';
import { SetupError } from '../errors.ts';
import { type Message, say } from '../words/message.ts';
import { hasDisplay } from './browser/controls.ts';
import type { Session } from './browser/session.ts';
import { withinTime } from './browser/within-time.ts';
import type { AccessContext } from './context.ts';
import { notice } from './context.ts';
import type { WallError } from './driver.ts';
import { Halt } from './recover.ts';

const DEFAULT_WAIT_SECONDS = 600;
const POLL_MS = 250;
/** A sign-in passes through pages that are no wall, so the way must stay clear for a moment. */
export const CLEAR_POLLS = 4;

/** Some checks fail in any window that a program opened, and a campus ticket may not outlive its browser. */
export const ownChromeAdvice = (command: 'crawl' | 'resume'): Message => say('useOwnChrome', { command });

/** For a wall that a window did not get past, which another such window would not either. */
export function wallHalt(source: BrowserSource, error: WallError, circumstance = say('wallKeepsComing')): Halt {
  const advice = ownChromeAdvice('resume');
  return new Halt(
    error.wall,
    say('wallNotPassed', { wall: error.said, circumstance, source: source.labels ?? source.label, advice }),
  );
}

/** Whether a window may open now. The web page and a watch ask their user first. */
async function isWindowWanted({ confirmWindow, signal }: AccessContext, source: BrowserSource): Promise<boolean> {
  const confirmed = !confirmWindow || (await Promise.race([confirmWindow(source.name), once(signal, 'abort')]));
  signal.throwIfAborted();
  return Boolean(confirmed);
}

/** Moves a source that refuses the headless browser into a window, where one can be had. It hides nothing. */
export async function offerWindow(context: AccessContext, source: BrowserSource, session: Session): Promise<void> {
  const { confirmWindow, emit, workerName } = context;
  if (workerName || !hasDisplay()) return;
  const said = say('movedToWindow', { source: source.labels ?? source.label });
  if (confirmWindow) emit({ ...notice(said), type: 'needs-user', source: source.name, wall: 'challenge' });
  if (!(await isWindowWanted(context, source))) return;
  try {
    await session.moveToWindow();
    emit(notice(said, source.name));
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    emit(notice(say('noWindowOpened', { cause: error.said }), source.name));
  }
}

interface WalledTab {
  source: BrowserSource;
  selectors: Selectors;
  session: Session;
  tab: Page;
  error: WallError;
}

/** Shows a wall in a window, and waits for the user to pass it. The session stays in that browser. */
async function handOff(
  { source, selectors, session, tab, error }: WalledTab,
  waitMs: number,
  signal: AbortSignal,
): Promise<'passed' | 'closed' | 'timed-out'> {
  const target = error.url ?? tab.url();
  if (!session.headed) await session.moveToWindow();
  const page = tab.isClosed() ? await session.takeTab() : tab;
  // A challenge drawn inside a page would vanish with a reload. A slow load is the user's to see.
  if (page.url() !== target && /^https?:/.test(target))
    await page.goto(target, { waitUntil: 'domcontentloaded' }).catch(() => {});
  await withinTime(page.bringToFront());
  const deadline = Date.now() + waitMs;
  for (let clearPolls = 0; clearPolls < CLEAR_POLLS; ) {
    await sleep(POLL_MS, undefined, { signal });
    if (page.isClosed()) return 'closed';
    if (Date.now() > deadline) return 'timed-out';
    const isClear =
      /^https?:/.test(page.url()) && (await withinTime(source.wall(page, selectors).then((wall) => !wall)));
    clearPolls = isClear ? clearPolls + 1 : 0;
  }
  session.releaseTab(page);
  await session.saveCookies();
  return 'passed';
}

/** Pauses one source until the user has passed its wall in a window. Throws `Halt` where that does not happen. */
export async function askUser(context: AccessContext, walled: WalledTab): Promise<void> {
  const { source, session, error } = walled;
  const { config, emit, recording, signal, workerName } = context;
  const values = { wall: error.said, source: source.path ?? source.name };
  if (workerName) throw new Halt(error.wall, say('wallOnWorker', { ...values, worker: workerName }));
  const notShown = (circumstance: Message): Halt =>
    new Halt(error.wall, say('wallNotShown', { ...values, circumstance }));
  if (!session.headed && !hasDisplay()) throw notShown(say('wallHasNoDisplay'));
  const said = say(error.wall === 'login' ? 'signInInWindow' : 'passCheckInWindow', {
    source: source.labels ?? source.label,
  });
  emit({ ...notice(said), type: 'needs-user', source: source.name, wall: error.wall });
  if (!session.headed && !(await isWindowWanted(context, source))) throw notShown(say('wallWindowDeclined'));
  const waitMs = 1000 * (config.browser?.wait ?? DEFAULT_WAIT_SECONDS);
  recording?.listener.handedOff?.(source.name, true);
  const outcome = await handOff(walled, waitMs, signal)
    .finally(() => recording?.listener.handedOff?.(source.name, false))
    .catch((cause: unknown) => {
      if (signal.aborted) throw cause;
      throw notShown(
        cause instanceof SetupError ? say('wallWindowImpossible', { cause: cause.said }) : say('wallWindowFailed'),
      );
    });
  if (outcome === 'closed') throw notShown(say('wallWindowClosed'));
  if (outcome === 'timed-out') throw wallHalt(source, error, say('wallTimedOut', { seconds: waitMs / 1000 }));
  emit(notice(say('wallPassed'), source.name));
}
