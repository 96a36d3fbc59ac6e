import { nowMs } from '../../db/connection/clock.ts';
import type { Database } from '../../db/database.ts';
import { getPapers } from '../../db/papers/read.ts';
import { saveSending, type Unsent, unsentOf } from '../../db/watches/checks.ts';
import { reportedIds } from '../../db/watches/finds.ts';
import { listWatches } from '../../db/watches/watches.ts';
import { word } from '../words/message.ts';
import { headlineOf, troublesOf } from './describe-check.ts';
import type { Watch, WatchRequest } from './watch.ts';
import { postToWebhook } from './webhook.ts';

const PAPERS_A_MESSAGE = 100;
/** Longer than a post may take. A message whose sender died is sent again after it. */
const CLAIM_MS = 30_000;
const FIRST_RETRY_MS = 15_000;
const LONGEST_RETRY_MS = 3_600_000;

const partsOf = ({ check }: Unsent): number => Math.max(1, Math.ceil(check.papers / PAPERS_A_MESSAGE));

async function messageOf(db: Database, { id, uuid, query }: Watch, unsent: Unsent) {
  const { check, messagesSent } = unsent;
  const ids = (await reportedIds(db, check.id)).slice(messagesSent * PAPERS_A_MESSAGE).slice(0, PAPERS_A_MESSAGE);
  const { state, error, sources, startedAt, finishedAt } = check;
  return {
    id: `${uuid}-${check.id}-${messagesSent + 1}`,
    text: [`Siku watch "${query}": ${word(headlineOf(check))}.`, ...troublesOf(check)]
      .map((line) => word(line))
      .join('\n'),
    watch: { id, query },
    ...{ check: check.id, state, error, sources, startedAt, finishedAt },
    ...{ total: check.papers, part: messagesSent + 1, parts: partsOf(unsent) },
    papers: await getPapers(db, ids),
  };
}

/** Takes the oldest message, if its time has come, so that no other process sends it meanwhile. */
async function claim(database: Database, watchId: number, skipWait: boolean): Promise<Unsent | undefined> {
  async function ready(db: Database): Promise<Unsent | undefined> {
    const [unsent] = await unsentOf(db, watchId);
    // A claimed message has no error, and is left to its sender.
    return unsent && (unsent.sendAtMs <= (await nowMs(db)) || (skipWait && unsent.error)) ? unsent : undefined;
  }
  if (!(await ready(database))) return undefined;
  return database.write(async (db) => {
    const unsent = await ready(db);
    if (unsent) await saveSending(db, { ...unsent, error: undefined, sendAtMs: (await nowMs(db)) + CLAIM_MS });
    return unsent;
  });
}

/**
 * Sends a watch's waiting messages in order, until one fails. That one is kept, to be tried again ever more slowly,
 * or at once with `skipWait`.
 */
export async function deliver(
  db: Database,
  watchId: number,
  { skipWait = false, signal }: { skipWait?: boolean; signal?: AbortSignal } = {},
): Promise<void> {
  while (!signal?.aborted) {
    const unsent = await claim(db, watchId, skipWait);
    const watch = unsent && (await listWatches<WatchRequest>(db)).find(({ id }) => id === watchId);
    if (!watch?.webhook || !unsent) return;
    const error = await postToWebhook(watch.webhook, await messageOf(db, watch, unsent), signal);
    if (error) {
      const sendAtMs = (await nowMs(db)) + Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** unsent.failures);
      return saveSending(db, { ...unsent, failures: unsent.failures + 1, error, sendAtMs });
    }
    const messagesSent = unsent.messagesSent + 1;
    const sendAtMs = messagesSent < partsOf(unsent) ? 0 : null;
    await saveSending(db, { ...unsent, messagesSent, failures: 0, error: undefined, sendAtMs });
  }
}
