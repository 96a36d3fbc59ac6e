import { InputError, SetupError } from '../../errors.ts';
import { findBrowser } from './find-browser.ts';

const MAX_SLOW_MO_MS = 10_000;

/** Ways to watch or steer a run's browser. They work alike on every kind of run. */
export interface BrowserControls {
  headed?: boolean;
  /** Added to each of the browser's actions. */
  slowMoMs?: number;
  /** Stops in Playwright's inspector at each source's first tab, and at each failure. It implies `headed`. */
  pause?: boolean;
  /** Saves a Playwright trace of each source. */
  trace?: boolean;
  /** The debugging address or port of a Chrome that the user started, to drive in place of Siku's own. */
  connect?: string;
}

export function hasDisplay(): boolean {
  if (process.platform === 'win32' || process.platform === 'darwin') return true;
  return Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** `9222`, `HOST:9222` or a whole address. */
export function endpointOf(connect: string): string {
  const text = connect.trim().replace(/^\d+$/, '127.0.0.1:$&');
  const url = URL.parse(text.includes('://') ? text : `http://${text}`);
  if (url && /^(http|ws)s?:$/.test(url.protocol) && (url.port || text.includes('://'))) return url.href;
  throw new InputError("--connect takes Chrome's debugging port or address, as in --connect 9222.");
}

/** Refuses, before a run exists, controls that cannot work together or on this machine. */
export function checkControls({ headed, slowMoMs = 0, pause, trace, connect }: BrowserControls, path?: string): void {
  if (!(slowMoMs >= 0 && slowMoMs <= MAX_SLOW_MO_MS))
    throw new InputError(`--slow-mo should be a number of milliseconds, from 0 to ${MAX_SLOW_MO_MS}.`);
  if (connect !== undefined) {
    endpointOf(connect);
    if (!pause && !trace) return;
    throw new InputError(
      `--${pause ? 'pause' : 'trace'} would reach into your own tabs, so it cannot go with --connect.`,
    );
  }
  if ((headed || pause) && !hasDisplay())
    throw new SetupError(`--${headed ? 'headed' : 'pause'} needs a display; use a desktop or "ssh -X".`);
  findBrowser({ headed: Boolean(headed || pause), path });
}
