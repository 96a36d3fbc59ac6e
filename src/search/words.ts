import { createRequire } from 'node:module';
import type { Jieba } from '@node-rs/jieba';
import { fold } from '../paper/fold.ts';
import { requireNative } from '../require-native.ts';
import { STOP_WORDS } from './stop-words.ts';

const TERM = /^(?=.*\p{sc=Han})[\p{sc=Han}a-z\d+#]{2,12}$/u;

export interface Segmenter {
  /** The words of a text in order, folded, without stop words, bare numbers or punctuation. */
  words(text: string): string[];
}

/** The dictionary takes a good part of a second to load, so nothing pays for it until it is used. */
function newJieba(): Jieba {
  const require = createRequire(import.meta.url);
  const { Jieba } = requireNative<typeof import('@node-rs/jieba')>('@node-rs/jieba');
  return Jieba.withDict((require('@node-rs/jieba/dict') as { dict: Uint8Array }).dict);
}

/**
 * Cuts Chinese and English into words, keeping each of `terms` whole.
 * @example createSegmenter(['知识图谱']).words('基于知识图谱的LSTM模型') // ['知识图谱', 'lstm', '模型']
 */
export function createSegmenter(terms: Iterable<string> = []): Segmenter {
  const jieba = newJieba();
  // jieba takes the likeliest cut. A frequency this high beats any two common words, and a longer term beats a shorter.
  const lines = [...terms]
    .map(fold)
    .filter((term) => TERM.test(term))
    .map((term) => `${term} 100000\n`);
  if (lines.length > 0) jieba.loadDict(Buffer.from(lines.join('')));
  return {
    words: (text) => jieba.cut(fold(text), true).filter((word) => /\p{L}/u.test(word) && !STOP_WORDS.has(word)),
  };
}
