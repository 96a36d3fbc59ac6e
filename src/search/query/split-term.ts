import { fold } from '../../paper/fold.ts';
import { findProbe } from '../index/find-probe.ts';
import type { Snapshot } from '../index/snapshot.ts';
import { createSegmenter, type Segmenter } from '../segmenter.ts';
import { wholeProbes } from './clauses.ts';

const LONGEST_KEYWORD = 10;
let dictionary: Segmenter | undefined;

function dictionaryWords(text: string): string[] {
  dictionary ??= createSegmenter();
  return dictionary.words(text);
}

/**
 * The words of text that was typed without spaces: jieba's, joined again wherever several make one of the library's
 * keywords. Asking the index for those spares reading every paper's keywords.
 */
export async function splitTerm(snapshot: Snapshot, text: string): Promise<string[]> {
  const [folded, words] = [fold(text), dictionaryWords(text)];
  const isKeyword = async (candidate: string): Promise<boolean> => {
    const [probe] =
      candidate.length <= LONGEST_KEYWORD && folded.includes(candidate) ? wholeProbes(['keyword'], candidate) : [];
    return probe !== undefined && (await findProbe(snapshot, probe)).slots.length > 0;
  };
  const terms: string[] = [];
  for (let start = 0, end = 0; start < words.length; start = end) {
    end = Math.min(words.length, start + LONGEST_KEYWORD);
    while (end > start + 1 && !(await isKeyword(words.slice(start, end).join('')))) end--;
    terms.push(words.slice(start, end).join(''));
  }
  return terms;
}
