import { createRequire } from 'node:module';
import { type PaperText, paperTerms } from '../analysis/tfidf.ts';
import { createSegmenter, type Segmenter } from '../search/segmenter.ts';
import type { Roam } from './request.ts';

type Vector = Map<string, number>;

/** About the median of jieba's table. It holds no English, so English words weigh alike. */
const UNKNOWN_IDF = 12;
/** A long page would otherwise be far from any interest, whatever it is about. */
const WORDS_A_TEXT = 30;
let idfs: Map<string, number> | undefined;

/** How rare a word is in Chinese at large. A roam's own finds would make its topic look like a stop word. */
function idfOf(word: string): number {
  if (!idfs) {
    const { idf } = createRequire(import.meta.url)('@node-rs/jieba/dict') as { idf: Uint8Array };
    const lines = new TextDecoder().decode(idf).split('\n');
    idfs = new Map(lines.map((line) => line.split(' ')).map(([known = '', value]) => [known, Number(value)]));
  }
  return idfs.get(word) ?? UNKNOWN_IDF;
}

function dot(small: Vector, large: Vector): number {
  let sum = 0;
  for (const [word, weight] of small) sum += weight * (large.get(word) ?? 0);
  return sum;
}

function unit(vector: Vector): Vector {
  const length = Math.sqrt(dot(vector, vector));
  return new Map([...vector].map(([word, weight]) => [word, weight / length]));
}

function addTo(sum: Vector, vector: Vector, share = 1): void {
  for (const [word, weight] of vector) sum.set(word, (sum.get(word) ?? 0) + share * weight);
}

/**
 * What a roam is after, as weighted words. Half of it is the start, which keeps it from drifting, and half is what
 * it has found, each find weighted by its relevance (Rocchio's feedback).
 */
export class Interest {
  readonly #segmenter: Segmenter;
  readonly #start: Vector;
  readonly #learned: Vector = new Map();
  #learnedSquared = 0;
  #startDotLearned = 0;

  /** Each of the starts' keywords stays one word. */
  constructor(starts: PaperText[]) {
    this.#segmenter = createSegmenter(starts.flatMap(({ keywords = [] }) => keywords));
    const sum: Vector = new Map();
    for (const start of starts) addTo(sum, this.#vectorOf(start));
    this.#start = unit(sum);
  }

  get isEmpty(): boolean {
    return this.#start.size === 0;
  }

  /** The cosine, from 0 to 1. */
  relevanceOf(text: PaperText): number {
    const vector = this.#vectorOf(text);
    if (this.#learnedSquared === 0) return dot(vector, this.#start);
    const learnedLength = Math.sqrt(this.#learnedSquared);
    const length = Math.sqrt(2 + (2 * this.#startDotLearned) / learnedLength);
    return (dot(vector, this.#start) + dot(vector, this.#learned) / learnedLength) / length;
  }

  learn(text: PaperText, relevance: number): void {
    const vector = this.#vectorOf(text);
    this.#learnedSquared += 2 * relevance * dot(vector, this.#learned) + relevance ** 2 * dot(vector, vector);
    this.#startDotLearned += relevance * dot(vector, this.#start);
    addTo(this.#learned, vector, relevance);
  }

  #vectorOf(text: PaperText): Vector {
    const counts = [...paperTerms(text, this.#segmenter)];
    const weights = counts.map(([word, count]): [string, number] => [word, (1 + Math.log(count)) * idfOf(word)]);
    return unit(new Map(weights.sort(([, a], [, b]) => b - a).slice(0, WORDS_A_TEXT)));
  }
}

const DECAY_A_LINK = 0.9;

export interface ScoredLink {
  /** The relevance of the paper or page that has the link, and of the link's own text. */
  fromRelevance: number;
  textRelevance: number;
  /** Of what it leads to, in links from the start. */
  depth: number;
  linksOnPage: number;
}

/** Highest first. A link that promises less than the threshold has none, and is not followed. */
export function linkPriority(
  link: ScoredLink,
  { order, threshold }: Pick<Roam, 'order' | 'threshold'>,
): number | undefined {
  const { fromRelevance, textRelevance, depth, linksOnPage } = link;
  if (order === 'breadth') return -depth;
  const promise = (fromRelevance + textRelevance) * DECAY_A_LINK ** depth;
  return promise < threshold ? undefined : promise / Math.log2(1 + Math.max(1, linksOnPage));
}
