import { createRequire } from 'node:module';
import { UndirectedGraph } from 'graphology';
import { groupBy } from '../../paper/group-by.ts';
import { type Group, type Link, MOST_LINKED, type Network } from '../analysis.ts';
import { seededRandom } from '../sampling.ts';

const TOLERANCE = 1e-10;
const MOST_ROUNDS = 5_000;

/**
 * Kleinberg's hubs and authorities, each summing to 1, with every link going both ways. graphology's own throws
 * where two components are nearly as strong as each other, as research groups often are.
 */
export function hits(nodeCount: number, links: Link[]): { hubs: Float64Array; authorities: Float64Array } {
  function passAlong(scores: Float64Array): Float64Array {
    const next = new Float64Array(nodeCount);
    for (const [source, target, weight] of links) {
      next[source] = (next[source] as number) + weight * (scores[target] as number);
      next[target] = (next[target] as number) + weight * (scores[source] as number);
    }
    const total = next.reduce((sum, score) => sum + score, 0);
    return next.map((score) => score / total);
  }
  let hubs: Float64Array = new Float64Array(nodeCount).fill(1 / nodeCount);
  for (let round = 0, change = Infinity; round < MOST_ROUNDS && change > TOLERANCE; round++) {
    const last = hubs;
    hubs = passAlong(passAlong(last));
    change = hubs.reduce((sum, score, at) => sum + Math.abs(score - (last[at] as number)), 0);
  }
  return { hubs, authorities: passAlong(hubs) };
}

// Both are CommonJS, but their types declare a default export.
const require = createRequire(import.meta.url);
const louvain: typeof import('graphology-communities-louvain').default = require('graphology-communities-louvain');
const pagerank: typeof import('graphology-metrics/centrality/pagerank.js').default =
  require('graphology-metrics/centrality/pagerank.js');

const MOST_NODES = 1_000;

/** For each paper, the positions of the groups that it is in, ascending. */
function teamsOf(groups: Group[]): number[][] {
  const memberships = groups.flatMap(({ papers }, at) => papers.map((paper) => ({ paper, at })));
  return [...groupBy(memberships, ({ paper }) => paper).values()].map((team) => team.map(({ at }) => at));
}

function linksOf(teams: number[][], kept: number[]): Link[] {
  const positions = new Map(kept.map((group, at) => [group, at]));
  const weights = new Map<number, number>();
  for (const team of teams) {
    const ends = team.flatMap((group) => positions.get(group) ?? []);
    for (const [at, source] of ends.entries()) {
      for (const target of ends.slice(at + 1)) {
        const pair = source * MOST_NODES + target;
        weights.set(pair, (weights.get(pair) ?? 0) + 1);
      }
    }
  }
  return [...weights]
    .sort(([a], [b]) => a - b)
    .map(([pair, weight]) => [Math.floor(pair / MOST_NODES), pair % MOST_NODES, weight]);
}

const endsOf = (links: Link[]): Set<number> => new Set(links.flatMap((link) => link.slice(0, 2)));

/** The groups with most papers, less those that are linked to none of the others. */
function keptGroups(groups: Group[], teams: number[][]): number[] {
  const partners = new Int32Array(groups.length);
  for (const team of teams) for (const at of team) partners[at] = (partners[at] as number) + team.length - 1;
  // Among equals, those with more partners come first, which keeps a team together.
  const largest = [...groups.keys()]
    .filter((at) => partners[at])
    .sort(
      (a, b) =>
        (groups[b] as Group).count - (groups[a] as Group).count || (partners[b] as number) - (partners[a] as number),
    )
    .slice(0, MOST_NODES)
    .sort((a, b) => a - b);
  const linked = endsOf(linksOf(teams, largest));
  return largest.filter((_, at) => linked.has(at));
}

/** Links the keywords or authors that share papers. `groups` come with most papers first. */
export function buildNetwork(groups: Group[], yearOf: Map<number, number | null>): Network {
  const allTeams = teamsOf(groups);
  const teams = allTeams.filter((team) => team.length <= MOST_LINKED);
  const kept = keptGroups(groups, teams);
  const links = linksOf(teams, kept);
  const counts = { distinct: groups.length, crowded: allTeams.length - teams.length };
  if (links.length === 0) return { nodes: [], links, modularity: null, ...counts };

  const graph = new UndirectedGraph();
  for (const at of kept.keys()) graph.addNode(at);
  for (const [source, target, weight] of links) graph.addEdge(source, target, { weight });
  const { communities, modularity } = louvain.detailed(graph, { rng: seededRandom() });
  const ranks = pagerank(graph, { getEdgeWeight: 'weight', tolerance: 1e-13, maxIterations: 1_000 });
  const { hubs, authorities } = hits(kept.length, links);
  const bySize = [...groupBy(kept.keys(), (at) => communities[at])].sort(([, a], [, b]) => b.length - a.length);
  const numbers = new Map(bySize.map(([community], at) => [community, at + 1]));

  const order = [...kept.keys()].sort((a, b) => (ranks[b] as number) - (ranks[a] as number));
  const places = new Map(order.map((at, place) => [at, place]));
  const nodes = order.map((at) => {
    const group = groups[kept[at] as number] as Group;
    const years = group.papers.flatMap((id) => yearOf.get(id) ?? []);
    return {
      ...group,
      community: numbers.get(communities[at]) as number,
      strength: graph.reduceEdges(at, (sum: number, _, { weight }) => sum + weight, 0),
      pagerank: ranks[at] as number,
      hub: hubs[at] as number,
      authority: authorities[at] as number,
      meanYear: years.length > 0 ? years.reduce((a, b) => a + b) / years.length : null,
    };
  });
  const moved = links.map(([source, target, weight]) => [places.get(source), places.get(target), weight] as Link);
  return { nodes, links: moved, modularity, ...counts };
}
