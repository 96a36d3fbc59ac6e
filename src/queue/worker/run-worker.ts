import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'bullmq';
import type { Database } from '../../../db/database.ts';
import type { Lease } from '../../../db/runs/jobs.ts';
import { stayPresent, withWriteDeadline } from '../../../db/runs/workers.ts';
import { Browsers } from '../../access/browser/browsers.ts';
import { checkControls } from '../../access/browser/controls.ts';
import type { Config } from '../../config/schema.ts';
import { InputError, messageOf } from '../../errors.ts';
import type { RunContext } from '../../run/context.ts';
import { type Message, word } from '../../words/message.ts';
import { connectQueue } from '../connect-queue.ts';
import { JobRunner } from './job-runner.ts';

/** What a worker brings to every job: its own machine's config, cookies and browser. */
export class Workbench {
  readonly id = randomUUID();
  readonly name = `${hostname()}:${process.pid}`;
  readonly config: Config;
  readonly log: (line: string) => void;
  readonly #browsers: Record<'loopback' | 'anywhere', Browsers>;

  constructor(config: Config, log: (line: string) => void) {
    this.log = log;
    this.config = config;
    const options = { path: config.browser?.path, onNotice: (said: Message) => log(word(said)) };
    this.#browsers = { loopback: new Browsers({ ...options, loopbackOnly: true }), anywhere: new Browsers(options) };
  }

  contextFor(run: Pick<RunContext, 'db' | 'runId' | 'signal' | 'emit'>, loopbackOnly = false): RunContext {
    setMaxListeners(0, run.signal);
    const browsers = this.#browsers[loopbackOnly ? 'loopback' : 'anywhere'];
    return { ...run, config: this.config, browsers, headed: false, workerName: this.name };
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.#browsers).map((browsers) => browsers.close()));
  }
}

const TIDY_MS = 500;
const MAX_CONCURRENCY = 32;
/** They only bound how long a pointer is stuck when its worker died before it had taken the job. */
const POINTER_LOCKS = { lockDuration: 10_000, stalledInterval: 5_000 };

export interface WorkerOptions {
  queue: string;
  concurrency: number;
  config: Config;
  signal: AbortSignal;
  log(message: string): void;
}

/** Does the jobs of every run on a library until `signal` aborts. It outlasts restarts of Redis and of the database. */
export async function runWorker(
  library: Database,
  { queue, concurrency, config, signal, log }: WorkerOptions,
): Promise<void> {
  if (!(Number.isInteger(concurrency) && concurrency >= 1 && concurrency <= MAX_CONCURRENCY))
    throw new InputError(`The concurrency should be a whole number, from 1 to ${MAX_CONCURRENCY}.`);
  checkControls({}, config.browser?.path);
  const { name: queueName, options, label, close } = await connectQueue(library, queue);
  const db = withWriteDeadline(library);
  const bench = new Workbench(config, log);
  const self = { id: bench.id, name: bench.name, concurrency, startedAt: new Date().toISOString() };
  const runner = new JobRunner(db, bench);
  const rest = (): Promise<void> => sleep(TIDY_MS, undefined, { signal }).catch(() => {});

  let isPresent: boolean | undefined;
  const onPresent = (): void => {
    if (!isPresent)
      log(`Worker ${self.name} is ready for jobs (${concurrency} at once) from ${db.label}, through ${label}.`);
    isPresent = true;
  };
  // It is shown as alive until its jobs have been handed back.
  const leaving = new AbortController();
  const presence = (async () => {
    while (!signal.aborted) {
      await stayPresent(db, self, { signal: leaving.signal, onPresent }).catch((error: unknown) => {
        if (isPresent !== false) log(`Waiting for the library. ${messageOf(error)}`);
        isPresent = false;
      });
      await rest();
    }
  })();

  const take = async ({ data }: { data: Lease }): Promise<void> => {
    // The coordinator would take it for dead, and the job away.
    while (!isPresent && !signal.aborted) await rest();
    await runner.run(data).catch((error: unknown) => log(`A job was dropped: ${messageOf(error)}`));
  };
  const worker = new Worker<Lease>(queueName, take, {
    ...options,
    ...POINTER_LOCKS,
    concurrency,
    runRetryDelay: 1_000,
  });
  // After Redis has lost its data, BullMQ complains of every pointer. None of them matters.
  worker.on('error', () => {});

  let hasQueue = true;
  while (!signal.aborted) {
    if (isPresent) await runner.tidy().catch(() => {});
    const isReady = options.connection.status === 'ready';
    if (isReady !== hasQueue) log(isReady ? `The queue ${label} is back.` : `Waiting for the queue ${label}.`);
    hasQueue = isReady;
    await rest();
  }
  await Promise.all([runner.stop(), worker.close(true)]);
  close();
  leaving.abort();
  await Promise.all([presence, bench.close()]);
}
