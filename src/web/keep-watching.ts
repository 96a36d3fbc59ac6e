import { setTimeout as sleep } from 'node:timers/promises';
import { listWatches } from '../../db/watches/watches.ts';
import { messageOf } from '../errors.ts';
import { showControls } from '../show-controls.ts';
import { deliver } from '../watch/deliver.ts';
import { isDue, summarizeWatches } from '../watch/summarize-watch.ts';
import type { WebContext } from './context.ts';
import { Refusal } from './refusal.ts';

const LOOK_EVERY_MS = 1_000;
const PAUSE_AFTER_FAULT_MS = 60_000;

async function repeat(signal: AbortSignal, work: () => Promise<void>): Promise<void> {
  let waitMs = LOOK_EVERY_MS;
  while (await sleep(waitMs, true, { signal }).catch(() => false)) {
    waitMs = LOOK_EVERY_MS;
    try {
      await work();
    } catch (error) {
      // Checks that the user started may fill the room for jobs.
      if (signal.aborted || error instanceof Refusal) continue;
      console.error(`siku: the watches could not be kept up: ${showControls(messageOf(error))}`);
      waitMs = PAUSE_AFTER_FAULT_MS;
    }
  }
}

/**
 * Checks each watch when it is due, one at a time since they share the sites' pace, and sends their messages.
 * Gives the function that ends this. A check that is under way is a job, and stops with the others.
 */
export function keepWatching({ db, jobs }: WebContext): () => Promise<void> {
  const stopping = new AbortController();
  const { signal } = stopping;
  void repeat(signal, async () => {
    const due = (await summarizeWatches(db)).filter(isDue);
    const [next] = due.sort((a, b) => a.nextCheckAt.localeCompare(b.nextCheckAt));
    if (next && !signal.aborted) await jobs.run('watch', next.query, { id: next.id });
  });
  const sending = repeat(signal, async () => {
    for (const { id, webhook } of await listWatches(db)) if (webhook) await deliver(db, id, { signal });
  });
  return () => {
    stopping.abort();
    return sending;
  };
}
