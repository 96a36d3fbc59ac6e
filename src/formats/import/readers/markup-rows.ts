import { Parser } from 'htmlparser2';
import { InputError } from '../../../errors.ts';
import { say } from '../../../words/message.ts';
import { type Problem, problemAt } from '../entry.ts';
import { LIMITS } from '../limits.ts';
import type { TextFile } from '../text-file.ts';
import type { TableRow } from './delimited-rows.ts';

export interface MarkupRow {
  line: number;
  /** Each cell's element name and text. In XML the text starts with the attribute `name`, where there is one. */
  cells: [name: string, text: string][];
}

export interface MarkupShape {
  xml: boolean;
  isRow(name: string): boolean;
  isCell(name: string, parent: string | undefined): boolean;
}

const BLOCKS = 'html|head|body|table|t[rdh]|thead|tbody|tfoot|style|script|meta|link|col|colgroup|\\w+:\\w+';
const INLINES = 'title|caption|br|p|div|span|font|a|b|i|u|em|strong|su[bp]|img';
/** CNKI escapes nothing, so a cell may hold `a<b`. */
const NO_TAG = new RegExp(`<(?![!?]|/?(?:${BLOCKS})[\\s>/]|/?(?:${INLINES})(?:\\s?/?>|\\s+[\\w:-]+=))`, 'gi');
const TAG_START_CHARS = 100;

/** The rows of an HTML table, or the records of XML whose children are fields. */
export async function* markupRows(
  file: TextFile,
  { xml, isRow, isCell }: MarkupShape,
): AsyncGenerator<MarkupRow | Problem> {
  let rows: MarkupRow[] = [];
  let row: MarkupRow | undefined;
  let cell: [string, string] | undefined;
  let [line, rowChars, spanned] = [1, 0, 0];
  const open: string[] = [];
  const parser = new Parser(
    {
      onopentag(name, { colspan, name: label = '' }) {
        if (open.push(name) > LIMITS.markupDepth)
          throw new InputError(
            say('faultAtLine', { file: file.name, line, cause: say('nestsTooDeep', { limit: LIMITS.markupDepth }) }),
          );
        if (isRow(name)) [row, cell, rowChars] = [{ line, cells: [] }, undefined, 0];
        else if (cell && /^(?:br|p|div)$/.test(name)) cell[1] += '\n';
        else if (cell && name === 'author') cell[1] += ';';
        else if (row && !cell && isCell(name, open.at(-2))) {
          for (; spanned > 0 && row.cells.length > 0; spanned--) row.cells.push([name, '']);
          [cell, spanned] = [[name, xml ? label : ''], Math.min(Number(colspan ?? 1), 100) - 1];
          row.cells.push(cell);
        }
      },
      ontext(text) {
        if (cell) cell[1] += text;
      },
      onclosetag(name) {
        open.pop();
        if (name === cell?.[0]) cell = undefined;
        if (!row || !isRow(name)) return;
        rows.push(row);
        row = undefined;
      },
    },
    { xmlMode: xml },
  );
  const write = (text: string): void => {
    for (const piece of (xml ? text : text.replace(NO_TAG, '&lt;')).split(/(?<=\n)/)) {
      parser.write(piece);
      rowChars += piece.length;
      if (piece.endsWith('\n')) line++;
    }
    if (rowChars > LIMITS.entryChars) throw file.tooLong(line);
  };
  let held = '';
  for await (const chunk of file.chunks()) {
    const text = held + chunk;
    // A tag near the end may go on in the next chunk.
    const tagAt = text.lastIndexOf('<');
    held = tagAt >= 0 && text.length - tagAt < TAG_START_CHARS ? text.slice(tagAt) : '';
    write(text.slice(0, text.length - held.length));
    yield* rows;
    rows = [];
  }
  write(held);
  yield* rows;
  if (row) yield problemAt(row.line, say('recordCutOff'));
}

/** The rows of the tables in a web page, which is what CNKI's `.xls` is. */
export async function* htmlRows(file: TextFile): AsyncGenerator<TableRow | Problem> {
  const shape = { xml: false, isRow: (name: string) => name === 'tr', isCell: (name: string) => /^t[dh]$/.test(name) };
  for await (const row of markupRows(file, shape)) {
    yield 'reason' in row ? row : { line: row.line, cells: row.cells.map(([, text]) => text) };
  }
}
