import { z } from 'zod';
import { type Message, say } from '../words/message.ts';
import { FIELD_NAMES, FIELDS, type FieldName, type Kinds, PAPER_FIELDS } from './fields.ts';
import { PAPER_TYPES, type PaperRecord } from './record.ts';

const text = z.string();
const count = z.int().nonnegative();

export const KIND_SCHEMAS: { [Kind in keyof Kinds]: z.ZodType<Kinds[Kind]> } = {
  text,
  list: z.array(text),
  names: z.array(text),
  count,
  flag: z.boolean(),
  type: z.enum(PAPER_TYPES),
  positions: z.array(z.array(count)),
  sourceIds: z.array(z.object({ source: text, id: text })),
};

const shape: Record<string, z.ZodType> = {
  ...Object.fromEntries(FIELD_NAMES.map((name) => [name, KIND_SCHEMAS[FIELDS[name].kind].optional()])),
  title: text.min(1),
  date: text.regex(/^\d{4}(?:-\d\d){0,2}$/, 'expected YYYY, YYYY-MM or YYYY-MM-DD').optional(),
  year: count.max(9999).optional(),
} satisfies Partial<Record<FieldName, z.ZodType>>;

/** Checks a record that comes from outside: a user's correction, or a file that claims to be Siku's own. */
export const recordSchema = z.object(shape) as unknown as z.ZodType<PaperRecord>;

/** What is wrong with a user's value for a field, if anything. `null` clears a field, and `undefined` resets it. */
export function correctionFault(field: string, value: unknown): Message | undefined {
  if (!PAPER_FIELDS.some((name) => name === field)) return say('noSuchField', { field });
  if (field === 'title' && (value === null || `${value}`.trim() === '')) return say('titleNeeded');
  const issue = value === null || value === undefined ? undefined : shape[field]?.safeParse(value).error?.issues[0];
  return issue && say('unfitValue', { field, value: JSON.stringify(value), cause: issue.message });
}
