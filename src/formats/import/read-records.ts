import type { Observation } from '../../paper/record.ts';
import type { ChosenColumns } from './column-map.ts';
import type { Problem } from './entry.ts';
import { openExport } from './open-export.ts';

export interface FileRecords {
  format: string;
  records: (Observation & { line: number })[];
  unreadable: Problem[];
  /** Columns and values that were left out. */
  warnings: Problem[];
}

/**
 * All the records of a file in any format that `import` reads, without a database.
 * @example const { records, unreadable } = await readRecords('CNKI-export.txt');
 */
export async function readRecords(path: string, options: { columns?: ChosenColumns } = {}): Promise<FileRecords> {
  const { format, entries, columns } = await openExport(path, path, undefined, options.columns);
  const read: FileRecords = { format, records: [], unreadable: [], warnings: [] };
  let index = 0;
  for await (const entry of entries) {
    if ('reason' in entry) read.unreadable.push(entry);
    else {
      read.records.push({ ...entry.observation, depth: 'import', file: path, index, line: entry.line });
      read.warnings.push(...(entry.warnings ?? []).map((reason) => ({ line: entry.line, reason })));
    }
    index++;
  }
  return { ...read, warnings: [...columns.warnings(), ...read.warnings] };
}
