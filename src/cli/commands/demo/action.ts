import { once } from 'node:events';
import { loadConfig } from '../../../config/load.ts';
import type { Config } from '../../../config/schema.ts';
import type { CrawlRequest } from '../../../crawl/plan/request.ts';
import { DEMO_KEYWORD, parseFaults, readStandInRecords, startStandIns } from '../../../demo/stand-ins.ts';
import { homePath } from '../../../home-folder.ts';
import { type CommonArguments, untilStopped } from '../../command.ts';
import { withLibraryToFill } from '../../options/library.ts';
import { print, printJson, tell } from '../../output/terminal.ts';

/** Slow enough to watch papers arrive on the page. */
const PAGE_INTERVAL_SECONDS = 0.2;

interface DemoArguments extends CommonArguments {
  open?: boolean;
  serve?: boolean;
  records?: string;
  cap?: number;
  fault?: string[];
}

const waitForStop = (): Promise<unknown> => untilStopped((signal) => once(signal, 'abort'));

async function showPage(location: string, config: Config, baseUrls: CrawlRequest['baseUrls']): Promise<void> {
  const { openBrowser, startServer } = await import('../../../web/server.ts');
  const crawlDefaults = { baseUrls, intervalSeconds: PAGE_INTERVAL_SECONDS };
  const server = await startServer({ location, config, host: '127.0.0.1', port: 0, crawlDefaults });
  const stopped = waitForStop();
  print(server.url);
  tell('The demo library is at that address, and its crawls go to the stand-ins. Ctrl-C stops it.');
  await openBrowser(server.url);
  await stopped;
  await server.close();
}

async function crawlStandIns(options: DemoArguments, baseUrls: CrawlRequest['baseUrls']): Promise<void> {
  const { crawl } = await import('../../../crawl/crawl.ts');
  const { followRun } = await import('../../output/follow-run.ts');
  // The user's own library, proxies and budgets are for the real sites.
  const config = { browser: (await loadConfig(options.config)).browser };
  const defaultDb = homePath('demo.db');
  const keywords = [options.records ? '*' : DEMO_KEYWORD];
  const request: CrawlRequest = {
    searches: [{ kind: 'keywords', keywords, field: 'subject' }],
    limit: 'all',
    intervalSeconds: 0,
    baseUrls,
  };
  tell(`Searching four stand-in sites for ${keywords}.${options.records ? '' : ' Their papers are fictitious.'}`);
  const { state } = await withLibraryToFill({ ...options, defaultDb }, async ({ db }) => {
    const report = await followRun(db, options, (followed) =>
      crawl(db, request, { config, leaveNoTrace: true, ...followed }),
    );
    if (!options.open) tell(`\nThe demo library is ${db.label}. See it in your browser with "siku demo --open".`);
    return report;
  });
  if (options.open && state === 'done') await showPage(options.db ?? defaultDb, config, baseUrls);
}

export async function runDemo(options: DemoArguments): Promise<void> {
  const records = options.records === undefined ? undefined : await readStandInRecords(options.records);
  const standIns = await startStandIns({ records, cap: options.cap, faults: parseFaults(options.fault ?? []) });
  try {
    if (!options.serve) return await crawlStandIns(options, standIns.urls);
    const stopped = waitForStop();
    printJson(standIns.urls);
    await stopped;
  } finally {
    await standIns.close();
  }
}
