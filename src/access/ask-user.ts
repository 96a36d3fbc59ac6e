import { once } from 'node:events';
import type { Page } from 'playwright';
import type { BrowserSource, Selectors } from '../../scrapers/contract.ts';
import { SetupError } from '../errors.ts';
import { hasDisplay } from './browser/controls.ts';
import { handOff } from './browser/hand-off.ts';
import type { Session } from './browser/session.ts';
import type { AccessContext } from './context.ts';
import type { WallError } from './driver.ts';
import { Halt } from './recover.ts';

const DEFAULT_WAIT_SECONDS = 600;

/** Some checks fail in any window that a program opened, and a campus ticket may not outlive its browser. */
export const ownChromeAdvice = (command: 'crawl' | 'resume'): string =>
  `start Chrome yourself with --remote-debugging-port=9222 and a --user-data-dir kept for Siku, get through there, and add its port: "siku ${command} --connect 9222"`;

/** For a wall that a window did not get past, which another such window would not either. */
export function wallHalt(source: BrowserSource, error: WallError, circumstance: string): Halt {
  return new Halt(
    error.wall,
    `${error.message} and ${circumstance}; to reach ${source.label}, ${ownChromeAdvice('resume')}`,
  );
}

function unseenWallHalt(source: BrowserSource, error: WallError, circumstance: string): Halt {
  const next = `run "siku login ${source.path ?? source.name}" on a desktop or over "ssh -X", then "siku resume"`;
  const otherwise = 'if that does not hold, use a Chrome that you started, with --connect';
  return new Halt(error.wall, `${error.message} and ${circumstance}; ${next}; ${otherwise}`);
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
  const message = `${source.label} refuses a browser that has no window. Leave its window open: the crawl goes on there.`;
  if (confirmWindow) emit({ type: 'needs-user', source: source.name, wall: 'challenge', message });
  if (!(await isWindowWanted(context, source))) return;
  try {
    await session.moveToWindow();
    emit({ type: 'notice', source: source.name, message });
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    emit({ type: 'notice', source: source.name, message: `No window could be opened. ${error.message}` });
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
  if (workerName) {
    const login = `run "siku login ${source.path ?? source.name}" on each worker's machine, then "siku resume"`;
    throw new Halt(
      error.wall,
      `${error.message} on the worker ${workerName}; ${login}, or run "siku resume --no-queue" on a desktop`,
    );
  }
  if (!session.headed && !hasDisplay()) throw unseenWallHalt(source, error, 'there is no display to show it on');
  const task = error.wall === 'login' ? 'Sign in' : 'Pass the check';
  const message = `${source.label} needs you. ${task} in its window and leave that open: the crawl goes on there by itself.`;
  emit({ type: 'needs-user', source: source.name, wall: error.wall, message });
  if (!session.headed && !(await isWindowWanted(context, source)))
    throw unseenWallHalt(source, error, 'its window was not opened');
  const waitMs = 1000 * (config.browser?.wait ?? DEFAULT_WAIT_SECONDS);
  const isWalled = async (page: Page): Promise<boolean> => (await source.wall(page, selectors)) !== undefined;
  const request = { tab, url: error.url, isWalled, waitMs, signal };
  const outcome = await session
    .lendToUser(() => handOff(session, request))
    .catch((cause: unknown) => {
      if (signal.aborted) throw cause;
      throw unseenWallHalt(
        source,
        error,
        cause instanceof SetupError ? `no window could be opened (${cause.message})` : 'its window failed',
      );
    });
  if (outcome === 'closed') throw unseenWallHalt(source, error, 'its window was closed');
  if (outcome === 'timed-out') throw wallHalt(source, error, `it was not passed within ${waitMs / 1000} s`);
  emit({ type: 'notice', source: source.name, message: 'The way is clear; going on.' });
}
