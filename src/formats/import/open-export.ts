import { createHash } from 'node:crypto';
import { open, stat } from 'node:fs/promises';
import { InputError } from '../../errors.ts';
import type { Observation } from '../../paper/record.ts';
import { readBytes, unreadableFile } from '../../read-text.ts';
import { say } from '../../words/message.ts';
import { type ChosenColumns, ColumnMap } from './column-map.ts';
import { type Entry, type Problem, problemAt } from './entry.ts';
import { LIMITS } from './limits.ts';
import { oldWorkbookRows } from './readers/old-workbook-rows.ts';
import { readTable } from './readers/read-table.ts';
import { workbookRows } from './readers/workbook-rows.ts';
import { tellFormat } from './tell-format.ts';
import { TextFile } from './text-file.ts';

const SIGNATURES = { gzip: '1f8b', zip: '504b', oldExcel: 'd0cf11e0', pdf: '25504446' };

export interface ExportFile {
  format: string;
  /** Of the content, so that the same file is known under any name. */
  sha256: string;
  entries: AsyncIterable<Entry>;
  /** Once the entries are read, it knows the columns that were left out. */
  columns: ColumnMap;
}

/** Refuses what is no file, and tells a binary one by its first bytes. */
export async function inspectFile(
  path: string,
  name: string,
): Promise<{ sizeBytes: number; kind: string | undefined }> {
  const refuse = (error: NodeJS.ErrnoException): never => {
    throw unreadableFile(name, error);
  };
  const stats = await stat(path).catch(refuse);
  if (!stats.isFile()) throw new InputError(say('fileNotRegular', { file: name }));
  if (stats.size === 0) throw new InputError(say('fileEmpty', { file: name }));
  const handle = await open(path).catch(refuse);
  const { buffer } = await handle.read(Buffer.alloc(4), 0, 4, 0).finally(() => handle.close());
  const kind = Object.entries(SIGNATURES).find(([, signature]) => buffer.toString('hex').startsWith(signature))?.[0];
  return { sizeBytes: stats.size, kind };
}

async function* withLastCutOff(entries: AsyncIterable<Entry>): AsyncGenerator<Entry> {
  let last: Entry | undefined;
  for await (const entry of entries) {
    if (last) yield last;
    last = entry;
  }
  if (last) yield problemAt(last.line, say('recordCutOff'));
}

/**
 * Tells a file's format and reads it through once, so that a damaged or oversized one is refused before any of it is
 * stored. Throws an `InputError` that names the file.
 */
export async function openExport(
  path: string,
  name = path,
  signal?: AbortSignal,
  chosen?: ChosenColumns,
): Promise<ExportFile> {
  const { sizeBytes, kind } = await inspectFile(path, name);
  const hash = createHash('sha256');
  const columns = new ColumnMap(chosen);
  if (kind === 'zip' || kind === 'oldExcel') {
    const bytes = await readBytes(path, kind === 'zip' ? LIMITS.workbookBytes : LIMITS.oldWorkbookBytes, name);
    const rows = kind === 'zip' ? workbookRows(bytes, name) : oldWorkbookRows(bytes, name);
    const format = kind === 'zip' ? 'xlsx' : 'xls';
    return { format, sha256: hash.update(bytes).digest('hex'), entries: readTable(rows, name, columns), columns };
  }
  const file = new TextFile(path, name, sizeBytes, kind === 'gzip');
  file.limitTo(LIMITS.jsonLinesBytes);
  const told = kind === 'pdf' ? undefined : await tellFormat(file, columns);
  if (!told) {
    file.limitTo(LIMITS.textBytes);
    throw new InputError(say('formatUnknown', { file: name }));
  }
  file.limitTo(told.maxBytes ?? LIMITS.textBytes);
  for await (const chunk of file.chunks()) {
    signal?.throwIfAborted();
    hash.update(chunk, 'utf16le');
  }
  const entries = file.endsInsideCharacter ? withLastCutOff(told.entries()) : told.entries();
  return { format: told.format, sha256: hash.digest('hex'), entries, columns };
}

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
      read.warnings.push(...(entry.warnings ?? []).map((said) => problemAt(entry.line, said)));
    }
    index++;
  }
  return { ...read, warnings: [...columns.warnings(), ...read.warnings] };
}
