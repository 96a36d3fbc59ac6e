import { InputError } from '../../errors.ts';
import type { ImportResult } from '../../formats/import/import-files.ts';
import { defineCommand, EXIT, jsonOption, libraryOptions, numberOption, onStop, textOption } from '../command.ts';
import { withLibraryToFill } from '../options/library.ts';
import { print, printJson, table, tell } from '../output/terminal.ts';

const PROGRESS_EVERY_MS = 3_000;
const WARNINGS_SHOWN = 5;

function readColumn(text: string): [name: string, field: string] {
  const [, name, field] = /^(.+)[=＝](.+)$/.exec(text) ?? [];
  if (!name || !field) throw new InputError(`--column takes NAME=FIELD, such as "Zeitschrift=venue", not "${text}".`);
  return [name, field];
}

function tellProblems({ files, refused }: ImportResult): void {
  for (const { file, problems, unreadable, warnings } of files) {
    for (const { line, reason } of warnings.slice(0, WARNINGS_SHOWN))
      tell(`${file}:${line}: value left out: ${reason}`);
    if (warnings.length > WARNINGS_SHOWN) tell(`${file}: more values were left out; --json lists them`);
    for (const { line, reason } of problems) tell(`${file}:${line}: not imported: ${reason}`);
    if (unreadable > problems.length) tell(`${file}: ${unreadable - problems.length} more records were not imported`);
  }
  for (const { reason } of refused) tell(`Not imported: ${reason}`);
}

function summary({ files, added, merged, known, complete, runId }: ImportResult): string {
  const count = (number: number): string => number.toLocaleString('en');
  const rows = files.map(({ file, format, records, unreadable }) => [file, format, records, unreadable]);
  return [
    table([['file', 'format', 'records', 'unreadable'], ...rows]),
    '',
    `Records read: ${count(added + merged)}. Papers added: ${count(added)}. Duplicates merged: ${count(merged - known)}. Records already held: ${count(known)}.`,
    ...(runId === null ? [] : [`This import is run ${runId}${complete ? '' : ', and it is partial'}.`]),
  ].join('\n');
}

export default defineCommand({
  command: 'import <files..>',
  describe: "Add the records of the sites' export files, or of a folder of them",
  builder: (yargs) =>
    yargs
      .positional('files', {
        type: 'string',
        array: true,
        demandOption: true,
        describe: 'Files or folders; the content tells the format',
      })
      .options({
        project: textOption('File this import under a project, for reports'),
        source: {
          type: 'string',
          alias: 'database',
          requiresArg: true,
          describe: 'The database that was searched, if the files do not say',
        },
        query: textOption('The query behind the files, exactly as it was run'),
        date: textOption('The day of that search, as YYYY-MM-DD'),
        total: numberOption('How many records the database said it had found'),
        column: {
          type: 'string',
          array: true,
          nargs: 1,
          describe: "NAME=FIELD reads a column or tag as one of a paper's fields; it may be repeated",
        },
        ...jsonOption,
        ...libraryOptions,
      })
      .example('$0 import downloads', 'Every export in a folder')
      .example('$0 import list.csv --column Titel=title --column Jahr=year', 'A table with names of its own')
      .example(
        '$0 import a.txt b.txt --project review --query "SU=文献计量" --date 2025-03-01 --total 812',
        'Two parts of one search',
      ),
  async handler({ files, project, source, query, date, total, column = [], json, ...options }) {
    const { importFiles } = await import('../../formats/import/import-files.ts');
    const columns = Object.fromEntries(column.map(readColumn));
    const stop = new AbortController();
    onStop(() => stop.abort());
    let toldAtMs = Date.now();
    const onProgress = ({ file, records }: { file: string; records: number }): void => {
      if (Date.now() - toldAtMs < PROGRESS_EVERY_MS) return;
      toldAtMs = Date.now();
      tell(`${file}: ${records.toLocaleString('en')} records so far`);
    };
    const result = await withLibraryToFill(options, ({ db }) =>
      importFiles(db, files, { project, source, query, date, total, columns, onProgress, signal: stop.signal }),
    );
    tellProblems(result);
    if (result.screeningNote) tell(result.screeningNote);
    if (stop.signal.aborted) tell('Stopped. Run the same command again to import the rest.');
    if (json) printJson(result);
    else print(summary(result));
    if (!result.complete) process.exitCode = EXIT.partial;
  },
});
