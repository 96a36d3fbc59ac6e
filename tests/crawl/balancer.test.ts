import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Balancer } from '../../src/crawl/details/balancer.ts';

const RATES = new Map([
  ['slow', 1],
  ['fast', 4],
  ['own', 2],
]);

test('a source pulls its own tasks first, then those whose other holders are slowest', () => {
  const balancer = new Balancer(RATES);
  balancer.setHolders('with fast', ['own', 'fast']);
  balancer.setHolders('with slow', ['own', 'slow']);
  balancer.setHolders('not held', ['fast']);
  balancer.setHolders('exclusive', ['own']);
  expect([1, 2, 3, 4].map(() => balancer.pull('own'))).toEqual(['exclusive', 'with slow', 'with fast', undefined]);
});

test('a task that was taken goes to another holder only once it is released', () => {
  const balancer = new Balancer(RATES);
  balancer.setHolders('task', ['slow']);
  expect(balancer.pull('slow')).toBe('task');
  balancer.setHolders('task', ['fast']);
  expect(balancer.pull('fast')).toBeUndefined();
  balancer.release('task');
  expect([balancer.pull('slow'), balancer.pull('fast')]).toEqual([undefined, 'task']);
});

test('every task goes to exactly one of its holders', () =>
  fc.assert(
    fc.property(fc.array(fc.subarray([...RATES.keys()], { minLength: 1 })), (holders) => {
      const balancer = new Balancer(RATES);
      for (const [task, sources] of holders.entries()) balancer.setHolders(task, sources);
      const pulls = holders.flatMap(() => [...RATES.keys()].map((source) => [balancer.pull(source), source]));
      const given = pulls.filter(([task]) => task !== undefined);
      expect(given.map(([task]) => task).sort((a, b) => a - b)).toEqual([...holders.keys()]);
      expect(given.every(([task, source]) => holders[task].includes(source))).toBe(true);
    }),
    { seed: 2 },
  ));
