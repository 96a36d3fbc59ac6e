import { defineCommand, libraryOptions, textArgument, untilStopped } from '../command.ts';
import { bySource, reachOptions } from '../options/crawl.ts';
import { print, tell } from '../output/terminal.ts';

export default defineCommand({
  command: 'login <source>',
  describe: 'Open a source or any site in a window, to sign in or pass its challenge; the cookies are kept',
  builder: (yargs) =>
    yargs
      .positional('source', textArgument("A source's name, or the address of a site"))
      // Cookies belong to no library, but a script may pass the same options to every command.
      .options({
        'storage-state': {
          type: 'string',
          requiresArg: true,
          describe: "Take the sign-in from a file of Playwright's storageState, with no window",
        },
        'base-url': reachOptions['base-url'],
        config: libraryOptions.config,
        db: { ...libraryOptions.db, hidden: true },
      }),
  async handler(options) {
    const { login, loginWithState } = await import('../../access/login.ts');
    const { findSource } = await import('../../crawl/plan/choose-sources.ts');
    const { loadConfig } = await import('../../config/load.ts');
    const config = await loadConfig(options.config);
    const isAddress = /[.:]/.test(options.source) && !/\.toml$/i.test(options.source);
    const target = isAddress ? options.source : await findSource(options.source, config);
    const onOpen = (): void => tell('Sign in or pass the check in the window, then close it.');
    const baseUrls = bySource('base-url', options.baseUrl);
    if (options.storageState !== undefined) await loginWithState(target, options.storageState, { config, baseUrls });
    else await untilStopped((signal) => login(target, { config, baseUrls, signal, onOpen }));
    print('The cookies are kept for the next crawl.');
  },
});
