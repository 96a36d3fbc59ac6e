import type { Database } from '../../../db/database.ts';
import type { Config } from '../../config/schema.ts';
import type { Message } from '../../words/message.ts';

/** What a job is given, in its own process. */
export interface JobTools<Progress = never> {
  db: Database;
  config: Config;
  /** Fires when the user stops the job, or the server ends. */
  signal: AbortSignal;
  /** Tells clients how things stand. Each report replaces the last, so a page that opens late misses nothing. */
  report(progress: Progress): void;
  /** Resolves true when a client answers this question, and false if the job is stopped first. */
  ask(question: string): Promise<boolean>;
}

/** A job as clients see it. */
export interface Job<Progress = unknown, Result = unknown> {
  id: number;
  kind: string;
  /** What it works on, in the user's words. */
  label: string;
  state: 'running' | 'stopping' | 'done' | 'failed';
  progress: Progress | null;
  /** What it waits for the user to allow. For a crawl, the sources whose window is to open. */
  questions: string[];
  result: Result | null;
  error: string | null;
  said?: Message | string;
}

export type ToJob =
  | { type: 'start'; kind: string; input: unknown; location: string; config: Config }
  | { type: 'answer'; question: string }
  | { type: 'stop' };

export type FromJob =
  | { type: 'change'; change: Partial<Pick<Job, 'progress' | 'questions'>> }
  | { type: 'done'; result: unknown }
  | { type: 'failed'; said: Message | string; badInput: boolean };
