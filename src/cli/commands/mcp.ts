import { defineCommand, libraryOptions, untilStopped } from '../command.ts';
import { withLibrary } from '../options/library.ts';

export default defineCommand({
  command: 'mcp',
  describe: 'Offer the library to an assistant, by the Model Context Protocol over stdio',
  builder: (yargs) =>
    yargs.options({
      ...libraryOptions,
      'allow-crawl': { type: 'boolean', default: false, describe: 'Let the assistant start crawls too' },
    }),
  async handler({ allowCrawl, ...options }) {
    const { libraryLocation, loadConfig } = await import('../../config/load.ts');
    const { openContext } = await import('../../web/context.ts');
    const { createMcpServer, serveStdio } = await import('../../web/mcp.ts');
    const config = await loadConfig(options.config);
    const location = libraryLocation(options.db, config);
    const { homePath } = await import('../../home-folder.ts');
    // The default library is made even so, since the assistant must see what is added to it later.
    if (!allowCrawl && location !== homePath('library.db')) await withLibrary(options, async () => {});
    const context = await openContext({ location, config, configFile: options.config });
    await untilStopped((signal) => serveStdio(createMcpServer(context, { allowCrawl }), signal).finally(context.close));
  },
});
