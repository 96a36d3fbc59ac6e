import { decodeHTML } from 'entities';
import type { z } from 'zod';
import { RetryError } from '../../../src/errors.ts';
import { say } from '../../../src/words/message.ts';
import { cleanText } from './clean-text.ts';

const INLINE_TAG = /<\/?(?:sub|sup|i|b|u|em|strong|span|font|mark|a|img|italic|bold)(?:\s+[\w:-]+\s*=[^<>]*|\s*\/?)>/gi;
const BREAK_TAG = /<\/?(?:br|p|div)(?:\s+[\w:-]+\s*=[^<>]*|\s*\/?)>/gi;
// CQVIP widens every semicolon, even the one that ends an entity.
const WIDE_ENTITY = /(&(?:quot|amp|lt|gt|nbsp|#\d{2,5}))；/g;

/**
 * The text of a value that may hold highlights, `<sup>` and entities. Only known tags go, since such values also hold
 * a bare `<`, as in `P<0.05`, `a<b` and `<正>`.
 */
export function markupText(markup: string | null | undefined): string {
  const text = (markup ?? '').replace(WIDE_ENTITY, '$1;').replace(INLINE_TAG, '').replace(BREAK_TAG, ' ');
  return cleanText(decodeHTML(text));
}

/** The first whole number in a text, which may be grouped: `1,557`. */
export function readCount(text: string | null | undefined): number | undefined {
  const digits = /\d+(?:[,，]\d{3})*/.exec(text ?? '')?.[0];
  return digits === undefined ? undefined : Number(digits.replace(/\D/g, ''));
}

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const MONTH_NAME = new RegExp(`(?<![a-z])(${MONTHS.join('|')})[a-z]{0,6}`, 'i');

/** From 1 to 12, or 0 where the text names no month in English. */
export function monthIn(text: string): number {
  return MONTHS.indexOf(MONTH_NAME.exec(text)?.[1]?.toLowerCase() ?? '') + 1;
}

const DATE =
  /(?<!\d)(1[5-9]\d\d|2[01]\d\d)(?:(\d\d)(\d\d)|\s?[-/.年]\s?(\d\d?)(?![\d期卷])(?:\s?[-/.月]\s?(\d\d?))?)?(?!\d)/;

/**
 * The first date in a text, as exact as it is written. A month or day that cannot be is left out.
 * @example readDate('2004/6/29 09:14') // { date: '2004-06-29', year: 2004 }
 */
export function readDate(text: string | null | undefined): { date?: string; year?: number } {
  const match = DATE.exec(text ?? '');
  if (!match) return {};
  const year = Number(match[1]);
  const month = Number(match[2] ?? match[4]);
  const day = Number(match[3] ?? match[5]);
  const parts = [year];
  if (month >= 1 && month <= 12) {
    parts.push(month);
    if (day >= 1 && day <= new Date(Date.UTC(year, month, 0)).getUTCDate()) parts.push(day);
  }
  return { date: parts.map((part) => String(part).padStart(2, '0')).join('-'), year };
}

/** The bare DOI in a labelled value or link. Its letter case is kept. */
export function readDoi(text: string | null | undefined): string | undefined {
  const doi = /(?<!\d)10\.\d{4,9}\/[^\s"，；。]+/.exec(text ?? '')?.[0];
  return doi?.replace(/[.,;]$/, '');
}

const PAGE_LIST = /[A-Za-z]{0,4}\d{1,12}(?:[-+,][A-Za-z]{0,4}\d{1,12})*/;

/** The pages in a text such as `页码：34～46+58`, with ASCII signs: `34-46+58`. */
export function readPages(text: string | null | undefined): string | undefined {
  const ascii = cleanText(text)
    .normalize('NFKC')
    .replace(/ ?[-‐‑–—−~]{1,2} ?/g, '-')
    .replace(/ ?([+,]) ?/g, '$1');
  return PAGE_LIST.exec(ascii)?.[0];
}

/** A value of two characters takes some 60 bytes once parsed, so a reply's size alone does not bound the memory. */
const MAX_JSON_VALUES = 5_000_000;

/** `[]` and `{}` count twice. */
function holdsTooMuch(json: string): boolean {
  if (json.length < MAX_JSON_VALUES) return false;
  let [values, isInText] = [1, false];
  for (let at = 0; at < json.length && values <= MAX_JSON_VALUES; at++) {
    const sign = json[at];
    if (sign === '\\') at++;
    else if (sign === '"') isInText = !isInText;
    else if (!isInText && (sign === ',' || sign === '[' || sign === '{')) values++;
  }
  return values > MAX_JSON_VALUES;
}

/** The value in a JSON text, if it is JSON and has the given shape. */
export function readJson<Shape extends z.ZodType>(
  text: string | null | undefined,
  shape: Shape,
): z.output<Shape> | undefined {
  if (text && holdsTooMuch(text)) throw new RetryError(say('jsonTooFull', { limit: MAX_JSON_VALUES }));
  try {
    return shape.safeParse(JSON.parse(text ?? '')).data;
  } catch {
    return undefined;
  }
}
