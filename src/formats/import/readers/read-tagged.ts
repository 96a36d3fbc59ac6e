import { say } from '../../../words/message.ts';
import type { ColumnMap } from '../column-map.ts';
import { type Entry, problemAt } from '../entry.ts';
import { LIMITS } from '../limits.ts';
import { COCHRANE } from '../notations/cochrane.ts';
import { COLUMNS, columnKey } from '../notations/columns.ts';
import { ENDNOTE } from '../notations/endnote.ts';
import { BRACKETED, CNKI_CUSTOM } from '../notations/labelled.ts';
import { NOTEEXPRESS } from '../notations/noteexpress.ts';
import { PUBMED } from '../notations/pubmed.ts';
import { REFWORKS, REFWORKS_WITH_COLONS } from '../notations/refworks.ts';
import { RIS } from '../notations/ris.ts';
import { type LineNotation, type TaggedRecord, tagKey } from '../notations/tag-table.ts';
import { WEB_OF_SCIENCE } from '../notations/web-of-science.ts';
import type { TextFile } from '../text-file.ts';
import { toEntry } from '../to-entry.ts';

/** Every format of tagged lines. A new one is a table, and a name here. */
export const LINE_NOTATIONS: LineNotation[] = [
  RIS,
  PUBMED,
  ENDNOTE,
  NOTEEXPRESS,
  REFWORKS,
  REFWORKS_WITH_COLONS,
  COCHRANE,
  WEB_OF_SCIENCE,
  CNKI_CUSTOM,
  BRACKETED,
];

/** A rule between records, or after a blank line the next one's number: `[2]`, `2.`, `2/50`, `Record #2 of 50`. */
const RULE = /^[-=_*]{5,}$/;
const COUNTER = /^[[<(]?\d{1,7}(?:\/\d{1,7})?[\]>).]?$|^Record #\d+ of \d+$/;

/** The key and value of a line that opens a value, and its tag as written. */
export function readTag(
  text: string,
  notation: LineNotation,
  columns?: ColumnMap,
): [key: string, value: string, name: string] | undefined {
  // Where a wrapped line is told by its indent, an indented tag is only text.
  const line = notation.source && notation.itemized ? text : text.trimStart();
  const match = notation.tagLine.exec(line);
  if (!match?.[1]) return undefined;
  const key = columns?.keyOf(match[1]) ?? (notation.table === COLUMNS ? columnKey(match[1]) : tagKey(match[1]));
  const value = line.slice(match[0].length).trim();
  return [key, notation.tidy?.(key, value) ?? value, match[1]];
}

/** Gathers lines into records. */
class RecordBuilder {
  readonly #notation: LineNotation;
  readonly #titleKey: (key: string) => boolean;
  record: TaggedRecord | undefined;
  chars = 0;
  #title: string | undefined;
  /** Where the last paragraph after the title began: a record that lost its opening tag starts there. */
  #paragraph: { at: number; line: number } | undefined;
  #afterBlank = false;
  /** Of the value that is being read. */
  #firstLine = '';

  constructor(notation: LineNotation) {
    this.#notation = notation;
    this.#titleKey = (key) => notation.table.tagsOf('title').includes(key);
  }

  close(): TaggedRecord | undefined {
    const { record } = this;
    this.record = this.#title = this.#paragraph = undefined;
    this.chars = 0;
    return record;
  }

  /** Returns the record before, if this tag opens another. */
  addTag(key: string, value: string, line: number): TaggedRecord | undefined {
    const { starts, table } = this.#notation;
    const tags = this.record?.tags ?? [];
    const labelled = table === COLUMNS;
    if (this.#afterBlank && (this.#title || labelled)) this.#paragraph = { at: tags.length, line };
    let closed: TaggedRecord | undefined;
    if (starts.includes(key)) closed = this.close();
    else if (labelled ? key === this.#title || key === tags[0]?.[0] : key === this.#title && this.#paragraph) {
      const from = this.#paragraph ?? { at: tags.length, line };
      closed = this.close();
      this.record = { line: from.line, tags: tags.splice(from.at) };
    }
    // Such as Web of Science's FN, VR and EF, which stand outside the records.
    if (!this.record && !starts.includes(key) && !table.knows(key)) return closed;
    this.record ??= { line, tags: [] };
    this.record.tags.push([key, value]);
    this.#firstLine = value.slice(0, 1000);
    if (this.#titleKey(key)) this.#title ??= key;
    this.chars += key.length + value.length;
    this.#afterBlank = false;
    return closed;
  }

  addText(text: string): void {
    const last = this.record?.tags.at(-1);
    const followsBlank = this.#afterBlank;
    const isGap = !text || RULE.test(text) || (followsBlank && COUNTER.test(text));
    this.#afterBlank ||= isGap;
    if (isGap || !last) return;
    const [key, value] = last;
    // Only an abstract has paragraphs. Other text after a blank line is a heading or a note between records.
    const isAbstract = (['abstract', 'abstractEn'] as const).some((field) =>
      this.#notation.table.tagsOf(field).includes(key),
    );
    if (followsBlank && !isAbstract) return;
    if (this.#notation.isNextItem?.(key, this.#firstLine + text)) this.record?.tags.push([key, text]);
    else last[1] = `${value}\n${text}`;
    this.chars += text.length;
    this.#afterBlank = false;
  }
}

/** Users join the downloads of several sites into one file. */
function otherNotationOpenedBy(text: string, current: LineNotation): LineNotation | undefined {
  return LINE_NOTATIONS.find((notation) => {
    const [key = '', value = ''] = (notation.tagLine !== current.tagLine && readTag(text, notation)) || [];
    return notation.starts.includes(key) && /^(?:(?:C[DN]-?)?\d+|[A-Z][A-Za-z/, ]{0,25})$/.test(value);
  });
}

/** The sites close every record with their own name or a link. */
const isSigned = (tags: TaggedRecord['tags'], { table }: LineNotation): boolean =>
  tags.some(([key]) => table.tagsOf('provider').includes(key) || table.tagsOf('url').includes(key));

/** The one reader of every format of tagged lines. */
export async function* readTagged(file: TextFile, first: LineNotation, columns: ColumnMap): AsyncGenerator<Entry> {
  let [notation, builder] = [first, new RecordBuilder(first)];
  let [hasEndTags, afterBlank] = [false, false];
  let [records, signed] = [0, 0];
  for await (const { text, line } of file.lines()) {
    const other = (afterBlank || !builder.record) && otherNotationOpenedBy(text, notation);
    if (other) {
      if (builder.record) yield toEntry(builder.record, notation);
      [notation, builder, hasEndTags] = [other, new RecordBuilder(other), false];
    }
    const tag = readTag(text, notation, columns);
    afterBlank = !tag && !text.trim();
    let closed: TaggedRecord | undefined;
    if (!tag) builder.addText(text.trim());
    else if (tag[0] !== notation.end) closed = builder.addTag(tag[0], tag[1], line);
    else [closed, hasEndTags] = [builder.close(), true];
    if (
      tag &&
      builder.record &&
      !notation.table.knows(tag[0]) &&
      !notation.starts.includes(tag[0]) &&
      !notation.unused?.test(tag[2])
    )
      columns.noteUnknown(tag[2], tag[1], line);
    if (closed) {
      records++;
      if (isSigned(closed.tags.slice(-3), notation)) signed++;
      yield toEntry(closed, notation);
    }
    if (builder.chars > LIMITS.entryChars) throw file.tooLong(line);
  }
  const last = builder.close();
  if (!last) return;
  const isCut = hasEndTags || (file.unendedLine && records > 1 && signed === records && !isSigned(last.tags, notation));
  yield isCut ? problemAt(last.line, say('recordCutOff')) : toEntry(last, notation);
}
