import { defineCommand, flagOption, jsonOption, libraryOptions } from '../../command.ts';
import { withLibrary } from '../../options/library.ts';

export default defineCommand({
  command: 'status [run]',
  describe: 'Show how a run stands, or list all runs',
  builder: (yargs) =>
    yargs
      .positional('run', { type: 'string', describe: 'Its number (default: the latest crawl)' })
      .options({ all: flagOption('List every run and import'), ...libraryOptions, ...jsonOption }),
  async handler(options) {
    const { printRuns, printStatus } = await import('./print.ts');
    await withLibrary(options, ({ db }) => (options.all ? printRuns(db, options) : printStatus(db, options)));
  },
});
