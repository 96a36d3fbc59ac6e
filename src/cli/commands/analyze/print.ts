import type { Analysis, Network, Ranking } from '../../../analysis/analysis.ts';
import { counted, figure } from '../../../words/template.ts';
import { print, table } from '../../output/terminal.ts';

type Row = (string | number)[];

/** The first `size` of `total` rows, under a title that says so. A table without rows is left out. */
function printTable(title: string, head: Row, rows: Row[], { size = Infinity, total = rows.length } = {}): void {
  const shown = rows.slice(0, size);
  if (shown.length === 0) return;
  print(
    `\n${title}${shown.length < total ? ` (${shown.length} of ${figure(total)})` : ''}\n${table([head, ...shown])}`,
  );
}

function printRanking(title: string, { top, distinct, missing }: Ranking, size: number): void {
  const rows = top.map(({ name, count }) => [name, count]);
  printTable(title, ['Name', 'Papers'], rows, { size, total: distinct });
  if (missing > 0 && top.length > 0) print(`Papers that name none: ${figure(missing)}.`);
}

function printNetwork(title: string, { nodes }: Network, size: number): void {
  const rows = nodes.map(({ name, institution, count, community, pagerank, hub, authority }) => [
    institution ? `${name} (${institution})` : name,
    count,
    community,
    ...[pagerank, hub, authority].map((score) => score.toFixed(4)),
  ]);
  printTable(title, ['Name', 'Papers', 'Community', 'PageRank', 'Hub', 'Authority'], rows, { size });
}

/** Tables for a terminal, with `size` rows in each ranking. */
export function printAnalysis(analysis: Analysis, size: number): void {
  const { papers, selection, shortfalls, trends, topics, networks } = analysis;
  print(`${counted(papers, 'paper')} ${selection ? `for ${selection}` : 'in the library'}.`);
  if (shortfalls.length > 0) print(['Incomplete data, from limited or partial runs:', ...shortfalls].join('\n  '));

  const years = trends.years.filter(({ count }) => count > 0).map(({ year, count }) => [String(year), count]);
  printTable('Papers a year', ['Year', 'Papers'], trends.undated > 0 ? [...years, ['none', trends.undated]] : years);
  const authors = trends.authors.top.map(({ name, institution, count }) => [name, institution ?? '', count]);
  printTable('Authors', ['Name', 'Institution', 'Papers'], authors, { size, total: trends.authors.distinct });
  printRanking('Institutions', trends.institutions, size);
  printRanking('Venues', trends.venues, size);
  printRanking('Funds', trends.funds, size);
  printRanking('Keywords', trends.keywords, size);
  const bursts = trends.bursts.top
    .toSorted((a, b) => b.strength - a.strength)
    .map(({ name, from, to, strength }) => [name, `${from}–${to}`, strength.toFixed(1)]);
  printTable('Bursts', ['Keyword', 'Years', 'Strength'], bursts, { size, total: trends.bursts.distinct });
  const overlap = trends.overlap.map(({ sources, count }) => [sources.join(' + '), count]);
  printTable('Overlap of the sources', ['Held by exactly', 'Papers'], overlap);

  const list = topics.list.map(({ number, count, name, typical }) => [number, count, name, typical[0]?.title ?? '']);
  printTable('Topics', ['No.', 'Papers', 'Name', 'A typical paper'], list);
  if (list.length === 0 && papers > 0) print('\nThere is too little text for topics.');
  if (list.length > 0 && topics.unplaced > 0) print(`Papers in no topic: ${figure(topics.unplaced)}.`);
  if (list.length > 0 && topics.learntFrom < papers - topics.unplaced) {
    print(`Learnt from a sample of ${figure(topics.learntFrom)} papers; the others went to the nearest topic.`);
  }
  printNetwork('Keyword network', networks.keywords, size);
  printNetwork('Co-author network', networks.authors, size);
}
