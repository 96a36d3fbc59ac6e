import { InputError } from '../../errors.ts';
import { defineCommand, libraryOptions, numberOption, untilStopped } from '../command.ts';
import { queueAddress, queueOption } from '../options/crawl.ts';
import { withLibraryToFill } from '../options/library.ts';
import { tell } from '../output/terminal.ts';

export default defineCommand({
  command: 'worker',
  describe: 'Do the work of crawls that were started with --queue, until stopped',
  builder: (yargs) =>
    yargs
      .options({
        queue: { ...queueOption.queue, describe: 'The Redis that the crawls use: redis://HOST:PORT (or SIKU_QUEUE)' },
        concurrency: { ...numberOption('Sources or pages at once'), default: 4 },
        ...libraryOptions,
      })
      .example('$0 worker --db mysql://siku@db/siku --queue redis://db', 'On each machine'),
  async handler(options) {
    const queue = queueAddress(options);
    if (queue === undefined)
      throw new InputError('A worker needs a queue: give --queue redis://HOST, or set SIKU_QUEUE.');
    const { runWorker } = await import('../../queue/worker/run-worker.ts');
    await withLibraryToFill(options, ({ db, config }) =>
      untilStopped((signal) => runWorker(db, { queue, concurrency: options.concurrency, config, signal, log: tell })),
    );
  },
});
