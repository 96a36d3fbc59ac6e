import type { Segmenter } from '../search/segmenter.ts';

/** How often each term stands in one document. A count may be weighted, but is at least 1. */
export type TermCounts = Map<string, number>;

/** Of length 1, or empty where the document has no known term. */
export interface SparseVector {
  /** Positions in the vocabulary. */
  terms: Int32Array;
  weights: Float32Array;
}

export interface Tfidf {
  /** Commonest first, and the same for the same documents in any order. */
  vocabulary: string[];
  vector(counts: TermCounts): SparseVector;
}

/** A term in fewer is left out. */
const LEAST_DOCUMENTS = 2;
const CHINESE_WORD = /^\p{sc=Han}{2,}$/u;

/** Numbers terms as they come, so that a word is looked up once however many characters it has. */
class TermNumbers {
  readonly terms: string[] = [];
  readonly #parts = new Map<string, number[]>();

  /** The word's own number, then those of a Chinese word's characters, which tie 肝癌 to 胃癌. */
  of(word: string): number[] {
    let parts = this.#parts.get(word);
    if (!parts) {
      const characters = CHINESE_WORD.test(word) ? [...word].flatMap((character) => this.of(character)) : [];
      parts = [this.terms.push(word) - 1, ...characters];
      this.#parts.set(word, parts);
    }
    return parts;
  }
}

/**
 * Learns a vocabulary of the documents' words, and of the characters in their Chinese words.
 * A term weighs `(1 + ln count) × (1 + ln((1 + N) / (1 + documents that hold it)))`.
 * @example const { vector } = fitTfidf(papers.map((paper) => paperTerms(paper, segmenter)));
 */
export function fitTfidf(documents: Iterable<TermCounts>, mostTerms = Infinity): Tfidf {
  const numbers = new TermNumbers();
  const holders = new Map<number, number>();
  let total = 0;
  for (const counts of documents) {
    total++;
    const held = new Set<number>();
    for (const word of counts.keys()) for (const term of numbers.of(word)) held.add(term);
    for (const term of held) holders.set(term, (holders.get(term) ?? 0) + 1);
  }
  const kept = [...holders]
    .filter(([, count]) => count >= LEAST_DOCUMENTS)
    .map(([number, count]) => ({ number, count, term: numbers.terms[number] as string }))
    .sort((a, b) => b.count - a.count || (a.term < b.term ? -1 : 1))
    .slice(0, mostTerms);
  const positions = new Int32Array(numbers.terms.length).fill(-1);
  for (const [at, { number }] of kept.entries()) positions[number] = at;
  const idf = kept.map(({ count }) => 1 + Math.log((1 + total) / (1 + count)));
  // All zero between calls.
  const sums = new Float64Array(kept.length);
  return {
    vocabulary: kept.map(({ term }) => term),
    vector(counts) {
      const terms: number[] = [];
      counts.forEach((count, word) => {
        for (const number of numbers.of(word)) {
          const at = positions[number] ?? -1;
          if (at < 0) continue;
          if (sums[at] === 0) terms.push(at);
          sums[at] = (sums[at] as number) + count;
        }
      });
      const weights = new Float32Array(terms.length);
      let squares = 0;
      terms.forEach((term, at) => {
        const weight = (1 + Math.log(sums[term] as number)) * (idf[term] as number);
        weights[at] = weight;
        squares += weight * weight;
        sums[term] = 0;
      });
      const length = Math.sqrt(squares);
      for (let at = 0; at < weights.length; at++) weights[at] = (weights[at] as number) / length;
      return { terms: new Int32Array(terms), weights };
    },
  };
}

const HEADING_WEIGHT = 2;

/** Any of it may be missing. */
export interface PaperText {
  title?: string | null;
  abstract?: string | null;
  abstractEn?: string | null;
  keywords?: string[];
  opening?: string;
}

/** The words of a paper. One in the title or the keywords counts double. */
export function paperTerms(
  { title, abstract, abstractEn, keywords = [] }: PaperText,
  segmenter: Segmenter,
): TermCounts {
  const counts: TermCounts = new Map();
  const add = (text: string, weight: number): void => {
    for (const word of segmenter.words(text)) counts.set(word, (counts.get(word) ?? 0) + weight);
  };
  add([title ?? '', ...keywords].join(' '), HEADING_WEIGHT);
  add(abstract ?? abstractEn ?? '', 1);
  return counts;
}
