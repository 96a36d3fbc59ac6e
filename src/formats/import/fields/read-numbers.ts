import { monthIn, readDate, readPages } from '../../../../scrapers/kit/text/values.ts';
import { type Message, say } from '../../../words/message.ts';

/** A spreadsheet may save 2024 as `2024.0`, `2,024`, `2.024`, `2 024` or `2.024E+03`. Other text stays as it is. */
export function wholeNumber(text: string): string {
  if (/^\d(?:\.\d+)?E\+\d\d$/.test(text)) return String(Number(text));
  // With more digits first, `94,102` may be two pages.
  return text.replace(/^(\d)[,. ](\d{3})$/, '$1$2').replace(/^(\d+)[.,]0+$/, '$1');
}

const EXCEL_EPOCH_MS = Date.UTC(1899, 11, 30);
const DAY_MS = 86_400_000;

/**
 * A date as a database or a spreadsheet writes it. Of one that can be read two ways only what is sure is kept, and
 * `doubt` says so.
 * @param statedYear completes a date such as Web of Science's `DEC 15`
 */
export function readSavedDate(saved: string, statedYear?: number): { date?: string; year?: number; doubt?: Message } {
  const text = saved.normalize('NFKC').replace(/[ T]\d\d?:\d\d.*/, '');
  if (/^[2-6]\d{4}(?:\.\d+)?$/.test(text))
    return readDate(new Date(EXCEL_EPOCH_MS + Number(text) * DAY_MS).toISOString());
  const fullYear = (short: number): number => short + (2000 + short > new Date().getFullYear() + 1 ? 1900 : 2000);
  const month = monthIn(text);
  // Excel shows June 2023 as `Jun-23`.
  if (month && statedYear && text.slice(3) === `-${`${statedYear}`.slice(2)}`)
    return readDate(`${statedYear}-${month}`);
  if (month) {
    const [day, shortYear] = (text.match(/(?<!\d)\d\d?(?!\d)/g) ?? []).map(Number);
    const year = /\d{4}/.exec(text)?.[0] ?? statedYear ?? (shortYear === undefined ? '' : fullYear(shortYear));
    if (year) return readDate(`${year}-${month}${day ? `-${day}` : ''}`);
  }
  const [, first, second, last] = (/^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)$/.exec(text) ?? []).map(Number);
  if (first && second && last !== undefined) {
    const doubt = say('dateAmbiguous', { date: saved });
    if (last < 100) return { doubt };
    if (first > 12 || first === second) return readDate(`${last}-${second}-${first}`);
    return second > 12 ? readDate(`${last}-${first}-${second}`) : { date: String(last), year: last, doubt };
  }
  const read = readDate(text.replace(/^(\d\d?)[-/.](\d{4})$/, '$2-$1'));
  return read.date || statedYear || !/\d/.test(text) ? read : { doubt: say('notADate', { text: saved.slice(0, 40) }) };
}

/** Excel takes the pages `1-7` for a date, and saves `1月7日`, `7-Jan` or `2024-01-07`. */
function numbersInDate(text: string): number[] | undefined {
  if (/^(?:\d\d?-[a-z]{3}|[a-z]{3}-\d\d)$/i.test(text) && monthIn(text))
    return [monthIn(text), Number(/\d+/.exec(text))];
  return /^(?:(?:19|20)\d\d[-/年])(\d\d?)[-/月](\d\d?)日?$|^(\d\d?)月(\d\d?)日$/
    .exec(text)
    ?.slice(1)
    .filter(Boolean)
    .map(Number);
}

export function readSavedPages(text: string): string | undefined {
  const numbers = numbersInDate(text);
  return numbers ? numbers.sort((one, other) => one - other).join('-') : readPages(text);
}
