import { fold } from '../fold.ts';

export const GREEK = { α: 'alpha', β: 'beta', γ: 'gamma', δ: 'delta', κ: 'kappa', μ: 'mu', ω: 'omega' };
const LETTERS: Record<string, string> = {
  ...GREEK,
  ...{ ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i' },
};
const SPELT_OUT = new RegExp(`[${Object.keys(LETTERS).join('')}]`, 'g');

export const SMALL_WORDS = new Set(
  'a an the of and in on for to at by or et de d du des la le l der die das und fur di e y'.split(' '),
);

/** Folded, and spelt as a database that keeps to ASCII would. */
export function plainText(text: string): string {
  const folded = fold(text);
  if (!/[\u00c0-\u03ff\u1e00-\u1eff]/.test(folded)) return folded;
  return folded
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .normalize('NFC')
    .replace(SPELT_OUT, (letter) => LETTERS[letter] ?? letter);
}

export function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** The runs of `size` characters in a text. */
export function gramsOf(text: string, size: number): Set<string> {
  const grams = new Set<string>();
  for (let at = 0; at + size <= text.length; at++) grams.add(text.slice(at, at + size));
  return grams;
}

/** Dice's coefficient: from 0, for nothing shared, to 1. */
export function likeness(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const item of a) if (b.has(item)) shared++;
  return (2 * shared) / (a.size + b.size || 1);
}

export function isSubsequence(part: string, whole: string): boolean {
  let at = 0;
  for (const character of whole) if (part.startsWith(character, at)) at += character.length;
  return at === part.length;
}

export function byLength<Item extends { length: number }>(a: Item, b: Item): [Item, Item] {
  return a.length < b.length || (a.length === b.length && `${a}` <= `${b}`) ? [a, b] : [b, a];
}
