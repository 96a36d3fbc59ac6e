import { z } from '@hono/zod-openapi';
import { FIELDS, type Field, isList, PAPER_FIELDS, type PaperField } from '../../paper/fields.ts';
import type { Paper } from '../../paper/record.ts';
import { KIND_SCHEMAS } from '../../paper/record-schema.ts';

const text = z.string().nullable();

function schemaOf(name: PaperField): z.ZodType {
  const { kind, core, about }: Field = FIELDS[name];
  const schema: z.ZodType = about ? KIND_SCHEMAS[kind].describe(about) : KIND_SCHEMAS[kind];
  if (!core) return schema.optional();
  return isList(name) || name === 'type' || name === 'title' ? schema : schema.nullable();
}

export const paperSchema = z
  .object({
    id: z.int(),
    ...Object.fromEntries(PAPER_FIELDS.map((name) => [name, schemaOf(name)])),
    addedAt: z.string(),
    sources: z.array(z.object({ source: z.string(), id: text, url: text, file: text, index: z.int().nullable() })),
  })
  .openapi('Paper') as unknown as z.ZodType<Paper>;
