import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { addJob, freeJob, type JobRecord, listJobs, removeEndedJobs } from '../../db/runs/jobs.ts';
import { liveWorkers } from '../../db/runs/workers.ts';
import { notice } from '../access/context.ts';
import { SetupError } from '../errors.ts';
import type { RunContext } from '../run/context.ts';
import { type Message, say } from '../words/message.ts';
import type { JobQueue } from './connect-queue.ts';
import { errorOf, type JobOutcome, type JobReport, type Order } from './job.ts';

const POLL_MS = 100;
const ROUND_MS = 1_000;
const TRIES = 3;
/** So that a job which brings down whatever takes it does not go round for ever. */
const MAX_DEATHS = 10;
/** Rounds with no job taken, after which the user is told why. */
const PATIENT_ROUNDS = 15;

type Row = JobRecord<JobReport, JobOutcome>;

interface Pending {
  resolve(outcome: JobOutcome): void;
  reject(error: unknown): void;
  /** The last report that was passed on. */
  told: { takes: number; notices: number; progress?: string };
  deaths: number;
}

/** Gives one run's jobs to the workers and waits for their ends. All that it knows of them it reads from the library. */
export class Dispatcher {
  readonly #context: RunContext;
  readonly #queue: JobQueue;
  readonly #pending = new Map<string, Pending>();
  #isPolling = false;
  #roundMs = -Infinity;
  #stuckRounds = 0;
  #hindrance: Message | undefined;

  constructor(context: RunContext, queue: JobQueue) {
    this.#context = context;
    this.#queue = queue;
  }

  /** What the job gave on whichever worker finished it, or else the error that it threw there. */
  async run<Result>(subject: string, payload: Order): Promise<Result> {
    const { emit, signal } = this.#context;
    for (let tries = 1; ; tries++) {
      const { result, fault } = await this.#send(subject, payload);
      if (!fault) return result as Result;
      // What ends a local run, such as a lost connection or a browser that won't start, may be one machine's trouble.
      if (fault.kind !== 'failure' || tries === TRIES) throw errorOf(fault);
      emit(notice(say('tryingAgain', { cause: fault.said }), subject));
      await sleep(ROUND_MS, undefined, { signal });
    }
  }

  async #send(subject: string, payload: Order): Promise<JobOutcome> {
    const { db, runId } = this.#context;
    const id = randomUUID();
    await addJob(db, { id, runId, subject, payload });
    this.#queue.offer([{ id, takes: 0 }]);
    const ended = new Promise<JobOutcome>((resolve, reject) => {
      this.#pending.set(id, { resolve, reject, told: { takes: 0, notices: 0 }, deaths: 0 });
    });
    if (!this.#isPolling) void this.#poll();
    return ended;
  }

  async #poll(): Promise<void> {
    this.#isPolling = true;
    try {
      while (this.#pending.size > 0) {
        await sleep(POLL_MS, undefined, { signal: this.#context.signal });
        await this.#look();
      }
    } catch (error) {
      for (const { reject } of this.#pending.values()) reject(error);
      this.#pending.clear();
    }
    this.#isPolling = false;
  }

  async #look(): Promise<void> {
    const { db, runId } = this.#context;
    const ids = new Set(this.#pending.keys());
    const rows = (await listJobs<JobReport, JobOutcome>(db, { run_id: runId })).filter(({ id }) => ids.has(id));
    if (rows.length < ids.size) throw new SetupError(say('runTakenOver', { run: runId }));
    for (const row of rows) this.#relay(row);
    const ended = rows.filter(({ outcome }) => outcome);
    await removeEndedJobs(
      db,
      ended.map(({ id }) => id),
    );
    for (const { id, outcome = {} } of ended) {
      this.#pending.get(id)?.resolve(outcome);
      this.#pending.delete(id);
      this.#stuckRounds = 0;
    }
    if (performance.now() - this.#roundMs < ROUND_MS) return;
    this.#roundMs = performance.now();
    await this.#makeRound(rows.filter(({ outcome }) => !outcome));
  }

  #relay({ id, takes, subject, report }: Row): void {
    if (!report) return;
    const { emit } = this.#context;
    const pending = this.#pending.get(id) as Pending;
    const { told } = pending;
    const { notices, noticeCount, progress } = report;
    const fresh = noticeCount - (told.takes === takes ? told.notices : 0);
    if (fresh > 0) for (const one of notices.slice(-fresh)) emit(one);
    pending.told = { takes, notices: noticeCount, progress: JSON.stringify(progress) };
    if (progress && pending.told.progress !== told.progress) emit({ type: 'progress', source: subject, progress });
  }

  /** Frees the jobs of workers that have died, and offers the waiting ones again, in case Redis has lost them. */
  async #makeRound(rows: Row[]): Promise<void> {
    const { db, emit } = this.#context;
    const live = new Set((await liveWorkers(db)).map(({ id }) => id));
    const orphans = rows.filter(({ workerId }) => workerId !== null && !live.has(workerId));
    for (const orphan of orphans) {
      if (++(this.#pending.get(orphan.id) as Pending).deaths >= MAX_DEATHS)
        throw new SetupError(say('workersDied', { count: MAX_DEATHS, subject: orphan.subject }));
      await freeJob(db, orphan);
    }
    if (orphans.length > 0) emit(notice(say('workerGone', { subjects: orphans.map(({ subject }) => subject) })));
    const waiting = rows.filter(({ workerId }) => workerId === null);
    this.#queue.offer([...orphans, ...waiting]);
    this.#stuckRounds = rows.length > 0 && waiting.length === rows.length ? this.#stuckRounds + 1 : 0;
    const hindrance = this.#hindranceWith(live.size);
    if (!isDeepStrictEqual(hindrance, this.#hindrance)) emit(notice(hindrance ?? say('workersGoOn')));
    this.#hindrance = hindrance;
  }

  #hindranceWith(workers: number): Message | undefined {
    const { label, trouble } = this.#queue;
    if (trouble) return say('waitingForQueue', { queue: label, cause: trouble });
    if (workers === 0) return say('noWorker', { library: this.#context.db.label });
    if (this.#stuckRounds < PATIENT_ROUNDS) return undefined;
    return say('workersBusy', { queue: label });
  }
}
