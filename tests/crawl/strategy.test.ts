import { expect, test } from 'vitest';
import { explain } from '../../src/crawl/plan/explain.ts';
import { parseQuery } from '../../src/search/query/parse-query.ts';

const block = (stem, size, field = '') =>
  `(${Array.from({ length: size }, (_, at) => field + stem + at).join(' OR ')})`;
const explained = (query, source) =>
  explain({ searches: [{ kind: 'query', query: parseQuery(query) }], sources: [source] });
const sent = async (query, source) => (await explained(query, source)).flatMap(({ text }) => text.split(' | '));
const stemsOf = (text) => text.replace(/\d/g, '').split(' ').sort().join('');

test.each(['cqvip', 'chaoxing'])(
  '%s is asked for every combination of the blocks, and nothing wider',
  async (source) => {
    const big = `${block('甲', 8, 'title:')} ${block('乙', 10)} ${block('丙', 5)} year:2015..2024 NOT (综述 OR 动物)`;
    for (const [query, count] of [
      [`${block('甲', 3)} ${block('乙', 3)} ${block('丙', 2)}`, 18],
      [`甲 ${block('乙', 13)} ${block('丙', 2)}`, 26],
      [big, 400],
    ]) {
      const texts = await sent(query, source);
      expect([texts.length, new Set(texts).size]).toEqual([count, count]);
      expect(new Set(texts.map(stemsOf))).toEqual(new Set(['丙乙甲']));
      expect((await explained(query, source)).reduce((sum, { searches }) => sum + searches, 0)).toBe(count);
    }
    const [{ filteredLocally }] = await explained(big, source);
    expect(filteredLocally).toEqual([block('甲', 8, 'title:').slice(1, -1), 'year:2015..2024', 'NOT (综述 OR 动物)']);
  },
);

test('a site that has OR gets one search, or a few where the query is too long for it', async () => {
  const query = `${block('甲', 8)} ${block('乙', 10)} ${block('丙', 5)}`;
  expect([(await sent(query, 'cnki')).length, (await sent(query, 'wanfang')).length]).toEqual([1, 1]);
  const halves = await sent(`${block('甲', 30)} ${block('乙', 14)} ${block('丙', 10)}`, 'wanfang');
  expect(halves).toHaveLength(2);
  expect(new Set(halves.join(' ').match(/甲\d+/g)).size).toBe(30);
});

test('past 1,000 searches the largest block is filtered, but one block is never asked for alone', async () => {
  const searches = await explained(`${block('甲', 20)} ${block('乙', 12)} ${block('丙', 10)}`, 'cqvip');
  expect([searches.length, stemsOf(searches[0].text), searches[0].filteredLocally.length]).toEqual([120, '丙乙', 1]);
  await expect(explained(`${block('甲', 40)} ${block('乙', 40)}`, 'cqvip')).rejects.toThrow(/over 1000 searches/);
});

test('a block with an alternative that the site cannot look for is not split', async () => {
  expect(await sent('甲 (乙 OR fund:丙)', 'chaoxing')).toEqual(['甲']);
});
