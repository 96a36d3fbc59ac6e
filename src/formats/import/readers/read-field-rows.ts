import type { ColumnMap } from '../column-map.ts';
import { columnKey } from '../dialects/columns.ts';
import { EMBASE_TABLE } from '../dialects/database-tables.ts';
import type { TaggedRecord } from '../dialects/tag-table.ts';
import type { Entry } from '../entry.ts';
import { LIMITS } from '../limits.ts';
import type { TextFile } from '../text-file.ts';
import { toEntry } from '../to-entry.ts';
import { delimitedRows } from './delimited-rows.ts';

/** Embase's CSV with "fields by row": a row is a field's name and its values, and the title opens a record. */
export async function* readFieldRows(file: TextFile, columns: ColumnMap): AsyncGenerator<Entry> {
  let record: TaggedRecord | undefined;
  let chars = 0;
  for await (const row of delimitedRows(file, ',')) {
    if ('reason' in row) {
      yield row;
      continue;
    }
    const [name = '', ...values] = row.cells;
    const key = columns.keyOf(name) ?? columnKey(name);
    if (key === 'title') {
      if (record) yield toEntry(record, EMBASE_TABLE);
      [record, chars] = [{ line: row.line, tags: [] }, 0];
    }
    if (record && !EMBASE_TABLE.table.knows(key) && !EMBASE_TABLE.unused?.test(name))
      columns.noteUnknown(name, values.join(), row.line);
    for (const value of values) record?.tags.push([key, value]);
    chars += row.cells.join().length;
    if (chars > LIMITS.entryChars) throw file.tooLong(row.line);
  }
  if (record) yield toEntry(record, EMBASE_TABLE);
}
