import { defineCommand, jsonOption, libraryOptions, listArgument } from '../../command.ts';
import { controlOptions, reachOptions, tapeOptions } from '../../options/crawl.ts';

export default defineCommand({
  command: 'doctor [source] [keywords..]',
  describe: "Check this machine, or walk a source's pages and show what each selector matches",
  builder: (yargs) =>
    yargs
      .positional('source', { type: 'string', describe: 'A source or a recipe' })
      .positional('keywords', listArgument('What to search for (default: a common word)'))
      .options({ ...reachOptions, replay: tapeOptions.replay, ...controlOptions, ...libraryOptions, ...jsonOption })
      .example('$0 doctor', 'The browser, the database and the display')
      .example('$0 doctor cnki --headed', "Outline CNKI's selectors on its pages"),
  handler: async (options) => (await import('./action.ts')).runDoctor(options),
});
