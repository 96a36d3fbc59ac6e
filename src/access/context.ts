import type { Database } from '../../db/database.ts';
import type { Config } from '../config/schema.ts';
import { type Message, word } from '../words/message.ts';
import type { Browsers } from './browser/browsers.ts';
import type { Recording } from './transport.ts';

/** `message` is what `said` says in English. */
interface Worded {
  message: string;
  said?: Message | string;
}

/** `pauseSeconds`: it tells of a wait after a push-back. */
export type Notice = { type: 'notice'; source?: string; pauseSeconds?: number } & Worded;
export type AccessEvent = Notice | ({ type: 'needs-user'; source: string; wall: 'challenge' | 'login' } & Worded);

/** All that is needed to visit a site, with or without a run to store it in. */
export interface AccessContext {
  /** It keeps each host's pace. */
  db: Database;
  config: Config;
  browsers: Browsers;
  headed: boolean;
  /** Set on a worker, where nobody is at hand to pass a wall. */
  workerName?: string;
  /** Reads and keeps no cookies. */
  leaveNoTrace?: boolean;
  recording?: Recording;
  signal: AbortSignal;
  emit(event: AccessEvent): void;
  /** Asked before a window is opened for a source that needs the user. Without it, the window opens at once. */
  confirmWindow?(source: string): Promise<boolean>;
}

export function notice(said: Message | string, source?: string): Notice {
  return { type: 'notice', source, message: word(said), said };
}
