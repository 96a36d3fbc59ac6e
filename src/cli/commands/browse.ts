import type { Language } from '../../words/template.ts';
import { defineCommand, jsonOption, libraryOptions, textOption } from '../command.ts';
import { bySource, controlOptions, reachOptions } from '../options/crawl.ts';
import { withLibraryToFill } from '../options/library.ts';
import { readRunId } from '../options/scope.ts';
import { worded } from '../output/terminal.ts';

export default defineCommand({
  command: 'browse [start]',
  describe: 'Search any site by hand in a window, and take the papers that it shows',
  builder: (yargs) =>
    yargs
      .positional('start', { type: 'string', describe: "A source's name, or the address of any site" })
      .options({
        after: textOption('The run that could not finish here: show its queries, and join its project'),
        project: textOption('File the run under this name, for exports and reports'),
        interval: reachOptions.interval,
        'base-url': reachOptions['base-url'],
        connect: controlOptions.connect,
        ...libraryOptions,
        ...jsonOption,
      })
      .example('$0 browse cnki', 'Search CNKI yourself, with any filter')
      .example('$0 browse https://webvpn.example.edu.cn', "Go through your library's WebVPN"),
  async handler(options) {
    const { start, project, connect, after } = options;
    const request = {
      ...{ start, project, after: after === undefined ? undefined : readRunId(after) },
      language: worded({ en: 'en', zh: 'zh' }) as Language,
      baseUrls: bySource('base-url', options.baseUrl),
      intervalSeconds: options.interval,
    };
    const { browse } = await import('../../browse/browse.ts');
    const { followRun } = await import('../output/follow-run.ts');
    await withLibraryToFill(options, ({ db, config }) =>
      followRun(db, options, (followed) => browse(db, request, { config, controls: { connect }, ...followed })),
    );
  },
});
