import { recordSchema } from '../../paper/record-schema.ts';
import type { ColumnMap } from './column-map.ts';
import { COLUMNS, columnKey } from './dialects/columns.ts';
import { isCslItem } from './dialects/csl.ts';
import { likelyField } from './likely-field.ts';
import type { JsonRow } from './readers/json-rows.ts';

const isPaperField = (name: string): boolean => Object.hasOwn(recordSchema.shape, name);
/** Beside `title`, these keys have a meaning of their own. */
const OWN_KEYS = ['source', 'author', 'journal', 'keyword'];

/** An object whose keys are a paper's field names, where the user mapped them or Siku knows them as columns. */
export function withFieldNames(row: JsonRow, columns: ColumnMap): JsonRow {
  if ('provenance' in row.object || isCslItem(row.object)) return row;
  const object = { ...row.object };
  for (const [name, value] of Object.entries(row.object)) {
    const chosen = columns.fieldOf(name);
    if (chosen) {
      delete object[name];
      object[chosen] = value;
    } else if (!isPaperField(name) && !OWN_KEYS.includes(name)) {
      const field = COLUMNS.fieldOf(columnKey(name));
      if (field && isPaperField(field) && 'title' in row.object) object[field] ??= value;
      // Programs add many keys, so only one that suggests a field is named.
      if (!field && likelyField(name))
        columns.noteUnknown(name, `${JSON.stringify(value)}`.replace(/^\W+/, ''), row.line);
    }
  }
  return { ...row, object };
}
