import type { CellObject, WorkBook } from '@e965/xlsx';
import { InputError, messageOf } from '../../../errors.ts';
import { say } from '../../../words/message.ts';
import { LIMITS } from '../limits.ts';
import type { TextFile } from '../text-file.ts';
import type { TableRow } from './delimited-rows.ts';

function textOf(cell: CellObject | undefined): string {
  if (cell?.v instanceof Date) return cell.v.toJSON()?.slice(0, 10) ?? '';
  return cell?.t === 'e' ? '' : `${cell?.v ?? ''}`;
}

/** The rows of every sheet of a workbook of Excel 2003 or before: its bytes, or the text of one saved as XML. */
export async function* oldWorkbookRows(content: Uint8Array | string, name: string): AsyncGenerator<TableRow> {
  const { read } = await import('@e965/xlsx');
  let book: WorkBook;
  try {
    const type = typeof content === 'string' ? 'string' : 'buffer';
    book = read(content, { type, dense: true, cellDates: true, cellText: false, cellFormula: false, UTC: true });
  } catch (error) {
    throw new InputError(say('oldWorkbookUnreadable', { file: name, cause: messageOf(error) }));
  }
  for (const sheet of book.SheetNames) {
    // Unlike a loop over its length, this passes over the gaps in the list.
    for (const [at, cells] of Object.entries<CellObject[]>(book.Sheets[sheet]?.['!data'] ?? []))
      yield {
        line: Number(at) + 1,
        cells: Array.from(cells, textOf),
        sheet: book.SheetNames.length > 1 ? sheet : undefined,
      };
  }
}

export async function* xmlWorkbookRows(file: TextFile): AsyncGenerator<TableRow> {
  yield* oldWorkbookRows(await file.head(LIMITS.oldWorkbookBytes), file.name);
}
