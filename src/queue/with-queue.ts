import type { Database } from '../../db/database.ts';
import type { CrawlOptions } from '../crawl/plan/prepare.ts';
import { InputError } from '../errors.ts';
import type { RunContext, RunOptions } from '../run/context.ts';
import type { SiteOptions } from '../site/crawl-site.ts';

type Sharing = Pick<CrawlOptions, 'shareSources'> & Pick<SiteOptions, 'sharePages'>;

function refuseLocalOptions({ controls = {}, recording }: RunOptions): void {
  const { slowMoMs, ...others } = controls;
  const local = { ...others, 'slow-mo': slowMoMs, [recording?.replay ? 'replay' : 'record']: recording };
  const name = Object.entries(local).find(([, value]) => value)?.[0];
  if (name)
    throw new InputError(`--${name} works on this machine's browser, so it cannot go with a queue; add --no-queue.`);
}

/**
 * Gives `work` the options that have its crawls done by workers. With no address it gives them back as they are,
 * and BullMQ is never loaded.
 * @example await withQueue(db, 'redis://queue.example.org', {}, (options) => crawl(db, request, options));
 */
export async function withQueue<Options extends RunOptions, Result>(
  db: Database,
  address: string | undefined,
  options: Options,
  work: (options: Options & Sharing) => Promise<Result>,
): Promise<Result> {
  if (address === undefined) return work(options);
  refuseLocalOptions(options);
  const [{ connectQueue, JobQueue }, { Dispatcher }, { shareSources, sharePages }] = await Promise.all([
    import('./connect-queue.ts'),
    import('./dispatcher.ts'),
    import('./share-work.ts'),
  ]);
  const connection = await connectQueue(db, address);
  const queue = new JobQueue(connection);
  const dispatcherFor = (run: RunContext) => new Dispatcher(run, queue);
  try {
    await queue.open();
    return await work({
      ...options,
      shareSources: (run, request, settings) => shareSources(dispatcherFor(run), run, request, settings),
      sharePages: (run, request) => sharePages(dispatcherFor(run), run, request),
    });
  } finally {
    connection.close();
  }
}
