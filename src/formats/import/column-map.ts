import { InputError } from '../../errors.ts';
import { chosenKey, FIELDS, type Field, tagKey } from './dialects/tag-table.ts';
import type { Problem } from './entry.ts';
import { likelyField, wordsOf } from './likely-field.ts';
import { isVoid } from './tag-values.ts';

/** The field that each named column or tag holds, as in `{ Zeitschrift: 'venue' }`. The field `none` leaves it out. */
export type ChosenColumns = Record<string, string>;

const NONE = 'none';
const OWN_USE: Field[] = ['pageCount', 'citation', 'notes', 'provider', 'id'];
const CHOICES = [...FIELDS.filter((field) => !OWN_USE.includes(field)), NONE];
const MAX_NAMED = 100;

/** What exports say of their own keeping, of access and of use. None of it is a paper's field. */
const HOUSEKEEPING = new RegExp(
  [
    /\b(?:\w*ids?|isbns?|coden|orcids?|counts?|(?:gs)?rank|score|usage|e-?mails?|urls?|links?|notes?|tags|user \d+)\b/,
    /^(?:key|no|#|sources|month|day|age|ecc|cn)$|access|licen[cs]e|copyright|rights|correspond|reprint|attachments/,
    /added|modified|\b(?:entry|query|create|retrieved) date|date of export|science record|short(?:ened)? title|num(?:ber of)? pages|\bper (?:year|author)/,
    /序号|编号|流水号|下载|核心|影响因子|基金类别|国内刊号/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

/** Checks what the user chose, and gives each column's field by the column's key. */
export function readChosenColumns(chosen: ChosenColumns = {}): Map<string, { name: string; field: string }> {
  return new Map(
    Object.entries(chosen).map(([name, given]) => {
      const field = CHOICES.find((choice) => tagKey(choice) === tagKey(`${given}`));
      if (!field)
        throw new InputError(
          `The column "${name}" cannot be read as "${given}". The fields are ${CHOICES.join(', ')}.`,
        );
      return [tagKey(name) || name.trim(), { name, field }];
    }),
  );
}

/** The columns, or tags, of one file: those that the user mapped, and those that nobody knows. */
export class ColumnMap {
  readonly #chosen: ReturnType<typeof readChosenColumns>;
  readonly #met = new Set<string>();
  /** Those that need no mention are kept too, so that each name is judged once. */
  readonly #unknown = new Map<string, { line: number; field?: Field } | undefined>();

  constructor(chosen?: ChosenColumns) {
    this.#chosen = readChosenColumns(chosen);
  }

  maps(field: Field): boolean {
    return [...this.#chosen.values()].some((chosen) => chosen.field === field);
  }

  fieldOf(name: string): string | undefined {
    const chosen = this.#chosen.size > 0 ? this.#chosen.get(tagKey(name) || name.trim()) : undefined;
    if (chosen) this.#met.add(chosen.name);
    return chosen?.field;
  }

  keyOf(name: string): string | undefined {
    const field = this.fieldOf(name);
    return field && chosenKey(field);
  }

  noteUnknown(name: string, value: string, line: number): void {
    if (!name || this.#unknown.has(name) || this.#unknown.size >= MAX_NAMED || isVoid(value)) return;
    const isQuiet = this.fieldOf(name) || (HOUSEKEEPING.test(wordsOf(name)) && likelyField('', value) !== 'doi');
    const field = likelyField(name, value);
    // A file that is being read has its titles.
    this.#unknown.set(name, isQuiet ? undefined : { line, field: field === 'title' ? undefined : field });
  }

  warnings(): Problem[] {
    const absent = [...this.#chosen.values()]
      .filter(({ name }) => !this.#met.has(name))
      .map(({ name, field }) => ({ line: 1, reason: `the file has no column "${name}" to read as ${field}` }));
    const unknown = [...this.#unknown].flatMap(([name, found]) => (found ? { name, ...found } : []));
    const example = unknown.find(({ field }) => field) ?? unknown[0];
    if (!example) return absent;
    const names = unknown.map(({ name }) => `"${name}"`).join(', ');
    const option = `--column "${example.name}=${example.field ?? 'FIELD'}"`;
    const reason =
      unknown.length > 1
        ? `Siku does not know the columns ${names}; to read one, add an option such as ${option}`
        : `Siku does not know the column ${names}; to read it, add an option such as ${option}`;
    return [...absent, { line: example.line, reason }];
  }
}
