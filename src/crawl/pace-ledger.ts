import { changePace, type PaceRow, UNUSED_PACE } from '../../db/runs/paces.ts';
import { changeHomePace } from './home-paces.ts';
import type { PaceLedger } from './pace.ts';
import type { RunContext } from './run-context.ts';

/** The same pace, by a clock that is `aheadMs` ahead. */
function shifted(pace: PaceRow, aheadMs: number): PaceRow {
  const { last_turn_ms, not_before_ms, cool_until_ms, slowdown, jitter, refusals, day, requests } = pace;
  const moved = (ms: number): number => ms && ms + aheadMs;
  return {
    ...{ last_turn_ms: moved(last_turn_ms), not_before_ms: moved(not_before_ms), cool_until_ms: moved(cool_until_ms) },
    ...{ slowdown, jitter, refusals, day, requests },
  };
}

/** Two records of one host as one. Every wait of either holds, and the one that saw the last request says how the site is. */
function joined(a: PaceRow, b: PaceRow): PaceRow {
  const [latest = a] = [a, b].sort((x, y) => y.last_turn_ms - x.last_turn_ms || y.slowdown - x.slowdown);
  const [, day = ''] = [a.day, b.day].sort();
  return {
    ...latest,
    not_before_ms: Math.max(a.not_before_ms, b.not_before_ms),
    cool_until_ms: Math.max(a.cool_until_ms, b.cool_until_ms),
    day,
    requests: Math.max(...[a, b].map((pace) => (pace.day === day ? pace.requests : 0))),
  };
}

/**
 * Where a host's pace is kept: in the library, for all the machines that share it, and in Siku's home, for all the
 * libraries of this user. A replay asks no host for anything, so it neither waits nor spends a budget.
 */
export function paceLedger({ db, tape }: Pick<RunContext, 'db' | 'tape'>, host: string): PaceLedger {
  if (tape?.isReplay) return async (change) => change({ ...UNUSED_PACE }, Date.now());
  /** How far a server's clock is ahead of this machine's. It is measured once, or each error would add to the waits. */
  let aheadMs = db.dialect.serverClockMs ? undefined : 0;
  return (change) =>
    changePace(db, host, (pace, nowMs) => {
      const readAtMs = Date.now();
      aheadMs ??= nowMs - readAtMs;
      const ahead = aheadMs;
      return changeHomePace(host, (atHome) => {
        Object.assign(pace, joined(pace, shifted(atHome, ahead)));
        try {
          return change(pace, nowMs + Date.now() - readAtMs);
        } finally {
          // Even a turn that is refused tells the home what the library knows.
          Object.assign(atHome, shifted(pace, -ahead));
        }
      });
    });
}
