import {
  defineCommand,
  flagOption,
  jsonOption,
  libraryOptions,
  listOption,
  numberOption,
  textOption,
} from '../../command.ts';

export default defineCommand({
  command: 'demo',
  describe: 'Crawl four stand-in sites on this machine, offline, into a library of its own',
  builder: (yargs) =>
    yargs
      .options({
        open: flagOption('Then show the library in your browser'),
        serve: flagOption('Only serve the stand-in sites, and print their addresses'),
        records: textOption('A JSON Lines file to serve in place of the fictitious papers'),
        cap: numberOption('The most results that one search yields'),
        fault: listOption('SITE:KIND, such as cnki:challenge or wanfang:429=3'),
        db: { ...libraryOptions.db, describe: "The library (default: demo.db among Siku's own files)" },
        config: libraryOptions.config,
        ...jsonOption,
      })
      .conflicts('open', 'serve'),
  handler: async (options) => (await import('./action.ts')).runDemo(options),
});
