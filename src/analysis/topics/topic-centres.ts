import { agnes, type Cluster } from 'ml-hclust';
import { groupBy } from '../../paper/group-by.ts';
import { evenSample } from '../sampling.ts';
import { centreOf, type Dense, nearest } from './dense.ts';

/** Agglomeration takes cubic time, so it starts from this many tight groups of papers. */
const LEAVES = 300;
const LEAF_ROUNDS = 3;
const SETTLING_ROUNDS = 6;
/** Papers that are closer than this are alike but for rounding, and are never parted. */
const LEAST_HEIGHT = 1e-3;

/** Moves each centre to the middle of the points nearest to it. A centre with none is dropped. */
function settle(centres: Dense[], points: Dense[], rounds: number): Dense[] {
  if (rounds === 0) return centres;
  const groups = groupBy(points, (point) => nearest(centres, point));
  return settle([...groups.values()].map(centreOf), points, rounds - 1);
}

/** Ward's method. */
export function wardTree(points: Dense[]): Cluster {
  return agnes(
    points.map((point) => Array.from(point)),
    { method: 'ward2' },
  );
}

/** The centres of at most `count` topics: Ward's tree is cut, and papers near a border then settle on the nearer side. */
export function topicCentres(points: Dense[], count: number): Dense[] {
  const leaves = points.length > LEAVES ? settle(evenSample(points, LEAVES), points, LEAF_ROUNDS) : points;
  const branches = [wardTree(leaves)];
  while (branches.length < count && (branches[0] as Cluster).height > LEAST_HEIGHT) {
    branches.push(...(branches.shift() as Cluster).children);
    branches.sort((a, b) => b.height - a.height);
  }
  const centres = branches.map((branch) => centreOf(branch.indices().map((at) => leaves[at] as Dense)));
  return settle(centres, points, SETTLING_ROUNDS);
}
