import { fold } from '../../paper/fold.ts';
import type { Segmenter } from '../../search/segmenter.ts';

const MOST_WORDS = 5;
const LONGEST_TITLE = 300;

/**
 * The runs of two or more words in a title that no stop word or punctuation breaks, each with its number of words.
 * They name the topics of papers without keywords: "lung cancer" says more than "lung" and "cancer".
 */
export function titlePhrases(title: string, segmenter: Segmenter): Map<string, number> {
  const text = fold(title.slice(0, LONGEST_TITLE));
  const phrases = new Map<string, number>();
  let starts: number[] = [];
  let end = 0;
  for (const word of segmenter.words(text)) {
    const start = text.indexOf(word, end);
    if (start < 0) continue;
    starts = /^[ -]?$/.test(text.slice(end, start)) ? starts.slice(1 - MOST_WORDS) : [];
    end = start + word.length;
    for (const [at, from] of starts.entries()) {
      const cutsACompound = text[from - 1] === '-' || text[end] === '-';
      if (!cutsACompound) phrases.set(text.slice(from, end), starts.length - at + 1);
    }
    starts.push(start);
  }
  return phrases;
}
