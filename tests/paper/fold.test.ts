import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fold, squash } from '../../src/paper/fold.ts';
import { observationKey } from '../../src/paper/observation-key.ts';
import { isWhole } from '../../src/paper/wholeness.ts';

test.each([
  ['ＣＮＮ與神經網絡', 'cnn与神经网络'],
  ['CO<sub>2</sub> &amp; <i class="x">E. coli</i>', 'co2 & e. coli'],
  ['p<0.05, n>30', 'p<0.05, n>30'],
  ['soft\u00adware', 'software'],
])('folds %s', (text, folded) => {
  expect(fold(text)).toBe(folded);
});

test('a Chinese word folds alike alone, in a sentence, and twice', () => {
  const word = fc.string({ unit: fc.integer({ min: 0x4e00, max: 0x9fa5 }).map(String.fromCodePoint) });
  fc.assert(
    fc.property(word, word, (a, b) => fold(a + b) === fold(a) + fold(b) && squash(fold(a)) === squash(a)),
    { seed: 1, numRuns: 500 },
  );
});

test('a record is whole only with authors, keywords, affiliations and an uncut abstract', () => {
  const whole = { authors: ['甲'], keywords: ['词'], affiliations: ['某大学'], abstract: '结论。' };
  expect(isWhole(whole)).toBe(true);
  const lacks = [
    { authorsCut: true },
    { keywords: [] },
    { affiliations: [] },
    { abstract: '结...' },
    { abstract: '结…' },
  ];
  for (const lack of lacks) expect(isWhole({ ...whole, ...lack })).toBe(false);
});

test("a key is the site's id, and without one keeps different papers apart", () => {
  const record = { title: '主持人语', authors: ['陈一'], year: 2020, venue: '虚构研究', issue: '1' };
  const key = (change, rest) => observationKey({ source: 'cnki', record: { ...record, ...change }, ...rest });
  expect(key({}, { id: 'XGYJ202001001' })).toBe('cnki:XGYJ202001001');
  expect(key({}, { id: 'x'.repeat(500) }).length).toBeLessThan(190);
  expect(key({ citedBy: 3 })).toBe(key({}));
  const file = { source: 'file', id: '1' };
  const doi = '10.5555/supplement';
  const keys = [
    key({}),
    key({ issue: '2' }),
    key({ doi }),
    key({ doi, title: '别文' }),
    key({}, file),
    key({ title: '别文' }, file),
  ];
  expect(new Set(keys).size).toBe(keys.length);
});
