import { expect, test } from 'vitest';
import { factsOf } from '../../scrapers/facts.ts';
import { derivePaper } from '../../src/paper/derive/derive-paper.ts';
import { asInferred, see } from '../../src/paper/kept-observation.ts';

const read = (depth, record) => ({ source: 'cnki', id: 'A1', depth, record });
const inferred = (depth, record) => read(depth, asInferred(record));
const ROW = { title: '纸鸢考', authors: ['甲'], year: 2020 };
const GUESS = { title: '纸鸢考 免费', authors: ['乙'], venue: '期刊', abstract: '摘要。' };

test('an inferred reading fills gaps, and never replaces what selectors read', () => {
  const seen = see(undefined, [read('list', ROW), inferred('detail', GUESS), inferred('detail', GUESS)]);
  expect(seen.depth).toBe('detail');
  expect(seen.record).toEqual({ ...ROW, venue: '期刊', abstract: '摘要。', inferred: ['venue', 'abstract'] });
  expect(see(seen, [read('list', ROW)])).toEqual(seen);
  const kept = see(undefined, [read('detail', ROW)]);
  expect(see(kept, [inferred('list', { title: '别的', year: 1999 })])).toEqual(kept);
});

test('selectors replace an inferred reading, and their detail page clears the mark', () => {
  const listed = see(undefined, [inferred('detail', GUESS), read('list', ROW)]);
  expect(listed).toMatchObject({ depth: 'list', record: { ...ROW, inferred: ['venue', 'abstract'] } });
  expect(see(listed, [read('detail', ROW)]).record).toEqual(ROW);
});

test("an inferred field ranks below any source's that selectors read", () => {
  const kept = [
    { source: 'cnki', depth: 'detail', record: asInferred({ ...GUESS, year: 2019, issue: '2' }) },
    { source: 'chaoxing', depth: 'list', record: ROW },
  ].map((one, at) => ({ id: at + 1, key: one.source, sourceId: null, url: null, places: [], ...one }));
  const { paper } = derivePaper(kept, factsOf);
  expect(paper).toMatchObject({ ...ROW, abstract: '摘要。' });
  expect(paper.sources.map(({ source, inferred }) => [source, inferred])).toEqual([
    ['chaoxing', undefined],
    ['cnki', true],
  ]);
});
