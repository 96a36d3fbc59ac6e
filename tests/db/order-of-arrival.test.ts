import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { paperIdsOf } from '../../bench/support/labelled-sets.ts';
import { doubtfulPairs, rematch } from '../../db/papers/review.ts';
import { compare } from '../../src/paper/match/compare.ts';
import { CROWD, profileOf } from '../../src/paper/match/profile.ts';
import { DIALECTS, withNewLibrary } from '../support/databases.ts';
import { allPapers, groupsOf, ROW, seen, WHOLE } from './records.ts';

/** Few values, most often the first, so that records match, conflict and chain. */
const mostly = (first, ...rest) => fc.constantFrom(first, first, first, ...rest);
const record = fc.record({
  title: mostly(ROW.title, `${ROW.title}：试验`, `${ROW.title}：综述`, `${ROW.title}(续)`, '主持人语'),
  authors: mostly(ROW.authors, ['林小满'], ['欧阳远'], undefined),
  venue: mostly('虚构学报', '虚构文摘', undefined),
  year: mostly(2022, 2021, undefined),
  issue: mostly(undefined, '3', '3', '9'),
  doi: mostly(undefined, '10.5555/a', '10.5555/b'),
  onlineFirst: mostly(undefined, undefined, true),
});
const observations = fc
  .array(fc.tuple(fc.constantFrom('cnki', 'wanfang', 'cqvip'), record), { minLength: 4, maxLength: 12 })
  .map((drawn) => drawn.map(([source, fields], at) => seen(source, `r${at}`, fields, 'detail')));
const inTwoOrders = observations.chain((all) =>
  fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })),
);

class Undo extends Error {}

/** The papers and doubts that these arrivals give, without what depends on the order: ids and times. */
async function outcome(library, arrivals, batchSize, afterwards = async () => {}) {
  const result = {};
  const work = async (db) => {
    await paperIdsOf(db, arrivals, batchSize);
    await afterwards(db);
    const papers = (await allPapers(db)).map(({ id, addedAt, ...paper }) => paper);
    const doubts = (await doubtfulPairs(db, { limit: 1000 })).pairs.map(({ a, b }) =>
      [a, b]
        .map(({ sources }) => sources[0].id)
        .sort()
        .join(),
    );
    result.papers = papers.sort((a, b) => a.sources[0].id.localeCompare(b.sources[0].id));
    result.doubts = doubts.sort();
    throw new Undo();
  };
  await expect(library.write(work)).rejects.toThrow(Undo);
  return result;
}

describe.each(DIALECTS)('%s', (dialect) => {
  const it = (name, work) => test(name, () => withNewLibrary(dialect, work));
  const options = { seed: 3, numRuns: dialect === 'sqlite' ? 40 : 5 };

  it('the result depends neither on order, nor on batch size, nor on rows that came before the details', (db) =>
    fc.assert(
      fc.asyncProperty(inTwoOrders, fc.integer({ min: 1, max: 5 }), async ([all, shuffled], batchSize) => {
        const rows = shuffled.map(({ source, id, record: { title, onlineFirst } }) =>
          seen(source, id, { title, onlineFirst }),
        );
        expect(await outcome(db, [...rows, ...shuffled.toReversed()], batchSize)).toEqual(
          await outcome(db, all, 100, rematch),
        );
      }),
      options,
    ));

  it('no chain joins two records that conflict', (db) =>
    fc.assert(
      fc.asyncProperty(observations, async (all) => {
        const profiles = new Map(all.map((one) => [one.id, profileOf({ ...one, sourceId: one.id })]));
        for (const { sources } of (await outcome(db, all, 100)).papers) {
          const members = sources.map(({ id }) => profiles.get(id));
          expect(members.flatMap((a, at) => members.slice(at + 1).filter((b) => compare(a, b).conflict))).toEqual([]);
        }
      }),
      options,
    ));

  it('a title that becomes crowded gives the same result in any order, and its copies are still found', async (db) => {
    const author = (at) => [`林${String.fromCodePoint(0x4e00 + at)}`];
    const crowd = Array.from({ length: CROWD }, (_, at) =>
      seen('cnki', `n${at}`, { ...WHOLE, authors: author(at), venue: `刊${at}` }),
    );
    const all = [
      seen('cqvip', 'anonymous', { ...crowd[0].record, authors: undefined }),
      ...crowd,
      seen('wanfang', 'copy', crowd[5].record),
    ];
    const result = await outcome(db, all, 7);
    expect(await outcome(db, all.toReversed(), 100)).toEqual(result);
    expect(
      result.papers.filter(({ sources }) => sources.length > 1).map(({ sources }) => sources.map(({ id }) => id)),
    ).toContainEqual(['n5', 'copy']);
  });

  it('any number of exact copies make one paper, even when the oldest changes', async (db) => {
    await paperIdsOf(
      db,
      Array.from({ length: 3 * CROWD }, (_, at) => seen('cnki', `n${at}`, WHOLE, 'import')),
      25,
    );
    expect(await groupsOf(db)).toHaveLength(1);
    await paperIdsOf(
      db,
      ['n0', 'n1'].map((id) => seen('cnki', id, { ...WHOLE, year: 1999 }, 'detail')),
    );
    expect((await allPapers(db)).map(({ sources }) => sources.length)).toEqual([2, 3 * CROWD - 2]);
  });
});
