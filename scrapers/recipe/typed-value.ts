import { readDate } from '../kit/text/values.ts';

export const VALUE_TYPES = ['number', 'date', 'url'] as const;
export type DateOrder = 'dmy' | 'mdy';

const NUMBER = /[.,]?\d+(?:(?:[.,]|[ '’](?=\d{3}(?!\d)))\d+)*/g;
/** What changes a number's size or sign in a way that depends on the site: `1.2k`, `3万`, `(5.00)`, `5.00-`. */
const SCALED = /^ ?(?:(?:[kmbw]|mn|bn|mio|mrd|thousand|[mb]illion|trillion|lakh|crore)\b|[百千万萬亿億]|-(?!\S))/i;

/**
 * The one number in a text. Undefined where there is none, or it could be read in two ways, as `1,234` can.
 * @example numberIn('€1.234,50') // 1234.5
 */
export function numberIn(written: string, decimal?: '.' | ','): number | undefined {
  const text = written.replace(/[²³]/g, '').normalize('NFKC');
  const [match, another] = text.matchAll(NUMBER);
  if (!match || another) return undefined;
  let [before, digits] = [text.slice(0, match.index), match[0]];
  const after = text.slice(match.index + digits.length);
  // The stop of `Rs.500` or `No.5` is no decimal point.
  if (/\p{L}$/u.test(before) && /^[.,]/.test(digits)) [before, digits] = [`${before} `, digits.slice(1)];
  if (SCALED.test(after) || (/^\(\D?$/.test(before) && /^\)$/.test(after) && /[.,]\d\d$/.test(digits)))
    return undefined;
  const readings = (decimal ? [decimal] : ['.', ',']).flatMap((point) => {
    const group = `[${point === '.' ? ',' : '.'} '’]`;
    const shape = new RegExp(`^(\\d*|[1-9]\\d{0,2}(?:${group}\\d{2,3})*${group}\\d{3})(?:[${point}](\\d+))?$`);
    const [isWhole, units = '', fraction = '0'] = shape.exec(digits) ?? [];
    return isWhole ? Number(`${units.replace(/\D/g, '')}.${fraction}`) : [];
  });
  const [value] = readings;
  if (value === undefined || value > Number.MAX_SAFE_INTEGER || readings.some((other) => other !== value))
    return undefined;
  return /(?<![\p{sc=Latin}\d])[-−–](?:[A-Z]{0,3}\p{Sc}?|\p{Sc} )$/u.test(before) ? -value : value;
}

const MONTHS = 'january february march april may june july august september october november december'.split(' ');

/** The year, month and day in a date that names its month, such as `3rd Mar 2020`. */
function namedParts(text: string): (number | undefined)[] | undefined {
  const words = text.toLowerCase().match(/[a-z]{3,}/g) ?? [];
  const months = words.map((word) => MONTHS.findIndex((name) => name.startsWith(word)) + 1).filter(Boolean);
  const numbers = text.replace(/\d\d?:\d\d.*/s, '').match(/\d+/g) ?? [];
  const [years, days] = [numbers.filter(({ length }) => length === 4), numbers.filter(({ length }) => length !== 4)];
  if (months.length !== 1 || years.length !== 1 || days.length > 1) return undefined;
  return [Number(years[0]), months[0], ...days.map(Number)];
}

function partsOf(text: string, order?: DateOrder): (number | undefined)[] | undefined {
  const [, first, second, year] = /(?<![\d./-])(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4})(?!\d)/.exec(text)?.map(Number) ?? [];
  if (first !== undefined && second !== undefined) {
    const known = order ?? (first > 12 || first === second ? 'dmy' : second > 12 ? 'mdy' : undefined);
    return known && (known === 'dmy' ? [year, second, first] : [year, first, second]);
  }
  const yearFirst =
    /(?<![\d./-])(\d{4}) ?[-/.年] ?(\d\d?)(?: ?[-/.月] ?(\d\d?))?(?![\d期卷])|^(\d{4})(?:(\d\d)(\d\d)|年)?$/;
  return yearFirst.exec(text)?.slice(1).filter(Boolean).map(Number) ?? namedParts(text);
}

/**
 * The date in a text, in ISO form and as exact as it is written. Undefined where there is none, there are two, or its
 * day and month could be either way round.
 */
export function dateIn(written: string, order?: DateOrder): string | undefined {
  const text = written.normalize('NFKC').trim();
  if ((text.replace(/\d\d?:\d\d\S*(?: [+-]\d{4}| GMT\S*)?/g, '').match(/(?<!\d)\d{4}(?!\d)/g) ?? []).length > 1)
    return undefined;
  const iso = partsOf(text, order)
    ?.map((part) => String(part).padStart(2, '0'))
    .join('-');
  return iso !== undefined && readDate(iso).date === iso ? iso : undefined;
}
