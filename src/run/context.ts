import { setMaxListeners } from 'node:events';
import type { Database } from '../../db/database.ts';
import type { Source } from '../../scrapers/contract.ts';
import { Browsers } from '../access/browser/browsers.ts';
import type { BrowserControls } from '../access/browser/controls.ts';
import { type AccessContext, notice } from '../access/context.ts';
import type { Recording } from '../access/transport.ts';
import type { Config } from '../config/schema.ts';
import type { Message } from '../words/message.ts';
import type { CrawlEvent } from './events.ts';

export interface RunOptions {
  config?: Config;
  /** Sources of your own, which a request can then name. */
  sources?: Source[];
  /** Stops the run in good order. It then reads as partial, and can be resumed. */
  signal?: AbortSignal;
  onEvent?(event: CrawlEvent): void;
  /** Asked before a window is opened for a source that needs the user. Without it, the window opens at once. */
  confirmWindow?(source: string): Promise<boolean>;
  /** Reads and keeps no cookies and no Bloom file: for a library that is thrown away. */
  leaveNoTrace?: boolean;
  controls?: BrowserControls;
  /** Records or replays the run. `withRecording` makes one. */
  recording?: Recording;
}

/** What every source of a run shares. */
export interface RunContext extends AccessContext {
  runId: number;
  emit(event: CrawlEvent): void;
}

export type ContextOptions = RunOptions & { headed?: boolean; loopbackOnly?: boolean };
/** All that is needed to visit a site, with or without a run to store it in. */
export type VisitContext = Omit<RunContext, 'runId'>;

/** Gives `work` its browsers, and closes them after. */
export async function withContext<Result>(
  db: Database,
  options: ContextOptions,
  work: (context: VisitContext) => Promise<Result>,
): Promise<Result> {
  const { config = {}, controls = {}, confirmWindow, loopbackOnly, recording, onEvent: emit = () => {} } = options;
  const headed = Boolean(options.headed || controls.headed || controls.pause);
  // A replay's cookies and keys must not mix with real ones.
  const leaveNoTrace = options.leaveNoTrace || Boolean(recording?.replay);
  const signal = AbortSignal.any(options.signal ? [options.signal] : []);
  setMaxListeners(0, signal);
  const onNotice = (said: Message): void => emit(notice(said));
  const browsers = new Browsers({ ...controls, path: config.browser?.path, loopbackOnly, recording, signal, onNotice });
  try {
    if (controls.connect !== undefined) await browsers.get(true);
    return await work({ db, config, browsers, headed, signal, emit, confirmWindow, leaveNoTrace, recording });
  } finally {
    await browsers.close();
  }
}
