import {
  defineCommand,
  flagOption,
  jsonOption,
  libraryOptions,
  listOption,
  textArgument,
  textOption,
} from '../../command.ts';
import { controlOptions, reachOptions } from '../../options/crawl.ts';
import { forceOption } from '../../options/write.ts';

export default defineCommand({
  command: 'learn <page>',
  describe: "Find a page's list, and write a recipe that reads it",
  builder: (yargs) =>
    yargs
      .positional('page', textArgument('The address of a page with a list, or a saved page'))
      .options({
        out: textOption("The recipe to write (default: the site's name, with .toml)"),
        example: listOption('FIELD=VALUE: a value from the page, which picks the list or names the field'),
        url: textOption('The address that a saved page came from'),
        record: textOption('Also crawl the first pages, and keep them in this folder as a test'),
        interval: reachOptions.interval,
        ...forceOption,
        ...controlOptions,
        headed: flagOption('Show the page, and click the values that you want'),
        ...libraryOptions,
        ...jsonOption,
      })
      .example('$0 learn shop.example/mugs --out mugs.toml', 'A recipe for the list at this address')
      .example('$0 learn saved.html --example title="Blue mug"', 'The list that has this title, in a saved page'),
  handler: async (options) => (await import('./action.ts')).runLearn(options),
});
