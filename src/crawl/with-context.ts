import { setMaxListeners } from 'node:events';
import type { Database } from '../../db/database.ts';
import { Browsers } from '../access/browser/browsers.ts';
import type { RunContext, RunOptions } from './run-context.ts';

export type ContextOptions = RunOptions & { headed?: boolean; loopbackOnly?: boolean };
/** All that is needed to visit a site, with or without a run to store it in. */
export type VisitContext = Omit<RunContext, 'runId'>;

/** Gives `work` its browsers, and closes them after. */
export async function withContext<Result>(
  db: Database,
  options: ContextOptions,
  work: (context: VisitContext) => Promise<Result>,
): Promise<Result> {
  const { config = {}, controls = {}, confirmWindow, loopbackOnly, tape, onEvent: emit = () => {} } = options;
  const headed = Boolean(options.headed || controls.headed || controls.pause);
  // A replay's cookies and keys must not mix with real ones.
  const leaveNoTrace = options.leaveNoTrace || tape?.isReplay;
  const signal = AbortSignal.any(options.signal ? [options.signal] : []);
  setMaxListeners(0, signal);
  const onNotice = (message: string): void => emit({ type: 'notice', message });
  const browsers = new Browsers({ ...controls, path: config.browser?.path, loopbackOnly, tap: tape, signal, onNotice });
  try {
    if (controls.connect !== undefined) await browsers.get(true);
    return await work({ db, config, browsers, headed, signal, emit, confirmWindow, leaveNoTrace, tape });
  } finally {
    await browsers.close();
  }
}
