import { UndirectedGraph } from 'graphology';
import gexf from 'graphology-gexf';
import { InputError } from '../../errors.ts';
import { escapeXml } from '../../formats/escape.ts';
import { cellText } from '../../formats/export/csv-text.ts';
import { groupBy } from '../../paper/group-by.ts';
import { say } from '../../words/message.ts';
import type { Analysis, NetworkName, NetworkNode } from '../analysis.ts';

const LEAST_VOSVIEWER_ITEMS = 3;

/** A name alone where it is the only one, and otherwise with its institution. */
function labelsOf(nodes: NetworkNode[]): string[] {
  const namesakes = groupBy(nodes, ({ name }) => name);
  return nodes.map(({ name, institution }) =>
    cellText(institution && namesakes.get(name)?.length !== 1 ? `${name} (${institution})` : name),
  );
}

function description({ networks, papers, selection, shortfalls }: Analysis, name: NetworkName): string {
  const { nodes, distinct } = networks[name];
  const scope = `${nodes.length} of the ${distinct} ${name} in ${papers} papers${selection && ` (${selection})`}.`;
  return cellText([scope, ...(shortfalls.length > 0 ? ['Incomplete data:', ...shortfalls] : [])].join(' '));
}

function vosviewerJson(analysis: Analysis, name: NetworkName): string {
  const { nodes, links } = analysis.networks[name];
  if (nodes.length < LEAST_VOSVIEWER_ITEMS) {
    throw new InputError(say('tooFewForVosviewer', { least: LEAST_VOSVIEWER_ITEMS, items: name, count: nodes.length }));
  }
  const labels = labelsOf(nodes);
  const items = nodes.map((node, at) => ({
    id: at + 1,
    label: labels[at],
    cluster: node.community,
    weights: { Documents: node.count, PageRank: node.pagerank, Hub: node.hub, Authority: node.authority },
    scores: node.meanYear === null ? undefined : { 'Avg. pub. year': node.meanYear },
  }));
  return JSON.stringify({
    network: {
      items,
      links: links.map(([source, target, strength]) => ({ source_id: source + 1, target_id: target + 1, strength })),
    },
    info: { title: `Siku: ${name}`, description: escapeXml(description(analysis, name)) },
  });
}

function gexfText(analysis: Analysis, name: NetworkName): string {
  const { nodes, links } = analysis.networks[name];
  const labels = labelsOf(nodes);
  const graph = new UndirectedGraph();
  graph.replaceAttributes({ creator: 'Siku', description: description(analysis, name) });
  for (const [at, { count, community, pagerank, hub, authority, meanYear, institution }] of nodes.entries()) {
    graph.addNode(at + 1, {
      label: labels[at],
      size: 4 * Math.sqrt(count),
      papers: count,
      community,
      pagerank,
      hub,
      authority,
      ...(meanYear !== null && { meanYear }),
      ...(institution && { institution: cellText(institution) }),
    });
  }
  for (const [at, [source, target, weight]] of links.entries()) {
    graph.addEdgeWithKey(at + 1, source + 1, target + 1, { weight });
  }
  return gexf.write(graph);
}

export const NETWORK_FILES = {
  vosviewer: { extension: 'json', mediaType: 'application/json', text: vosviewerJson },
  gephi: { extension: 'gexf', mediaType: 'application/gexf+xml', text: gexfText },
};
