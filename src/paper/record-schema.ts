import { z } from 'zod';
import { PAPER_TYPES, type PaperRecord } from './record.ts';

const text = z.string();
const texts = z.array(text);
const count = z.int().nonnegative();

/** Checks a record that comes from outside: a user's correction, or a file that claims to be Siku's own. */
export const recordSchema = z
  .object({
    type: z.enum(PAPER_TYPES),
    titleEn: text,
    authors: texts,
    authorsEn: texts,
    authorsCut: z.boolean(),
    affiliations: texts,
    authorAffiliations: z.array(z.array(count)),
    abstract: text,
    abstractEn: text,
    opening: text,
    keywords: texts,
    keywordsEn: texts,
    subjects: texts,
    publicationTypes: texts,
    venue: text,
    venueEn: text,
    date: text.regex(/^\d{4}(?:-\d\d){0,2}$/, 'expected YYYY, YYYY-MM or YYYY-MM-DD'),
    year: count.max(9999),
    volume: text,
    issue: text,
    pages: text,
    doi: text,
    otherDois: texts,
    issn: text,
    pmid: text,
    funds: texts,
    citedBy: count,
    retracted: z.boolean(),
    onlineFirst: z.boolean(),
    language: text,
    degree: text,
    supervisors: texts,
    editors: texts,
    proceedings: text,
    publisher: text,
    place: text,
    number: text,
    classCodes: texts,
    references: texts,
    sameAs: z.array(z.object({ source: text, id: text })),
  } satisfies Record<Exclude<keyof PaperRecord, 'title'>, z.ZodType>)
  .partial()
  .extend({ title: text.min(1) });

/** What is wrong with a user's value for a field, if anything. `null` clears a field, and `undefined` resets it. */
export function correctionFault(field: string, value: unknown): string | undefined {
  if (!Object.hasOwn(recordSchema.shape, field) || field === 'sameAs') return `a paper has no field "${field}"`;
  if (field === 'title' && (value === null || `${value}`.trim() === '')) return 'a paper needs a title';
  if (value === null || value === undefined) return undefined;
  const { error } = recordSchema.shape[field as keyof PaperRecord].safeParse(value);
  return error && `${field} cannot be ${JSON.stringify(value)} (${error.issues[0]?.message})`;
}
