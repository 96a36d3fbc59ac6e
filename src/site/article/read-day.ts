import { monthIn, readDate } from '../../../scrapers/kit/text/values.ts';

export const MONTH_NAME =
  '(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)';
const DAY = '(\\d\\d?)(?:st|nd|rd|th|\\.)?';
const YEAR = '((?:19|20)\\d\\d)';
// The day may run straight into the time, where two elements stand side by side.
const YEAR_FIRST = new RegExp(`(?<!\\d)${YEAR} ?[-/.年] ?(\\d\\d?) ?[-/.月] ?(\\d\\d?)(?=\\D|$|\\d\\d:)`);
const MONTH_FIRST = new RegExp(`${MONTH_NAME}\\.? ${DAY},? ${YEAR}`, 'i');
const DAY_FIRST = new RegExp(`(?<!\\d)${DAY} (?:of )?${MONTH_NAME}\\.?,? ${YEAR}`, 'i');
const DOTTED = new RegExp(`(?<![\\d.])(\\d\\d?)\\.(\\d\\d?)\\.${YEAR}`);

export interface Day {
  /** YYYY-MM-DD. */
  date: string;
  /** The text that stands before it. */
  before: string;
  yearFirst: boolean;
}

/** A whole date in a text, written the Chinese, ISO or English way. */
export function readDay(text: string): Day | undefined {
  const forms = [
    { pattern: YEAR_FIRST, order: [1, 2, 3] },
    { pattern: MONTH_FIRST, order: [3, 1, 2] },
    { pattern: DAY_FIRST, order: [3, 2, 1] },
    { pattern: DOTTED, order: [3, 2, 1] },
  ];
  for (const { pattern, order } of forms) {
    const match = pattern.exec(text);
    if (!match) continue;
    const [year, month = '', day] = order.map((group) => match[group]);
    const { date } = readDate(`${year}-${monthIn(month) || month}-${day}`);
    if (date?.length === 10) return { date, before: text.slice(0, match.index), yearFirst: pattern === YEAR_FIRST };
  }
  return undefined;
}
