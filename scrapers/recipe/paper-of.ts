import { FIELDS, isList, type Kinds, PAPER_FIELDS } from '../../src/paper/fields.ts';
import { PAPER_TYPES, type PaperRecord } from '../../src/paper/record.ts';
import { splitList, withoutEmpty } from '../kit/text/clean-text.ts';
import { readAffiliations, splitNames } from '../kit/text/people.ts';
import { readCount, readDate, readDoi, readPages } from '../kit/text/values.ts';

/** Flags, positions and references to other works are more than a selector can give. */
export const RECIPE_FIELDS = PAPER_FIELDS.filter(
  (name) =>
    !['flag', 'positions'].includes(FIELDS[name].kind) && !['opening', 'otherDois', 'references'].includes(name),
);
export const PAPER_LISTS: string[] = RECIPE_FIELDS.filter(isList);

/** `Ann Lee, Bo Xu and Cy Roe` names three, but `Food and Drug Administration` one. */
function bylineParts(byline: string): string[] {
  const parts = byline.replace(/^by:? /i, '').split(/,? (?:and|&) /);
  return parts.every((part) => part.includes(' ')) ? parts : [byline];
}

const READERS: { [Kind in keyof Kinds]?: (texts: string[]) => Kinds[Kind] | undefined } = {
  text: ([first]) => first,
  list: (texts) => splitList(texts),
  names: (texts) => texts.flatMap(bylineParts).flatMap(splitNames),
  count: ([first]) => readCount(first),
  type: ([first]) => PAPER_TYPES.find((type) => type === first?.toLowerCase()),
};

/** A paper from the values of a recipe's fields, each converted as the built-in sources convert it. */
export function paperOf(values: Map<string, string[]>): Partial<PaperRecord> {
  const all = (name: string): string[] => values.get(name) ?? [];
  const first = (name: string): string | undefined => all(name)[0];
  const dated = readDate(first('date') ?? first('year'));
  return withoutEmpty({
    ...Object.fromEntries(RECIPE_FIELDS.map((name) => [name, READERS[FIELDS[name].kind]?.(all(name))])),
    ...readAffiliations(splitList(all('affiliations'))),
    date: dated.date,
    year: readDate(first('year')).year ?? dated.year,
    pages: readPages(first('pages')),
    doi: readDoi(first('doi')),
  });
}
