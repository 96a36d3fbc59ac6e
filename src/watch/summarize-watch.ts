import type { Database } from '../../db/database.ts';
import { type Check, checksOf, isCutOff, unsentOf } from '../../db/watches/checks.ts';
import { listWatches } from '../../db/watches/watches.ts';
import { type Message, word } from '../words/message.ts';
import { nextTime } from './schedule.ts';
import type { Watch, WatchRequest } from './watch.ts';
import { webhookLabel } from './webhook.ts';

/** All of a watch that may be shown. */
export interface WatchSummary extends Pick<Watch, 'id' | 'query' | 'schedule' | 'addedAt'> {
  /** Null for the default ones. */
  sources: string[] | null;
  project: string | null;
  /** `waiting`: the checks that it has yet to hear of. */
  webhook: { label: string; waiting: number; error: string | null; said?: Message | string } | null;
  lastCheck: Check | null;
  nextCheckAt: string;
}

/** A new watch is due at once. So is one whose check crashed, unless that is becoming a habit. */
function nextCheckAt({ schedule, addedAt }: Watch, [last, before]: Check[]): string {
  if (!last) return addedAt;
  if (isCutOff(last) && !isCutOff(before)) return last.startedAt;
  return (nextTime(schedule, new Date(last.finishedAt ?? last.startedAt)) as Date).toISOString();
}

export async function summarizeWatch(db: Database, watch: Watch): Promise<WatchSummary> {
  const { id, query, schedule, addedAt, request, webhook } = watch;
  const [checks, unsent] = [await checksOf(db, id, 2), await unsentOf(db, id)];
  const said = unsent[0]?.error;
  return {
    ...{ id, query, schedule, addedAt },
    sources: request.sources ?? null,
    project: request.project ?? null,
    webhook: webhook
      ? { label: webhookLabel(webhook), waiting: unsent.length, error: said ? word(said) : null, said }
      : null,
    lastCheck: checks[0] ?? null,
    nextCheckAt: nextCheckAt(watch, checks),
  };
}

export async function summarizeWatches(db: Database): Promise<WatchSummary[]> {
  return Promise.all((await listWatches<WatchRequest>(db)).map((watch) => summarizeWatch(db, watch)));
}

/** However many times were missed, one check makes up for them. */
export const isDue = ({ lastCheck, nextCheckAt }: WatchSummary): boolean =>
  lastCheck?.state !== 'running' && Date.parse(nextCheckAt) <= Date.now();
