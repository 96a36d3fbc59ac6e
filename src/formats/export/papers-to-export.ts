import type { Database } from '../../../db/database.ts';
import { dumpHistories } from '../../../db/papers/histories.ts';
import { type PaperScope, streamPapers } from '../../../db/papers/read.ts';
import type { Paper } from '../../paper/record.ts';
import type { ExportFormat } from './formats.ts';

/**
 * Batches for `exportPapers`, from the library as it is when the first is asked for. For JSON Lines each paper has its
 * `provenance`, from which an import rebuilds it.
 */
export function papersToExport(
  library: Database,
  selection: PaperScope & { ids?: number[] },
  format: ExportFormat,
): AsyncGenerator<Paper[]> {
  return library.streamAtOneMoment(async function* (db) {
    for await (const papers of streamPapers(db, selection)) {
      const histories = format === 'jsonl' ? await dumpHistories(db, papers) : undefined;
      yield histories ? papers.map((paper, at) => ({ ...paper, provenance: histories[at] })) : papers;
    }
  });
}
