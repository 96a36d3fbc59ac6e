// The entry point of a job's process.
import { openDatabase } from '../../../db/connection/open.ts';
import { InputError, SikuError, saidBy } from '../../errors.ts';
import type { FromJob, JobTools, ToJob } from './contract.ts';
import { JOB_KINDS, type JobKind } from './kinds.ts';

const REPORT_EVERY_MS = 200;
const ORPHAN_GRACE_MS = 10_000;

const stop = new AbortController();
const questions = new Map<string, ((allowed: boolean) => void)[]>();
let unsent: { progress: unknown } | undefined;

function send(message: FromJob): Promise<void> {
  return new Promise((resolve) => process.send?.(message, () => resolve()));
}

function flush(): void {
  if (unsent) send({ type: 'change', change: unsent });
  unsent = undefined;
}

function report(progress: unknown): void {
  if (!unsent) setTimeout(flush, REPORT_EVERY_MS);
  unsent = { progress };
}

function ask(question: string): Promise<boolean> {
  if (stop.signal.aborted) return Promise.resolve(false);
  return new Promise((resolve) => {
    questions.set(question, [...(questions.get(question) ?? []), resolve]);
    send({ type: 'change', change: { questions: [...questions.keys()] } });
  });
}

function settle(question: string, allowed: boolean): void {
  for (const resolve of questions.get(question) ?? []) resolve(allowed);
  questions.delete(question);
  send({ type: 'change', change: { questions: [...questions.keys()] } });
}

async function outcomeOf({ kind, input, location, config }: ToJob & { type: 'start' }): Promise<FromJob> {
  try {
    const work = JOB_KINDS[kind as JobKind] as (input: unknown, tools: JobTools<unknown>) => Promise<unknown>;
    const db = await openDatabase(location);
    const result = await work(input, { db, config, signal: stop.signal, report, ask }).finally(() => db.close());
    return { type: 'done', result };
  } catch (error) {
    if (!(error instanceof SikuError) && !stop.signal.aborted) console.error(error);
    return { type: 'failed', said: saidBy(error), badInput: error instanceof InputError };
  }
}

stop.signal.addEventListener('abort', () => {
  for (const question of [...questions.keys()]) settle(question, false);
});

process.on('message', async (message: ToJob) => {
  if (message.type === 'stop') return stop.abort();
  if (message.type === 'answer') return settle(message.question, true);
  const outcome = await outcomeOf(message);
  flush();
  await send(outcome);
  process.exit();
});

// Ctrl-C reaches every process of the terminal, and a server that is killed can say nothing: either way, wind up.
for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect']) {
  process.on(event, () => {
    stop.abort();
    setTimeout(() => process.exit(1), ORPHAN_GRACE_MS).unref();
  });
}
