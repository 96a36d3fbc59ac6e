import { isDeepStrictEqual } from 'node:util';
import { nowMs } from '../connection/clock.ts';
import type { Database } from '../database.ts';
import type { RunTables } from '../schema/runs.ts';

export type PaceRow = Omit<RunTables['paces'], 'host'>;

export const UNUSED_PACE: PaceRow = {
  last_turn_ms: 0,
  not_before_ms: 0,
  cool_until_ms: 0,
  slowdown: 1,
  jitter: 1,
  refusals: 0,
  day: '',
  requests: 0,
};

/** Lets `change` read and alter a host's pace under the write lock, so that all commands on a library share it. */
export function changePace<Result>(
  database: Database,
  host: string,
  change: (pace: PaceRow, nowMs: number) => Promise<Result>,
): Promise<Result> {
  return database.write(async (db) => {
    const stored = await db.sql.selectFrom('paces').selectAll().where('host', '=', host).executeTakeFirst();
    const pace = { ...(stored ?? UNUSED_PACE), host };
    const result = await change(pace, await nowMs(db));
    if (!stored) await db.sql.insertInto('paces').values(pace).execute();
    else if (!isDeepStrictEqual(pace, { ...stored }))
      await db.sql.updateTable('paces').set(pace).where('host', '=', host).execute();
    return result;
  });
}
