import type { Argv } from 'yargs';
import {
  defineCommand,
  flagOption,
  jsonOption,
  libraryOptions,
  listArgument,
  listOption,
  textArgument,
  textOption,
} from '../../command.ts';
import { reachOptions } from '../../options/crawl.ts';

const actions = () => import('./actions.ts');
const settings = {
  schedule: textOption('hourly, daily (the default), weekly, monthly, or a cron pattern'),
  webhook: textOption('An address that new papers and failures are posted to, as JSON'),
};
const withId = (yargs: Argv) => yargs.positional('id', textArgument("The watch's number")).options(libraryOptions);

export default defineCommand({
  command: 'watch',
  describe: 'Keep a search up to date, and hear of each new paper once',
  builder: (watch) =>
    watch
      .command(
        'add [query..]',
        'Watch a query',
        (yargs) =>
          yargs.positional('query', listArgument("In the library's language")).options({
            source: listOption('The sources to search (default: cnki,wanfang,cqvip,chaoxing)'),
            verbatim: listOption("SOURCE=QUERY: a query in that source's own syntax"),
            ...settings,
            project: textOption('File its checks under this name, for reports and exports'),
            interval: reachOptions.interval,
            'base-url': reachOptions['base-url'],
            ...libraryOptions,
            ...jsonOption,
          }),
        async (options) => (await actions()).add(options),
      )
      .command(
        'list',
        'Show each watch and how its last check went',
        (yargs) => yargs.options({ ...libraryOptions, ...jsonOption }),
        async (options) => (await actions()).list(options),
      )
      .command(
        'run [ids..]',
        'Check every watch now, or those named',
        (yargs) =>
          yargs.positional('ids', listArgument("The watches' numbers")).options({
            due: flagOption('Check only those whose scheduled time has come'),
            full: flagOption('Read every row again, trusting no total'),
            windows: flagOption('Open a window when a site wants a challenge passed'),
            ...libraryOptions,
            ...jsonOption,
          }),
        async (options) => (await import('./run.ts')).runWatches(options),
      )
      .command(
        'show <id>',
        'List the papers that a watch has reported, newest first',
        (yargs) => withId(yargs).options(jsonOption),
        async (options) => (await actions()).show(options),
      )
      .command('feed <id>', "Print a watch's Atom feed", withId, async (options) => (await actions()).feed(options))
      .command(
        'set <id>',
        'Change a schedule or a webhook; "--webhook none" takes it away',
        (yargs) => withId(yargs).options(settings),
        async (options) => (await actions()).set(options),
      )
      .command('remove <id>', 'Stop watching; its papers stay', withId, async (options) =>
        (await actions()).remove(options),
      )
      .demandCommand(1, 'Say what to do: add, list, run, show, feed, set or remove')
      .example('$0 watch add 数字人文 --schedule weekly', 'Checked every Monday while "siku serve" runs')
      .example('$0 watch run', 'Check now, as from cron'),
  // yargs calls the handler of the subcommand.
  async handler() {},
});
