import { InputError } from '../../errors.ts';
import { defineCommand, libraryOptions, untilStopped } from '../command.ts';
import { queueAddress, queueOption } from '../options/crawl.ts';
import { withLibraryToFill } from '../options/library.ts';

export default defineCommand({
  command: 'worker',
  describe: 'Do the work of crawls that were started with --queue, until stopped',
  builder: (yargs) =>
    yargs
      .options({
        queue: { ...queueOption.queue, describe: 'The Redis that the crawls use: redis://HOST:PORT (or SIKU_QUEUE)' },
        concurrency: { type: 'number', requiresArg: true, default: 4, describe: 'Sources or pages at once' },
        ...libraryOptions,
      })
      .example('$0 worker --db mysql://siku@db/siku --queue redis://db', 'On each machine'),
  async handler(options) {
    const queue = queueAddress(options);
    if (queue === undefined)
      throw new InputError('A worker needs a queue: give --queue redis://HOST, or set SIKU_QUEUE.');
    const [{ runWorker }, { tell }] = await Promise.all([
      import('../../queue/worker/run-worker.ts'),
      import('../output/terminal.ts'),
    ]);
    await withLibraryToFill(options, ({ db, config }) =>
      untilStopped((signal) => runWorker(db, { queue, concurrency: options.concurrency, config, signal, log: tell })),
    );
  },
});
