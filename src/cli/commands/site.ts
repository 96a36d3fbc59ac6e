import { resolve } from 'node:path';
import { checkRequest, ORDERS, SCOPES, SITE_DEFAULTS } from '../../site/request.ts';
import {
  choiceOption,
  defineCommand,
  flagOption,
  jsonOption,
  libraryOptions,
  listOption,
  numberOption,
  textArgument,
  textOption,
} from '../command.ts';
import { controlOptions, controlsOf, queueAddress, queueOption, readLimit, tapeOptions } from '../options/crawl.ts';
import { withLibraryToFill } from '../options/library.ts';

export default defineCommand({
  command: 'site <url>',
  describe: "Render a site's pages, follow their links, and store their text",
  builder: (yargs) =>
    yargs
      .positional('url', textArgument('The page to start from'))
      .options({
        limit: textOption('Pages to store (default: all)'),
        depth: numberOption('Links to follow from the start page (default: any number)'),
        scope: choiceOption(SCOPES, "The start page's host (default), folder or domain"),
        order: choiceOption(ORDERS, 'Breadth first (default) or depth first'),
        include: listOption('Follow only addresses that match, such as "/news/*"'),
        exclude: listOption('Follow no address that matches'),
        sitemaps: flagOption('Read sitemaps too (default, unless --depth is set); --no-sitemaps does not'),
        interval: numberOption(`Seconds between pages of a host (default: ${SITE_DEFAULTS.intervalSeconds})`),
        concurrency: numberOption(`Tabs (default: ${SITE_DEFAULTS.concurrency})`),
        timeout: numberOption(`Seconds to wait for a page (default: ${SITE_DEFAULTS.timeoutSeconds})`),
        budget: numberOption(`Pages a day from each real host (default: ${SITE_DEFAULTS.budget})`),
        'allow-host': listOption('Another private host that pages may reach'),
        project: textOption('File the run under this name, for exports'),
        ...controlOptions,
        connect: { ...controlOptions.connect, hidden: true },
        ...tapeOptions,
        ...queueOption,
        ...libraryOptions,
        ...jsonOption,
      })
      .example('$0 site https://example.org/docs/ --scope path', 'Every page in one folder')
      .example('$0 site example.org --include "/news/*" --limit 500', 'The first 500 news pages'),
  async handler(options) {
    const { url, depth, scope, order, include, exclude, sitemaps, concurrency, budget, project, record, replay } =
      options;
    const request = checkRequest({
      ...{ url, depth, scope, order, include, exclude, sitemaps, concurrency, budget, project },
      limit: readLimit(options.limit),
      intervalSeconds: options.interval,
      timeoutSeconds: options.timeout,
      allowHosts: options.allowHost,
    });
    const configFile = options.config && resolve(options.config);
    const { crawlSite } = await import('../../site/crawl-site.ts');
    const { withRecording } = await import('../../recording/with-recording.ts');
    const { withQueue } = await import('../../queue/with-queue.ts');
    const { followRun } = await import('../output/follow-run.ts');
    await withLibraryToFill(options, ({ db, config }) =>
      followRun(db, options, (followed) =>
        withRecording(
          { record, replay, kind: 'site', request, options: { config, controls: controlsOf(options), ...followed } },
          (recorded) =>
            withQueue(db, queueAddress(options), recorded, (shared) =>
              crawlSite(db, { ...request, configFile }, shared),
            ),
        ),
      ),
    );
  },
});
