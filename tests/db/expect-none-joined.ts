import { expect } from 'vitest';
import { hardNegatives, wronglyJoined } from '../../bench/support/hard-negatives.ts';
import { withNewLibrary } from '../support/databases.ts';

/** Makes `count` hard negatives of each kind in each language. A kind is undone before the next, which could mask it. */
export const expectNoneJoined = (records, count) =>
  withNewLibrary('sqlite', async (library) => {
    for (const [kind, cases] of hardNegatives(records, count)) {
      expect(cases).toHaveLength(2 * count);
      const undone = library.write(async (db) => Promise.reject(await wronglyJoined(db, cases)));
      await expect(undone, kind).rejects.toEqual([]);
    }
  });
