import { once } from 'node:events';
import type { Page } from 'playwright';
import type { BrowserSource, Selectors } from '../../scrapers/contract.ts';
import { SetupError } from '../errors.ts';
import { type Message, say } from '../words/message.ts';
import { hasDisplay } from './browser/controls.ts';
import { handOff } from './browser/hand-off.ts';
import type { Session } from './browser/session.ts';
import type { AccessContext } from './context.ts';
import { notice } from './context.ts';
import type { WallError } from './driver.ts';
import { Halt } from './recover.ts';

const DEFAULT_WAIT_SECONDS = 600;

/** Some checks fail in any window that a program opened, and a campus ticket may not outlive its browser. */
export const ownChromeAdvice = (command: 'crawl' | 'resume'): Message => say('useOwnChrome', { command });

/** For a wall that a window did not get past, which another such window would not either. */
export function wallHalt(source: BrowserSource, error: WallError, circumstance = say('wallKeepsComing')): Halt {
  const advice = ownChromeAdvice('resume');
  return new Halt(error.wall, say('wallNotPassed', { wall: error.said, circumstance, source: source.label, advice }));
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
  const said = say('movedToWindow', { source: source.label });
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

/** Pauses one source until the user has passed its wall in a window. Throws `Halt` where that does not happen. */
export async function askUser(
  context: AccessContext,
  { source, selectors, session, tab, error }: WalledTab,
): Promise<void> {
  const { config, emit, signal, workerName } = context;
  const values = { wall: error.said, source: source.path ?? source.name };
  if (workerName) throw new Halt(error.wall, say('wallOnWorker', { ...values, worker: workerName }));
  const notShown = (circumstance: Message): Halt =>
    new Halt(error.wall, say('wallNotShown', { ...values, circumstance }));
  if (!session.headed && !hasDisplay()) throw notShown(say('wallHasNoDisplay'));
  const said = say(error.wall === 'login' ? 'signInInWindow' : 'passCheckInWindow', { source: source.label });
  emit({ ...notice(said), type: 'needs-user', source: source.name, wall: error.wall });
  if (!session.headed && !(await isWindowWanted(context, source))) throw notShown(say('wallWindowDeclined'));
  const waitMs = 1000 * (config.browser?.wait ?? DEFAULT_WAIT_SECONDS);
  const isWalled = async (page: Page): Promise<boolean> => (await source.wall(page, selectors)) !== undefined;
  const request = { tab, url: error.url, isWalled, waitMs, signal };
  const outcome = await session
    .lendToUser(() => handOff(session, request))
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
