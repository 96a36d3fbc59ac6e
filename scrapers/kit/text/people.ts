import { hasHan } from '../../../src/paper/fold.ts';
import type { PaperRecord } from '../../../src/paper/record.ts';
import { cleanText } from './clean-text.ts';
import type { Elements } from './elements.ts';

const FOOTNOTE_MARKS = /\[[\d,，\s]{1,20}\]|[*†‡#]/g;
const AND_OTHERS = /^(?:等|et al\.?|\.{3}|…+)$/i;

/** A comma parts Chinese names and whole Western ones, but not `Smith, John` or `van Dijk, J. A.`. */
function splitAtCommas(text: string): string[] {
  const parts = text.split(/[,，]/).map(cleanText).filter(Boolean);
  const isWholeName = (part: string): boolean => part.includes(' ') && !/^(?:\p{Lu}\.[ -]?)+$/u.test(part);
  const areNames = hasHan(text) || parts.filter((part) => !AND_OTHERS.test(part)).every(isWholeName);
  return areNames ? parts : [parts.join(', ')];
}

/** The names in a byline, in order, without footnote marks or "et al.". Two authors may share a name. */
export function splitNames(byline: string | null | undefined): string[] {
  const parts = (byline ?? '').replace(FOOTNOTE_MARKS, '').split(/[;；、]/);
  // Between semicolons, a comma in a Western name is part of it: `García López, Juan Carlos`.
  const isList = parts.filter((part) => part.trim()).length > 1;
  return parts
    .flatMap((part) => (isList && !hasHan(part) ? cleanText(part) : splitAtCommas(part)))
    .filter((name) => /\p{L}/u.test(name) && !AND_OTHERS.test(name));
}

const MARKS = /\[[\d ]*\]/g;

/** A copy in which each superscript is set in square brackets, so that it survives as text: `王红[1 2]`. */
export function withMarksBracketed(elements: Elements): Elements {
  const copy = elements.clone();
  copy.find('sup').text((_, marks) => `[${marks.replace(/\D+/g, ' ').trim()}]`);
  return copy;
}

/** The names in a byline from `withMarksBracketed`, each with the marks that follow it. */
export function readMarkedNames(byline: string): { name: string; marks: string }[] {
  return byline.split(/(?<=\])(?! ?\[)/).flatMap((part) => {
    const names = splitNames(part.replace(MARKS, '').replace(/^[\s,，]+/, ''));
    const marks = part.match(MARKS)?.join('') ?? '';
    return names.map((name, at) => ({ name, marks: at === names.length - 1 ? marks : '' }));
  });
}

// A bare number is no mark: 302医院 and 3M公司 are names.
const NUMBER_MARK = /^(?:\[(\d{1,2})\]|(\d{1,2}) ?[.．、](?!\d{1,2}\b)) ?/;

/**
 * Affiliations without their numbers (`1.` or `[1]`), and who belongs to which.
 * @param authorMarks for each author, the superscript beside the name, such as `1,2`, or an empty text
 */
export function readAffiliations(
  lines: readonly string[],
  authorMarks: readonly string[] = [],
): Pick<PaperRecord, 'affiliations' | 'authorAffiliations'> {
  const positions = new Map<string, number>();
  const positionByMark = new Map<number, number>();
  for (const [at, line] of lines.map(cleanText).filter(Boolean).entries()) {
    const mark = NUMBER_MARK.exec(line);
    const name = cleanText(line.slice(mark?.[0].length).replace(/[;；,，]$/, ''));
    if (!name) continue;
    const position = positions.get(name) ?? positions.size;
    positions.set(name, position);
    positionByMark.set(Number(mark?.[1] ?? mark?.[2] ?? at + 1), position);
  }
  const authorAffiliations = authorMarks.map((marks) => [
    ...new Set((marks.match(/\d+/g) ?? []).flatMap((mark) => positionByMark.get(Number(mark)) ?? [])),
  ]);
  const affiliations = [...positions.keys()];
  return authorAffiliations.some((own) => own.length > 0) ? { affiliations, authorAffiliations } : { affiliations };
}
