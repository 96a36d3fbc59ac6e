import type { Segmenter } from '../../search/segmenter.ts';
import type { TermCounts } from './tfidf.ts';

const HEADING_WEIGHT = 2;

/** Any of it may be missing. */
export interface PaperText {
  title?: string | null;
  abstract?: string | null;
  abstractEn?: string | null;
  keywords?: string[];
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
