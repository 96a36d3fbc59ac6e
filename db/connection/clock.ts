import { sql } from 'kysely';
import type { Database } from '../database.ts';

/** The library's time, in ms since 1970. Machines that share a library go by its server's clock, never by their own. */
export async function nowMs(db: Database): Promise<number> {
  const clock = db.dialect.serverClockMs;
  if (!clock) return Date.now();
  const { rows } = await sql<{ now: number }>`select ${clock} as now`.execute(db.sql);
  return Number(rows[0]?.now);
}
