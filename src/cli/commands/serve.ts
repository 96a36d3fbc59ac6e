import { once } from 'node:events';
import { InputError } from '../../errors.ts';
import { defineCommand, flagOption, libraryOptions, numberOption, textOption, untilStopped } from '../command.ts';
import { openOrStart } from '../options/library.ts';
import { print, tell } from '../output/terminal.ts';

export default defineCommand({
  command: 'serve',
  describe: 'Serve the web page and its API',
  builder: (yargs) =>
    yargs.options({
      ...libraryOptions,
      port: { ...numberOption('0 takes any free port'), default: 7458 },
      host: {
        ...textOption('The address to listen on. Any but loopback needs a token, which is made up if none is given'),
        default: '127.0.0.1',
      },
      token: textOption('A secret that every request must carry (or SIKU_TOKEN)'),
      open: flagOption('Open the page in your browser'),
    }),
  async handler({ host, port, ...options }) {
    if (!Number.isInteger(port) || port < 0 || port > 65_535) {
      throw new InputError('--port should be a whole number from 0 to 65535.');
    }
    if (!host) throw new InputError('--host should be an address, such as 127.0.0.1.');
    const { libraryLocation, loadConfig } = await import('../../config/load.ts');
    const { openBrowser, startServer } = await import('../../web/server.ts');
    const config = await loadConfig(options.config);
    const token = options.token ?? (process.env.SIKU_TOKEN || undefined);
    const location = libraryLocation(options.db, config);
    // The page imports and crawls, so it may start a library.
    await (await openOrStart(location)).close();
    const server = await startServer({ location, config, configFile: options.config, host, port, token });
    await untilStopped(async (signal) => {
      const stopped = once(signal, 'abort');
      print(server.url);
      tell('Siku is serving at that address. Ctrl-C stops it.');
      if (options.open) await openBrowser(server.url);
      await stopped;
      await server.close();
    });
  },
});
