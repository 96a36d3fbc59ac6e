import { expect, test } from 'vitest';
import { paperIdsOf, readLabelledSet, score } from '../../bench/support/labelled-sets.ts';
import { lookAlikes, thinRows } from '../../bench/support/perturbations.ts';
import { expectNoneJoined } from '../db/expect-none-joined.ts';
import { withNewLibrary } from '../support/databases.ts';
import { sharedPath } from '../support/shared.ts';
import { describeShared } from '../support/unless.ts';

const asIs = (records) => records;

describeShared('real labelled records', () => {
  test.each([
    ['chinese', 'with look-alikes added', lookAlikes, 0.996],
    ['chinese', 'with CNKI cut to result rows', thinRows, 0.95],
    ['english/respiratory', 'as they are', asIs, 0.936],
    ['english/cytology-screening', 'as they are', asIs, 0.992],
  ])('%s, %s: no wrong pair', async (set, _, change, least) => {
    const records = change(readLabelledSet(sharedPath('data/dedupe', set)));
    const found = await withNewLibrary('sqlite', (db) => paperIdsOf(db, records, 400));
    const { sensitivity, wrongPairs } = score(records, found);
    expect(wrongPairs).toBe(0);
    expect(sensitivity).toBeGreaterThan(least);
  });

  test('no hard negative is merged or overwritten', async () => {
    const records = ['chinese', 'english/respiratory'].flatMap((set) =>
      readLabelledSet(sharedPath('data/dedupe', set)),
    );
    await expectNoneJoined(records, 6);
  });
});
