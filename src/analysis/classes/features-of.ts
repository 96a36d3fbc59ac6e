import { BREAK, tokenize } from '../../search/index/tokenize.ts';

export const FEATURE_COUNT = 2 ** 23;
/** A longer text is a full text, whose start says enough. */
const MOST_CHARACTERS = 4000;

/** Any of it may be missing. */
export interface Wording {
  title?: string | null;
  keywords?: string[];
  abstract?: string | null;
  abstractEn?: string | null;
  opening?: string;
}

/** What the classifier reads of a paper or an example. No pair of characters runs from one part into the next. */
export function textOf({ title, keywords = [], abstract, abstractEn, opening }: Wording): string {
  return [title, ...keywords, abstract ?? abstractEn ?? opening].filter(Boolean).join('。').slice(0, MOST_CHARACTERS);
}

function mixed(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  return Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
}

/**
 * A hash for each Chinese character or English word, and for each two in a row. They are sorted, so that repeats stand
 * together. Numbers in place of a map of strings make this quick enough for a whole library.
 */
export function featuresOf(text: string): Int32Array {
  const features: number[] = [];
  let last: number | undefined;
  for (const code of tokenize(text, 'words')) {
    const hash = code === BREAK ? undefined : mixed(code | 0);
    if (hash !== undefined) features.push(hash >>> 9);
    if (hash !== undefined && last !== undefined) features.push(mixed(Math.imul(last, 31) + hash + 1) >>> 9);
    last = hash;
  }
  return Int32Array.from(features).sort();
}
