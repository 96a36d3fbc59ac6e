import { stripVTControlCharacters } from 'node:util';
import { unwrap } from '../../../scrapers/kit/text/exported-text.ts';
import { markupText } from '../../../scrapers/kit/text/values.ts';
import type { PaperType } from '../../paper/record.ts';
import { readType } from './fields/read-type-and-language.ts';
import type { Field, TaggedRecord, TagTable } from './notations/tag-table.ts';

/** Whether a value says nothing. */
export const isVoid = (value: string): boolean =>
  /^(?:null|undefined|nan|none|#?n\/a|#(?:div\/0|value|ref|num|null)!|#name\?|-+)?$/i.test(value.trim());

/** A record's values, looked up by field. */
export class TagValues {
  readonly type: PaperType | undefined;
  readonly #table: TagTable;
  readonly #values = new Map<string, string[]>();
  readonly #columns: TaggedRecord['tags'] | undefined;

  constructor({ tags, isRow }: TaggedRecord, table: TagTable) {
    this.#columns = isRow ? tags : undefined;
    this.#table = table;
    for (const [key, value] of tags) {
      if (!table.knows(key) || isVoid(value)) continue;
      const text = stripVTControlCharacters(value);
      if (!this.#values.get(key)?.push(text)) this.#values.set(key, [text]);
    }
    const types = this.every('type').map(readType);
    const implied = this.has('学位授予单位') ? 'thesis' : this.has('会议名称') ? 'conference' : undefined;
    this.type = types.find((type) => type !== 'other') ?? implied ?? types[0];
  }

  has(key: string): boolean {
    return this.#values.has(key);
  }

  /** In a table that was exported without this field, its absence says nothing of the paper. */
  lacksColumn(field: Field): boolean {
    return this.#columns?.every(([key]) => !this.#table.tagsOf(field).includes(key)) ?? false;
  }

  /** The values, as written, of the best tag that is there. */
  raw(field: Field): string[] {
    const key = this.#table.tagsOf(field, this.type).find((tag) => this.#values.has(tag));
    return this.#values.get(key ?? '') ?? [];
  }

  /** The same as plain text. */
  list(field: Field): string[] {
    return this.raw(field).map((value) => markupText(unwrap(value)));
  }

  first(field: Field): string {
    const [value] = this.raw(field);
    return value ? markupText(unwrap(value)) : '';
  }

  /** The values, as written, of all the field's tags. */
  every(field: Field): string[] {
    return this.#table
      .tagsOf(field, this.type)
      .filter((key) => this.#values.has(key))
      .flatMap((key) => this.#values.get(key) ?? [])
      .map((value) => value.trim());
  }
}
