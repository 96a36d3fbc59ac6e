import { fold } from '../../paper/fold.ts';

/*
 * Text becomes a row of codes. A character of a script that has no spaces is its code point, and so are the + and # of
 * C++, C# and 互联网+. A run of other letters, or of digits, is a word, and its code is a hash above all code points.
 */

/** Ends each value of a field, so that no match runs from one keyword into the next. */
export const END = 0;
/** Punctuation between two characters: 网络，安全 does not hold 网络安全. Quotes, brackets and spaces leave no trace. */
export const BREAK = 1;
export const CHARACTER_CODES = 2 ** 21;
const FIRST_HASH = 2 ** 52;

/** `words`: as above. `letters`: every letter and digit is a character, so that LSTM is found in BiLSTM. */
export type Grain = 'words' | 'letters';

/** Places in `KINDS`. Digits are kind 2. */
const [CHARACTER, LETTER, SPACE, PAUSE, JOINER] = [0, 1, 3, 4, 5];
const KINDS = [
  /[+#\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー]/u,
  /\p{L}/u,
  /\p{N}/u,
  /\s/,
  /[,.;:!?、。—―…/|]/,
  /./su,
];
const MARKUP = /<[^<>]{1,250}>|&#?\w{1,30};/y;
/** Filled as characters are met. The few beyond it are folded each time. */
const knownUnits = new Array<number[] | undefined>(0x10000).fill(undefined);

/** A unit is a folded code point times 8, plus its kind. Accents go, since few people type them. */
function unitsOf(text: string): number[] {
  const bare = fold(text)
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .replace(/\p{M}/gu, '');
  return [...bare].map((one) => (one.codePointAt(0) as number) * 8 + KINDS.findIndex((kind) => kind.test(one)));
}

function markupAt(text: string, at: number): string | undefined {
  MARKUP.lastIndex = at;
  const markup = MARKUP.exec(text)?.[0];
  return markup && fold(markup).length <= 2 ? markup : undefined;
}

const mixLow = (hash: number, code: number): number => Math.imul(hash ^ (hash >>> 15) ^ code, 0x9e3779b1) + 1;
const mixHigh = (hash: number, code: number): number => Math.imul((hash ^ (hash >>> 13)) + code, 0x85ebca6b) + 1;
const hashOf = (low: number, high: number): number => FIRST_HASH + (mixHigh(high, 0) >>> 12) * 2 ** 32 + (low >>> 0);

/** One code for a whole name or keyword, from its `letters`. `tag`, under 16, can be read back with `tagOf`. */
export function wholeCode(letters: number[], tag: number): number {
  let [low, high] = [tag, tag];
  for (const code of letters) {
    if (code === BREAK) continue;
    low = mixLow(low, code);
    high = mixHigh(high, code);
  }
  return hashOf((mixLow(low, 0) & ~15) | tag, high);
}

export const tagOf = (code: number): number => code & 15;

/**
 * The codes of a text, added to `codes`. Each character is folded alone, so that `spans`, if given, can take the start and end of each
 * code in the text as it stands.
 */
export function tokenize(text: string, grain: Grain, spans?: number[], codes: number[] = []): number[] {
  let [lastKind, gap, low, high] = [-1, -1, 0, 0];
  for (let at = 0, end = 0; at < text.length; at = end) {
    const point = text.codePointAt(at) as number;
    const markup = point === 0x3c || point === 0x26 ? markupAt(text, at) : undefined;
    end = at + (markup?.length ?? (point > 0xffff ? 2 : 1));
    let units = markup ? unitsOf(markup) : knownUnits[point];
    if (!units) {
      units = unitsOf(String.fromCodePoint(point));
      if (point < knownUnits.length) knownUnits[point] = units;
    }
    for (let nth = 0; nth < units.length; nth++) {
      const unit = units[nth] as number;
      const kind = unit & 7;
      const code = unit >> 3;
      if (kind >= SPACE) {
        if (gap !== PAUSE && (gap !== SPACE || kind !== JOINER)) gap = kind;
        continue;
      }
      const inWord = grain === 'words' && kind !== CHARACTER;
      const continues = inWord && kind === lastKind && gap === -1;
      const breaks =
        kind === CHARACTER
          ? lastKind === CHARACTER && gap === PAUSE
          : !inWord && kind === LETTER && lastKind === LETTER && (gap === PAUSE || gap === SPACE);
      if (breaks) {
        codes.push(BREAK);
        spans?.push(at, at);
      }
      if (inWord) {
        low = mixLow(continues ? low : 0, code);
        high = mixHigh(continues ? high : 0, code);
      }
      if (continues) {
        codes[codes.length - 1] = hashOf(low, high);
        if (spans) spans[spans.length - 1] = end;
      } else {
        codes.push(inWord ? hashOf(low, high) : code);
        spans?.push(at, end);
      }
      lastKind = kind;
      gap = -1;
    }
  }
  return codes;
}

/** Each place in `codes` at which `wanted` starts. */
export function placesOf(wanted: number[], codes: number[]): number[] {
  const places: number[] = [];
  const first = wanted[0] ?? Number.NaN;
  for (let at = codes.indexOf(first); at >= 0; at = codes.indexOf(first, at + 1)) {
    if (wanted.every((code, offset) => codes[at + offset] === code)) places.push(at);
  }
  return places;
}
