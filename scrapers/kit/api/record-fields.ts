import { z } from 'zod';
import { hasHan } from '../../../src/paper/fold.ts';
import type { PaperRecord } from '../../../src/paper/record.ts';
import { cleanText } from '../text/clean-text.ts';

/** A field that is null, absent or of another shape costs only itself, not its record. */
export const maybe = <Shape extends z.ZodType>(shape: Shape) => shape.optional().catch(undefined);

export const maybeText = maybe(z.string());

/** A list without its malformed items; empty where there is none. */
export const listOf = <Shape extends z.ZodType>(shape: Shape) =>
  z
    .array(maybe(shape))
    .catch([])
    .transform((items) => items.filter((item) => item !== undefined) as z.output<Shape>[]);

/** An index lists some works with no title. They count in its total, so they are kept, each under a name of its own. */
export const untitled = (id: string): string => `[Untitled: ${id}]`;

/** The ISO 639-1 code for a language tag or a library's three-letter code, such as `chi`. */
export function languageOf(code: string | undefined): string | undefined {
  const primary = /^[a-z]{2,3}(?![a-z])/i.exec(code ?? '')?.[0];
  const language = primary && Intl.getCanonicalLocales(primary)[0]?.split('-')[0];
  return language?.length === 2 ? language : undefined;
}

/** `Funder (grant)`, or whichever of the two is known. */
export const fundName = (funder: string, grant: string): string =>
  funder && grant ? `${funder} (${grant})` : funder || grant;

/** `Family, Given`, which keeps the split for citations. A Chinese name is written as one word. */
export function fullName(family = '', given = '', suffix = ''): string {
  return [family, given, suffix]
    .map(cleanText)
    .filter(Boolean)
    .join(hasHan(family) && hasHan(given) ? '' : ', ');
}

/** Authors in order, each affiliation once, and who belongs to which. */
export function peopleOf(
  people: { name: string; affiliations: string[] }[],
): Pick<PaperRecord, 'authors' | 'affiliations' | 'authorAffiliations'> {
  const named = people.filter(({ name }) => name);
  const positions = new Map<string, number>();
  const positionOf = (place: string): number => {
    if (!positions.has(place)) positions.set(place, positions.size);
    return positions.get(place) as number;
  };
  const own = named.map(({ affiliations }) => [...new Set(affiliations.filter(Boolean).map(positionOf))]);
  return {
    authors: named.map(({ name }) => name),
    affiliations: [...positions.keys()],
    authorAffiliations: positions.size > 0 ? own : undefined,
  };
}
