import { setMaxListeners } from 'node:events';
import { join } from 'node:path';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { chunks } from '../../../../db/chunks.ts';
import type { Database } from '../../../../db/database.ts';
import { getPages, type Page, storedMarkupOf, streamPages } from '../../../../db/pages/pages.ts';
import { pageIdsOfRuns } from '../../../../db/pages/visits.ts';
import type { PaperScope } from '../../../../db/papers/read.ts';
import { pickRuns, type Run } from '../../../../db/runs/runs.ts';
import { InputError } from '../../../errors.ts';
import { shortfallsOf } from '../../../formats/report/shortfalls.ts';
import { writeWhole } from '../../../formats/write-whole.ts';
import { choosePageFormat, pageFileName, pageText } from '../../../site/export/page-formats.ts';
import { tableChunks } from '../../../site/export/page-table.ts';
import { siteReport } from '../../../site/site-report.ts';
import { type Message, say } from '../../../words/message.ts';
import type { CommonArguments } from '../../command.ts';
import { withMoment } from '../../options/library.ts';
import { writeOptionsFor } from '../../options/write.ts';
import { stdoutFile } from '../../output/terminal.ts';
import { tellExported } from './outcome.ts';

interface PageExport extends CommonArguments {
  query?: string;
  glossary?: boolean;
  format?: string;
  out?: string;
  force?: boolean;
}

async function* chosenPages(
  db: Database,
  { query, glossary }: Pick<PageExport, 'query' | 'glossary'>,
  runs: Run[] | undefined,
): AsyncGenerator<Page> {
  const runIds = runs?.map(({ id }) => id);
  const ofRuns = runIds && (await pageIdsOfRuns(db, runIds));
  const hits = query
    ? await (await import('../../../search/search.ts')).matchingPageIds(db, query, { glossary })
    : undefined;
  const ids = hits?.filter((id) => ofRuns?.has(id) ?? true) ?? (ofRuns && [...ofRuns].sort((a, b) => a - b));
  if (!ids) return yield* streamPages(db);
  for (const some of chunks(ids, 100)) yield* await getPages(db, some);
}

async function pageShortfalls(db: Database, runs: Run[]): Promise<Message[]> {
  const shortfalls: Message[] = [];
  const wholeSites = new Set<string>();
  for (const run of runs) {
    if (run.kind === 'site') {
      const { url, complete, state } = await siteReport(db, run.id);
      // Newest first, so a whole crawl makes good the earlier ones of its site.
      if (complete) wholeSites.add(url);
      if (!wholeSites.has(url))
        shortfalls.push(
          say(state === 'done' ? 'siteRunCutShort' : state === 'running' ? 'siteRunRunning' : 'siteRunPartial', {
            run: run.id,
            url,
          }),
        );
    } else if ((await pageIdsOfRuns(db, [run.id])).size > 0) shortfalls.push(...(await shortfallsOf(db, [run])));
  }
  return shortfalls;
}

/** `siku export --pages`. */
export async function exportPages(
  { query, glossary, out, force, ...options }: PageExport,
  scope: PaperScope,
): Promise<void> {
  const { format, isFolder } = choosePageFormat({ format: options.format, out });
  if (format === 'xlsx' && out === undefined && process.stdout.isTTY)
    throw new InputError('A workbook is not text; name a file with --out.');
  await withMoment(options, async ({ db, location }) => {
    const runs = await pickRuns(db, scope);
    const pages = () =>
      chosenPages(db, { query, glossary }, scope.runIds || scope.project !== undefined ? runs : undefined);
    let count = 0;
    const textOf = async (page: Page): Promise<string> =>
      pageText(page, format, format === 'md' ? await storedMarkupOf(db, page.id) : null);
    async function* texts(): AsyncGenerator<string | Uint8Array> {
      if (format === 'csv' || format === 'xlsx') count = yield* tableChunks(pages, format);
      else
        for await (const page of pages()) yield (count++ > 0 && format !== 'jsonl' ? '\n' : '') + (await textOf(page));
    }
    async function fillFolder(folder: string, open: (path: string) => Promise<Writable>): Promise<void> {
      for await (const page of pages()) {
        await pipeline([await textOf(page)], await open(join(folder, pageFileName(page, format))));
        count++;
      }
    }
    if (out === undefined) await pipeline(texts, stdoutFile());
    else {
      const writing = await writeOptionsFor([out], { force, location });
      if (writing.signal) setMaxListeners(0, writing.signal);
      await writeWhole(writing, async ({ open }) =>
        isFolder ? fillFolder(out, open) : pipeline(texts, await open(out)),
      );
    }
    tellExported('pages', count, out, await pageShortfalls(db, runs));
  });
}
