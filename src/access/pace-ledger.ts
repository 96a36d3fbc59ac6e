import { mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import { changePace, type PaceRow, UNUSED_PACE } from '../../db/runs/paces.ts';
import { messageOf, SetupError } from '../errors.ts';
import { homePath } from '../home-folder.ts';
import { say } from '../words/message.ts';
import { makeFolderFor, writePrivate } from '../write-file.ts';
import type { AccessContext } from './context.ts';
import type { PaceLedger } from './pace.ts';

const DAY_MS = 86_400_000;
/** The lock is held for a millisecond or so, so one this old was left by a command that was killed. */
const STALE_LOCK_MS = 5_000;

const inTurn = pLimit(1);

/** Only one process can make a folder. proper-lockfile does the same, but its signal handlers turn a full quota into a crash. */
async function lock(folder: string): Promise<() => void> {
  const release = (): void => rmSync(folder, { recursive: true, force: true });
  for (;;) {
    try {
      mkdirSync(folder);
      return release;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
    const held = statSync(folder, { throwIfNoEntry: false });
    if (held && Math.abs(Date.now() - held.mtimeMs) > STALE_LOCK_MS) release();
    else await sleep(2 + 10 * Math.random());
  }
}

function readPaces(path: string): Map<string, PaceRow> {
  try {
    return new Map(Object.entries<PaceRow>(JSON.parse(readFileSync(path, 'utf8'))));
  } catch {
    // A file that is missing or damaged holds nothing; each library still has its own record.
    return new Map();
  }
}

/** A host that has been left alone for a day is forgotten. */
function writePaces(path: string, paces: Map<string, PaceRow>): Promise<void> {
  const isCurrent = (pace: PaceRow): boolean => Math.max(pace?.last_turn_ms, pace?.cool_until_ms) > Date.now() - DAY_MS;
  return writePrivate(path, JSON.stringify(Object.fromEntries([...paces].filter(([, pace]) => isCurrent(pace)))));
}

/** Lets `change` read and alter a host's pace in Siku's home, which all of the user's commands on this machine share. */
function changeHomePace<Result>(host: string, change: (pace: PaceRow) => Result): Promise<Result> {
  const path = homePath('paces.json');
  async function locked(): Promise<() => void> {
    try {
      makeFolderFor(path, 0o700);
      return await lock(`${path}.lock`);
    } catch (error) {
      const [cause = ''] = messageOf(error).split(',');
      throw new SetupError(say('paceNotKept', { path, cause }), { cause: error });
    }
  }
  return inTurn(async () => {
    const release = await locked();
    const paces = readPaces(path);
    const pace = { ...UNUSED_PACE, ...paces.get(host) };
    try {
      return change(pace);
    } finally {
      const saving = isDeepStrictEqual(pace, paces.get(host))
        ? Promise.resolve()
        : writePaces(path, paces.set(host, pace));
      await saving.finally(release);
    }
  });
}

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
export function paceLedger({ db, recording }: Pick<AccessContext, 'db' | 'recording'>, host: string): PaceLedger {
  if (recording?.replay) return async (change) => change({ ...UNUSED_PACE }, Date.now());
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
