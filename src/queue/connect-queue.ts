import { Queue } from 'bullmq';
import { Redis, type RedisOptions } from 'ioredis';
import type { Database } from '../../db/database.ts';
import type { Lease } from '../../db/runs/jobs.ts';
import { isOnServer, queueNameOf } from '../../db/runs/workers.ts';
import { InputError, messageOf, SetupError } from '../errors.ts';
import { type Message, say } from '../words/message.ts';

const RECONNECT_MS = 500;
const FIRST_ANSWER_MS = 10_000;

export interface QueueConnection {
  /** The library's own queue. */
  name: string;
  /** What BullMQ's classes take. */
  options: { connection: Redis; prefix: string };
  /** The URL without its password: safe to print. */
  label: string;
  close(): void;
}

/** ioredis prints the errors of a copy that nobody listens to any more. */
class QuietRedis extends Redis {
  override duplicate(override?: Partial<RedisOptions>): Redis {
    return super.duplicate(override).on('error', () => {});
  }
}

function readQueueUrl(text: string): URL {
  const url = URL.parse(text.trim());
  if (url?.hostname && /^rediss?:$/.test(url.protocol) && /^\/?\d*$/.test(url.pathname) && !url.hash) return url;
  throw new InputError(
    'The queue should read redis://[USER:PASSWORD@]HOST[:PORT][/NUMBER], or rediss:// for TLS, with any @, /, ? or # in the password percent-encoded.',
  );
}

/** Connects to a library's queue, or says why not. After that, a lost connection is made again for as long as it takes. */
export async function connectQueue(db: Database, address: string): Promise<QueueConnection> {
  const url = readQueueUrl(address);
  if (!isOnServer(db)) {
    throw new InputError(
      `A queue (--queue or SIKU_QUEUE) needs a library that every machine can reach, and ${db.label} is a SQLite file; give --db mysql://USER:PASSWORD@HOST/NAME.`,
    );
  }
  const name = await queueNameOf(db);
  const label = `${url.protocol}//${url.host}${url.pathname}`;
  // BullMQ 6.9 reopens its own copy of the connection when it is closed in an outage, which would keep the process alive.
  let isClosed = false;
  const retryStrategy = (): number | null => (isClosed ? null : RECONNECT_MS);
  const connection = new QuietRedis(url.href, { maxRetriesPerRequest: null, retryStrategy });
  const close = (): void => {
    isClosed = true;
    connection.disconnect();
  };
  try {
    await new Promise((resolve, reject) => {
      connection.on('error', reject).ping().then(resolve, reject);
      setTimeout(reject, FIRST_ANSWER_MS, new Error('it does not answer')).unref();
    });
  } catch (error) {
    close();
    // The error itself holds the command that failed, which may be the one with the password.
    const cause = messageOf(error) || (error as NodeJS.ErrnoException).code;
    throw new SetupError(say('queueUnusable', { queue: label, cause: cause?.replace(/\.$/, '') ?? '' }));
  }
  return { name, options: { connection, prefix: 'siku' }, label, close };
}

/** The coordinator's end of Redis. It puts pointers to jobs there, and nothing else. */
export class JobQueue {
  readonly label: string;
  readonly #connection: QueueConnection['options']['connection'];
  readonly #queue: Queue<Lease>;
  #refusal: string | undefined;

  constructor({ name, options, label }: QueueConnection) {
    this.label = label;
    this.#connection = options.connection;
    const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
    this.#queue = new Queue<Lease>(name, { ...options, defaultJobOptions, streams: { events: { maxLen: 100 } } });
    this.#queue.on('error', () => {});
  }

  open(): Promise<unknown> {
    return this.#queue.waitUntilReady();
  }

  /** Why jobs are not getting through, if they are not. */
  get trouble(): Message | string | undefined {
    return this.#connection.status === 'ready' ? this.#refusal : say('queueSilent');
  }

  /** Never waits for Redis, nor throws: a pointer that is lost is offered again, and one that is there stays one. */
  offer(jobs: Lease[]): void {
    if (jobs.length === 0 || this.#connection.status !== 'ready') return;
    const pointers = jobs.map(({ id, takes }) => ({
      name: 'job',
      data: { id, takes },
      opts: { jobId: `${id}-${takes}` },
    }));
    void this.#queue
      .addBulk(pointers)
      .then(() => undefined, messageOf)
      .then((refusal) => {
        this.#refusal = refusal;
      });
  }
}
