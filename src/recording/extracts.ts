import { join } from 'node:path';
import { z } from 'zod';
import type { Extract } from '../access/transport.ts';
import { InputError } from '../errors.ts';
import { readText } from '../read-text.ts';
import { MAX_HAR_BYTES } from './har/har.ts';

export const RECORDS_FILE = 'records.jsonl';

const lineSchema = z.looseObject({ source: z.string(), key: z.string() });
export type RecordLine = z.infer<typeof lineSchema>;

export const identityOf = ({ source, key }: Pick<Extract, 'source' | 'key'>): string => `${source}\n${key}`;

/** What a run extracted: one record for each thing at each source, whatever order it came in. */
export class Extracts {
  readonly #kept = new Map<string, Extract>();

  keep(extract: Extract): void {
    const known = this.#kept.get(identityOf(extract));
    const fields = JSON.parse(JSON.stringify(extract.fields));
    // A row that is listed again must not undo its detail.
    const yields = known?.paper?.isWhole && !extract.paper?.isWhole;
    const merged = yields
      ? { ...known, fields: { ...fields, ...known.fields } }
      : { ...extract, fields: { ...known?.fields, ...fields } };
    this.#kept.set(identityOf(extract), merged);
  }

  get all(): Extract[] {
    return [...this.#kept.keys()].sort().map((identity) => this.#kept.get(identity) as Extract);
  }
}

export const lineOf = ({ source, key, fields }: Extract): RecordLine =>
  Object.assign({ source, key }, fields, { source, key });

export const recordsText = (lines: RecordLine[]): string => lines.map((line) => `${JSON.stringify(line)}\n`).join('');

export async function readRecords(folder: string): Promise<RecordLine[]> {
  const path = join(folder, RECORDS_FILE);
  const lines = (await readText(path, MAX_HAR_BYTES)).split('\n');
  return lines.flatMap((line, at) => {
    try {
      return line.trim() ? [lineSchema.parse(JSON.parse(line))] : [];
    } catch {
      throw new InputError(`${path}, line ${at + 1}: expected a JSON object with "source" and "key".`);
    }
  });
}
