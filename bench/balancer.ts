import { Balancer } from '../src/crawl/details/balancer.ts';

const TASKS = 5_000;
const TARGET = 1.05;
const PACES = [
  [1, 1, 1, 1],
  [3, 2, 2, 1],
  [5, 2, 3, 1],
  [4, 1, 1, 2],
];
/** The chance that each source holds a paper. */
const COVERAGE = [0.9, 0.85, 0.8, 0.7];

type Holders = number[][];

function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

function randomHolders(): Holders {
  const random = seeded(2021);
  const tasks: Holders = [];
  while (tasks.length < TASKS) {
    const holders = COVERAGE.flatMap((share, source) => (random() < share ? [source] : []));
    if (holders.length > 0) tasks.push(holders);
  }
  return tasks;
}

/** No set of sources can finish the tasks that only its members hold sooner than their combined rate allows. */
function lowerBound(tasks: Holders, seconds: number[]): number {
  const sets = Array.from({ length: 2 ** seconds.length - 1 }, (_, at) => at + 1);
  return Math.max(
    ...sets.map((set) => {
      const confined = tasks.filter((holders) => holders.every((source) => set & (1 << source))).length;
      return confined / seconds.reduce((rate, gap, source) => rate + (set & (1 << source) ? 1 / gap : 0), 0);
    }),
  );
}

function fetchEverything(tasks: Holders, seconds: number[]): number[] {
  return seconds.map((_, source) => tasks.filter((holders) => holders.includes(source)).length);
}

function shortestQueue(tasks: Holders, seconds: number[]): number[] {
  const queues = seconds.map(() => 0);
  for (const holders of tasks)
    queues[holders.reduce((best, source) => (queues[source] < queues[best] ? source : best))] += 1;
  return queues;
}

/** The crawl's own balancer, on a simulated clock. */
function pull(tasks: Holders, seconds: number[]): number[] {
  const balancer = new Balancer<number>(new Map(seconds.map((gap, source) => [String(source), 1 / gap])));
  for (const [task, holders] of tasks.entries()) balancer.setHolders(task, holders.map(String));
  const fetched = seconds.map(() => 0);
  const working = new Set(seconds.keys());
  const freeAt = (source: number): number => fetched[source] * seconds[source];
  while (working.size > 0) {
    const source = [...working].reduce((first, other) => (freeAt(other) < freeAt(first) ? other : first));
    if (balancer.pull(String(source)) === undefined) working.delete(source);
    else fetched[source] += 1;
  }
  return fetched;
}

const tasks = randomHolders();
console.log(`Finishing time over ${TASKS} tasks, as a multiple of the lower bound (target for Siku: ${TARGET}).\n`);
console.log('| seconds between requests | every source fetches all | shortest queue | Siku |\n|---|---|---|---|');
for (const seconds of PACES) {
  const ratios = [fetchEverything, shortestQueue, pull].map(
    (plan) =>
      Math.max(...plan(tasks, seconds).map((count, source) => count * seconds[source])) / lowerBound(tasks, seconds),
  );
  const verdict = ratios[2] <= TARGET ? '' : ' (target missed)';
  console.log(`| ${seconds.join(' / ')} | ${ratios.map((ratio) => ratio.toFixed(3)).join(' | ')}${verdict} |`);
}

const example = [...Array(800).fill([0, 1]), ...Array(200).fill([0]), ...Array(200).fill([1])];
console.log('\nTwo sites with 1,000 papers each, 800 of them shared and listed first (target: 600 / 600).\n');
console.log('| every source fetches all | shortest queue | Siku |\n|---|---|---|');
console.log(
  `| ${[fetchEverything, shortestQueue, pull].map((plan) => plan(example, [1, 1]).join(' / ')).join(' | ')} |`,
);
