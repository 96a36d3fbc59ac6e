import type { PaperRecord, PaperType } from '../record.ts';

type Fields = { [Name in keyof PaperRecord]?: PaperRecord[Name] | null };

const MEETING =
  /\b(?:conference|congress|symposium|workshop|meeting)\b|\bproceedings\b(?! of the (?:national|royal|ieee$))|会议|年会|研讨会|大会|论文(?:摘要)?(?:集|专辑|汇编)/i;
const REPOSITORY = /^(?:(?:a|bio|med|chem|psya?|china)r?xiv|ssrn|research square)\b/i;
const NEWSPAPER = /(?<!(?<!科)学|[通导情简快预])报$/;
const UNIVERSITY =
  /^(?!.*学报).{2,}(?:大学|学院|研究院|研究所)(?:[(（].*[)）])?$|^(?!.*(?:journal|review|bulletin|annals)).*\buniversity(?: of \w+)?$/i;
const PATENT_NUMBER = /^(?:CN|US|EP|WO|JP|KR|DE|ZL) ?\d{6}/;
const STANDARD_NUMBER = /^(?:ISO|IEC|GB|[A-Z]{2}\d*\/[TZ])\b/;

/** Each sign, and the type that it shows. The first that holds decides. */
const SIGNS: [PaperType, (fields: Fields) => unknown][] = [
  ['thesis', ({ degree, supervisors }) => degree || supervisors?.length],
  ['patent', ({ number }) => PATENT_NUMBER.test(number ?? '')],
  ['standard', ({ number }) => STANDARD_NUMBER.test(number ?? '')],
  ['preprint', ({ venue }) => REPOSITORY.test(venue ?? '')],
  ['conference', ({ proceedings }) => proceedings],
  // CNKI gives a thesis the issue of its own database.
  [
    'thesis',
    ({ type, venue, authors, volume }) => !type && !volume && authors?.length === 1 && UNIVERSITY.test(venue ?? ''),
  ],
  // Many a journal is called "Proceedings", but a meeting has no issues.
  ['journal', ({ issue }) => issue],
  ['conference', ({ venue }) => MEETING.test(venue ?? '')],
  ['chapter', ({ venue, editors, issn }) => venue && editors?.length && !issn],
  ['journal', ({ venue, volume, issn, onlineFirst }) => venue && (volume || issn || onlineFirst)],
];

/** Too weak to overrule a source that calls the paper something else, such as a report or a web page. */
const WEAK_SIGNS: typeof SIGNS = [
  ['newspaper', ({ venue, doi }) => !doi && NEWSPAPER.test(venue ?? '')],
  ['journal', ({ venue, year, pages, doi }) => venue && (year || pages || doi || /学报|杂志|journal/i.test(venue))],
  [
    'book',
    ({ venue, publisher, editors }) => !venue && (editors?.length || /出版社|书局|press$/i.test(publisher ?? '')),
  ],
];

/** Many sources call a chapter a book. It lies in another book, and starts after that book's first page. */
const liesInBook = ({ venue, pages }: Fields): boolean => Boolean(venue) && Number(/^\d+(?=-\d)/.exec(pages ?? '')) > 1;

/** A paper's type: the one that its sources state, or else the one that its other fields show. */
export function impliedType(fields: Fields): PaperType {
  const { type } = fields;
  if (type === 'book' && liesInBook(fields)) return 'chapter';
  if (type && type !== 'other') return type;
  return [...SIGNS, ...(type ? [] : WEAK_SIGNS)].find(([, holds]) => holds(fields))?.[0] ?? 'other';
}
