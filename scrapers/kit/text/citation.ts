import { hasHan } from '../../../src/paper/fold.ts';

export interface Citation {
  venue: string;
  venueEn?: string;
  date?: string;
  volume?: string;
  issue?: string;
  pages?: string;
}

const NUMBERS =
  /(?<!\d)((?:1[5-9]|20)\d\d(?:-\d\d?-\d\d?)?)年?[,; ]{0,3}(?:第?([\w./-]{1,12})卷?)? ?(?:\(([^()]{0,20})\)|第([^期]{1,8})期)?(?: ?(?:[:,]|\.-) ?([^:]{0,200}))?\.?$/;

/** PubMed's `Ocean Sci. 2020 Feb;63(2):10-19. doi: …` and Embase's `Ocean Science (2020) 63:2 (10-19). Date of …`. */
const MEDICAL_FORMS = [
  /^(?<venue>.{1,300}?)\. (?<date>\d{4}[\w -]{0,20});(?<volume>[^(:.]{0,30})(?:\((?<issue>[^)]{0,30})\))?(?::(?<pages>[^.]{1,60}))?/,
  /^(?<venue>.{1,300}?) \((?<date>\d{4})\)(?: (?<volume>\d[\w-]{0,12})(?::(?<issue>[\w-]{1,12}))?)?(?: \((?<pages>[^)]{1,60})\))?.{0,60}Date of Publication/,
];

export function readMedicalCitation(text: string): Citation | undefined {
  const found = MEDICAL_FORMS.map((form) => form.exec(text)?.groups).find(Boolean);
  return found && { venue: '', ...found };
}

/** Narrow forms of the signs that part a citation. The text keeps its length, so positions hold in the original. */
export const narrowed = (text: string): string => text.replace(/[，；：（）．［］]/g, (sign) => sign.normalize('NFKC'));

/**
 * A venue with its year, volume, issue and pages, as reference lists and Wanfang's and CQVIP's `刊名` have them.
 * @example readCitation('情报学报,Journal of the CSSTI,2020,39(8):806-816')
 */
export function readCitation(text: string): Citation | undefined {
  const narrow = narrowed(text);
  // A year in the venue's own name comes before the one that counts.
  const lastYear = [...narrow.matchAll(/[,.] ?(?=(?:1[5-9]|20)\d\d(?:$|[-,(:. 年]))/g)].map((match) => match.index);
  const [from, match] =
    [...lastYear.slice(0, 5), 0]
      .map((at) => [at, NUMBERS.exec(narrow.slice(at))] as const)
      .find(([, found]) => found) ?? [];
  if (from === undefined || !match) return undefined;
  const names = text
    .slice(0, from + match.index)
    .replace(/[,，.] ?$/, '')
    .trim();
  const [, chinese = '', english = ''] = /^([^,]+), ?([A-Za-z].*)$/.exec(names) ?? [];
  const venues = hasHan(chinese) && !hasHan(english) ? { venue: chinese, venueEn: english } : { venue: names };
  return {
    ...venues,
    date: match[1],
    volume: match[2]?.replace(/\.$/, ''),
    issue: match[3] ?? match[4],
    pages: match[5],
  };
}
