import { resolve } from 'node:path';
import { InputError } from '../../errors.ts';
import { ROAM_DEFAULTS, ROAM_ORDERS } from '../../roam/request.ts';
import { SCOPES } from '../../site/request.ts';
import {
  choiceOption,
  defineCommand,
  jsonOption,
  libraryOptions,
  listArgument,
  listOption,
  numberOption,
  textOption,
} from '../command.ts';
import { bySource, controlOptions, controlsOf, reachOptions, readNames } from '../options/crawl.ts';
import { withLibraryToFill } from '../options/library.ts';
import { readId } from '../options/scope.ts';

const isAddress = (word: string): boolean => /^https?:\/\//i.test(word);

export default defineCommand({
  command: 'roam [start..]',
  describe: 'Go best-first from a topic, some papers or a page to what is related',
  builder: (yargs) =>
    yargs
      .positional('start', listArgument("A topic, a page's http(s):// address, or both"))
      .options({
        paper: listOption('Start from these papers of the library, by id'),
        limit: numberOption(`Finds (default: ${ROAM_DEFAULTS.limit})`),
        budget: numberOption('Links to follow (default: as many searches as the limit, or five times as many pages)'),
        threshold: numberOption(
          `The least relevance to keep and follow, from 0 to 1 (default: ${ROAM_DEFAULTS.threshold})`,
        ),
        order: choiceOption(ROAM_ORDERS, 'Best first (default), or breadth first, keeping all'),
        source: listOption('The sources to search (default: cnki,wanfang,cqvip,chaoxing)'),
        scope: choiceOption(SCOPES, 'From a page: its host (default), folder or domain'),
        project: textOption('File the run under this name, for exports'),
        ...reachOptions,
        ...controlOptions,
        ...libraryOptions,
        ...jsonOption,
      })
      .example('$0 roam 数字人文', 'Through the keywords and authors of what a search finds')
      .example('$0 roam --paper 12,40 --source openalex', 'From two papers, through their references too')
      .example('$0 roam https://example.org/ 数字人文', "A site's pages on a topic"),
  async handler(options) {
    const { start = [], limit, budget, threshold, order, scope, project, headed } = options;
    const [url, ...moreUrls] = start.filter(isAddress);
    if (moreUrls.length > 0) throw new InputError('A roam starts from one page.');
    const request = {
      ...{ url, limit, budget, threshold, order, scope, project, headed },
      topic: start.filter((word) => !isAddress(word)).join(' '),
      papers: readNames(options.paper)?.map(readId),
      sources: readNames(options.source),
      baseUrls: bySource('base-url', options.baseUrl),
      intervalSeconds: options.interval,
      configFile: options.config && resolve(options.config),
    };
    const { roam } = await import('../../roam/roam.ts');
    const { followRun } = await import('../output/follow-run.ts');
    await withLibraryToFill(options, ({ db, config }) =>
      followRun(db, options, (followed) => roam(db, request, { config, controls: controlsOf(options), ...followed })),
    );
  },
});
