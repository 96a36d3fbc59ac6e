import { OpenAPIHono, z } from '@hono/zod-openapi';
import { InputError } from '../../errors.ts';
import { schemaFault } from '../../formats/schema-fault.ts';
import { say } from '../../words/message.ts';

/** What the English beside it says, as a code with values, which the page words in its own language. */
export const saidSchema = z
  .any()
  .optional()
  .describe('The same as `{ code, values }`, or as text where it has no code.');

const errorSchema = z
  .object({
    error: z.string(),
    said: saidSchema,
    reason: z.string().optional().describe('For a malformed query: what is wrong, without the place.'),
    position: z.int().optional().describe('For a malformed query: where the fault is, from 0.'),
  })
  .openapi('Error');

export const idSchema = z.coerce.number().int().positive();
export const idParams = z.object({ id: idSchema });
export const projectSchema = z.string().trim().min(1).max(100).describe('The review that the run belongs to.');

/** One area's routes. Input that fails its schema becomes an `InputError` that names the field. */
export function newRoutes(): OpenAPIHono {
  return new OpenAPIHono({
    defaultHook(result) {
      if (result.success) return;
      throw new InputError(say('requestInvalid', { faults: result.error.issues.slice(0, 3).map(schemaFault) }));
    },
  });
}

interface Json<Schema> {
  content: { 'application/json': { schema: Schema } };
}

/** A JSON request body. Being required, it is validated whatever content type the client claims. */
export function jsonBody<Schema extends z.ZodType>(schema: Schema): { body: Json<Schema> & { required: true } } {
  return { body: { required: true, content: { 'application/json': { schema } } } };
}

export const errorReply = {
  default: { description: 'Why it was refused, or failed', content: { 'application/json': { schema: errorSchema } } },
};

/** The replies of a route that answers with JSON. */
export function jsonReply<Schema extends z.ZodType>(
  description: string,
  schema: Schema,
): { 200: Json<Schema> & { description: string } } {
  return { 200: { description, content: { 'application/json': { schema } } }, ...errorReply };
}
