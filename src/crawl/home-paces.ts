import { readFile } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import { lock } from 'proper-lockfile';
import { type PaceRow, UNUSED_PACE } from '../../db/runs/paces.ts';
import { homePath } from '../config/home.ts';
import { messageOf, SetupError } from '../errors.ts';
import { makeFolderFor } from '../make-folder-for.ts';
import { writePrivate } from '../write-private.ts';

const DAY_MS = 86_400_000;
/** It is held for a millisecond or so. One that a killed command left is taken over after `stale` ms. */
const LOCKING = {
  realpath: false,
  stale: 5_000,
  retries: { retries: 600, minTimeout: 2, maxTimeout: 100, randomize: true },
  onCompromised: () => {},
};

const inTurn = pLimit(1);

/** A file that is missing or damaged holds nothing; each library still has its own record. */
function readPaces(path: string): Promise<Map<string, PaceRow>> {
  return readFile(path, 'utf8')
    .then((text) => new Map(Object.entries<PaceRow>(JSON.parse(text))))
    .catch(() => new Map());
}

/** A host that has been left alone for a day is forgotten. */
function writePaces(path: string, paces: Map<string, PaceRow>): Promise<void> {
  const isCurrent = (pace: PaceRow): boolean => Math.max(pace?.last_turn_ms, pace?.cool_until_ms) > Date.now() - DAY_MS;
  return writePrivate(path, JSON.stringify(Object.fromEntries([...paces].filter(([, pace]) => isCurrent(pace)))));
}

/** Lets `change` read and alter a host's pace in Siku's home, which all of the user's commands on this machine share. */
export function changeHomePace<Result>(host: string, change: (pace: PaceRow) => Result): Promise<Result> {
  const path = homePath('paces.json');
  async function locked(): Promise<() => Promise<void>> {
    try {
      makeFolderFor(path, 0o700);
      return await lock(path, LOCKING);
    } catch (error) {
      throw new SetupError(`Cannot keep the pace in ${path}: ${messageOf(error).split(',')[0]}.`, { cause: error });
    }
  }
  return inTurn(async () => {
    const release = await locked();
    const paces = await readPaces(path);
    const pace = { ...UNUSED_PACE, ...paces.get(host) };
    try {
      return change(pace);
    } finally {
      const saving = isDeepStrictEqual(pace, paces.get(host))
        ? Promise.resolve()
        : writePaces(path, paces.set(host, pace));
      await saving.finally(() => release().catch(() => {}));
    }
  });
}
