import type { Message } from '../words/message.ts';

// What an analysis holds. The page imports this file, so it stays free of anything that needs Node.

/** Some papers, and what they have in common. */
export interface Group {
  name: string;
  count: number;
  /** Ascending ids. */
  papers: number[];
}

export interface Year extends Omit<Group, 'name'> {
  year: number;
}

export interface Author extends Group {
  /** Several, parted by " / ", where the records do not say which is this author's. */
  institution: string | null;
}

export interface Ranking<Item = Group> {
  /** Most papers first. */
  top: Item[];
  /** How many there are in all. */
  distinct: number;
  /** The papers that name none. */
  missing: number;
}

/** `papers` are all that bear the keyword, in any year. */
export interface Burst extends Group {
  from: number;
  to: number;
  strength: number;
}

export interface Overlap extends Omit<Group, 'name'> {
  /** Exactly these sources hold the papers. */
  sources: string[];
}

export interface Trends {
  /** Those that have papers, in order. */
  years: Year[];
  undated: number;
  authors: Ranking<Author>;
  institutions: Ranking;
  venues: Ranking;
  funds: Ranking;
  keywords: Ranking;
  /** The strongest, in order of their start. */
  bursts: { top: Burst[]; distinct: number };
  overlap: Overlap[];
}

export interface Topic extends Group {
  /** From 1, largest first. */
  number: number;
  terms: string[];
  typical: { id: number; title: string; year: number | null }[];
  years: { year: number; count: number }[];
}

/** A topic's number, or a fork. */
export type TopicTree = number | { height: number; branches: TopicTree[] };

export interface Topics {
  list: Topic[];
  tree: TopicTree | null;
  /** The papers that the topics were learnt from. The others were then given to the nearest. */
  learntFrom: number;
  /** Papers that are in no topic, since they share no word with those. */
  unplaced: number;
}

export interface NetworkNode extends Group {
  institution?: string | null;
  /** From 1, largest first. */
  community: number;
  /** The sum of its links' weights. */
  strength: number;
  pagerank: number;
  hub: number;
  authority: number;
  meanYear: number | null;
}

/** The ends are positions in `nodes`, and the weight is the number of papers that they share. */
export type Link = [source: number, target: number, weight: number];

export interface Network {
  /** Highest PageRank first. */
  nodes: NetworkNode[];
  links: Link[];
  /** How many keywords or authors there are in all. */
  distinct: number;
  modularity: number | null;
  /** Papers that made no links, as they have too many keywords or authors. */
  crowded: number;
}

export const NETWORKS = ['keywords', 'authors'] as const;
export type NetworkName = (typeof NETWORKS)[number];

export interface Findings {
  papers: number;
  trends: Trends;
  topics: Topics;
  networks: Record<NetworkName, Network>;
}

export interface Analysis extends Findings {
  /** What picked the papers, in words. Empty for the whole library. */
  selection: string;
  /** False if a run behind the papers was limited or partial. `shortfalls` has a sentence for each. */
  complete: boolean;
  shortfalls: string[];
  said: Message[];
}

/** An analysis holds its papers in memory, at about 10 KB each. */
export const MOST_ANALYSED = 100_000;
export const TOPIC_COUNT = { least: 2, most: 100 } as const;
/** A paper with more keywords or authors than this would tie all of them together, and links none. */
export const MOST_LINKED = 25;

export type ReportedPaper = [title: string, byline: string, url: string];

/** What the HTML report carries. */
export interface ReportData {
  analysis: Analysis;
  papers: Record<number, ReportedPaper>;
}
