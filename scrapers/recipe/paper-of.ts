import { PAPER_TYPES, type PaperRecord } from '../../src/paper/record.ts';
import { splitList, withoutEmpty } from '../kit/text/clean-text.ts';
import { readAffiliations, splitNames } from '../kit/text/people.ts';
import { readCount, readDate, readDoi, readPages } from '../kit/text/values.ts';

const TEXTS = [
  ...['title', 'titleEn', 'abstract', 'abstractEn', 'venue', 'venueEn', 'volume', 'issue', 'issn', 'pmid'],
  ...['language', 'degree', 'proceedings', 'publisher', 'place', 'number'],
];
const NAMES = ['authors', 'authorsEn', 'supervisors', 'editors'];
const ITEMS = ['keywords', 'keywordsEn', 'subjects', 'publicationTypes', 'funds', 'classCodes'];

export const PAPER_LISTS = [...NAMES, ...ITEMS, 'affiliations'];
export const PAPER_FIELDS = [...TEXTS, ...PAPER_LISTS, 'type', 'date', 'year', 'pages', 'doi', 'citedBy'];

/** `Ann Lee, Bo Xu and Cy Roe` names three, but `Food and Drug Administration` one. */
function bylineParts(byline: string): string[] {
  const parts = byline.replace(/^by:? /i, '').split(/,? (?:and|&) /);
  return parts.every((part) => part.includes(' ')) ? parts : [byline];
}

/** A paper from the values of a recipe's fields, each converted as the built-in sources convert it. */
export function paperOf(values: Map<string, string[]>): Partial<PaperRecord> {
  const all = (name: string): string[] => values.get(name) ?? [];
  const first = (name: string): string | undefined => all(name)[0];
  const dated = readDate(first('date') ?? first('year'));
  return withoutEmpty({
    ...Object.fromEntries([
      ...TEXTS.map((name) => [name, first(name)]),
      ...NAMES.map((name) => [name, all(name).flatMap(bylineParts).flatMap(splitNames)]),
      ...ITEMS.map((name) => [name, splitList(all(name))]),
    ]),
    ...readAffiliations(splitList(all('affiliations'))),
    type: PAPER_TYPES.find((type) => type === first('type')?.toLowerCase()),
    date: dated.date,
    year: readDate(first('year')).year ?? dated.year,
    pages: readPages(first('pages')),
    doi: readDoi(first('doi')),
    citedBy: readCount(first('citedBy')),
  });
}
