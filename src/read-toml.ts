import { parse, TomlError } from 'smol-toml';
import type { z } from 'zod';
import { InputError, messageOf } from './errors.ts';
import { readText } from './read-text.ts';

const MAX_TOML_BYTES = 1_000_000;

function describeIssue(issue: z.core.$ZodIssue): string {
  if (issue.code === 'unrecognized_keys') return `unknown key "${[...issue.path, issue.keys[0]].join('.')}"`;
  return `${issue.path.join('.')}: ${issue.message}`;
}

/** Reads and validates a TOML file. Its errors name the line or key but never quote the file, which may hold a password. */
export async function readToml<Schema extends z.ZodType>(path: string, schema: Schema): Promise<z.infer<Schema>> {
  const text = await readText(path, MAX_TOML_BYTES);
  let data: unknown;
  try {
    data = parse(text, { maxDepth: 20 });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const hint = /escape/.test(messageOf(error)) ? '; put text with backslashes, such as a path, in single quotes' : '';
    throw new InputError(`${path}, line ${error.line}: ${messageOf(error)}${hint}.`);
  }
  const result = schema.safeParse(data);
  if (!result.success) throw new InputError(`${path}: ${result.error.issues.slice(0, 3).map(describeIssue).join('; ')}.`);
  return result.data;
}
