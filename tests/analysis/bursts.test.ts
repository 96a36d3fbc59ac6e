import fc from 'fast-check';
import { expect, it } from 'vitest';
import { kleinbergBursts } from '../../src/analysis/trends.ts';

it('finds the burst that was worked by hand', () => {
  // The usual rate is 80/800, and the burst's 0.2. Each of two years saves 25 ln 2 + 75 ln(0.8/0.9).
  const [burst, ...others] = kleinbergBursts([5, 5, 5, 25, 25, 5, 5, 5], Array(8).fill(100));
  expect([burst.from, burst.to, others]).toEqual([3, 4, []]);
  expect(burst.strength).toBeCloseTo(16.9899037, 6);
});

it('finds none in a term that only grows with the field, is everywhere, or has one year', () => {
  expect(kleinbergBursts([1, 10, 100], [10, 100, 1000])).toEqual([]);
  expect(kleinbergBursts([4, 9], [4, 9])).toEqual([]);
  expect(kleinbergBursts([4], [9])).toEqual([]);
  expect(kleinbergBursts([], [])).toEqual([]);
});

it("picks states that cost no more than the best of all sequences, by the paper's own formula", () => {
  const batch = fc.tuple(fc.nat(20), fc.integer({ min: 21, max: 200 }));
  fc.assert(
    fc.property(fc.array(batch, { minLength: 2, maxLength: 8 }), (batches) => {
      const hits = batches.map(([hit]) => hit);
      const totals = batches.map(([hit, misses]) => hit + misses);
      const usual = hits.reduce((a, b) => a + b) / totals.reduce((a, b) => a + b);
      fc.pre(usual > 0);
      const cost = (states) =>
        states.reduce((sum, state, at) => {
          const rate = usual * 2 ** state;
          const fit = -(hits[at] * Math.log(rate) + (totals[at] - hits[at]) * Math.log(1 - rate));
          return sum + fit + (state > (states[at - 1] ?? 0) ? Math.log(states.length) : 0);
        }, 0);
      const every = Array.from({ length: 2 ** hits.length }, (_, bits) => hits.map((_, at) => (bits >> at) & 1));
      const spans = kleinbergBursts(hits, totals);
      const picked = hits.map((_, at) => Number(spans.some(({ from, to }) => at >= from && at <= to)));
      expect(cost(picked)).toBeCloseTo(Math.min(...every.map(cost)), 8);
    }),
    { seed: 7, numRuns: 200 },
  );
});
