import { pipeline, Readable } from 'node:stream';
import { CsvError, parse } from 'csv-parse';
import { say } from '../../../words/message.ts';
import { type Problem, problemAt } from '../entry.ts';
import { LIMITS } from '../limits.ts';
import type { TextFile } from '../text-file.ts';

export interface TableRow {
  line: number;
  cells: string[];
  /** Which table of the file it is in, where there are several. */
  sheet?: string;
  /** The file ends in this row, with no line end. */
  isUnended?: boolean;
}

/** The rows of CSV or tab-separated text, whatever their columns. */
export async function* delimitedRows(
  file: TextFile,
  delimiter: string,
  quoted = true,
): AsyncGenerator<TableRow | Problem> {
  let isCutOff = false;
  const parser = parse({
    delimiter,
    quote: quoted,
    record_delimiter: '\n',
    relax_quotes: true,
    relax_column_count: true,
    ltrim: delimiter !== '\t',
    max_record_size: LIMITS.entryChars,
    // Thrown, an open quote at the end would lose the rows that are still buffered.
    skip_records_with_error: true,
    on_skip: (error) => {
      if (error?.code === 'CSV_QUOTE_NOT_CLOSED') isCutOff = true;
      else parser.destroy(error);
    },
  });
  let line = 1;
  try {
    // The pipeline hands a fault of either stream to the loop.
    for await (const cells of pipeline(Readable.from(file.chunks()), parser, () => {}) as AsyncIterable<string[]>) {
      const breaks = cells.reduce((sum, cell) => sum + (cell.match(/\n/g)?.length ?? 0), 0);
      // A quote that was never closed takes in all the rows up to the next quote.
      const swallows = (cell: string): boolean => /^"[^"\n]*\n/.test(cell) && cell.includes('"', 1);
      if (breaks > 0 && cells.some(swallows))
        yield problemAt(line, say('quoteSwallowsLines', { from: line, to: line + breaks }));
      else yield { line, cells, isUnended: line + breaks === file.unendedLine };
      line += 1 + breaks;
    }
  } catch (error) {
    throw error instanceof CsvError ? file.tooLong(line) : error;
  }
  if (isCutOff) yield problemAt(line, say('quoteSwallowsRest'));
}
