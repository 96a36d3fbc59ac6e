import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openDatabase } from '../../db/connection/open.ts';
import type { Database } from '../../db/database.ts';
import type { Config } from '../config/schema.ts';
import type { CrawlRequest } from '../crawl/plan/request.ts';
import { openIndex } from '../search/index/open-index.ts';
import { Jobs } from './jobs/jobs.ts';

const FOLLOW_EVERY_MS = 500;

export interface ContextOptions {
  /** The library's path or URL. */
  location: string;
  config: Config;
  /** Where `config` came from. Runs note it, so that `siku resume` reads it too. */
  configFile?: string;
  /** Settings of every crawl that is started here, such as the stand-ins' addresses. */
  crawlDefaults?: Partial<CrawlRequest>;
}

/** What the API's routes and the MCP tools work with. */
export interface WebContext {
  /** For reading, and for writes of a row or two. Longer work blocks every search: give it to `jobs`. */
  db: Database;
  config: Config;
  jobs: Jobs;
  crawlDefaults: Partial<CrawlRequest>;
  /** Stops every job, waits until each has put its work away, and closes the library. */
  close(): Promise<void>;
}

/** Takes in what others write as they write it, so that no search has to catch up first. */
async function keepIndexWarm(db: Database, signal: AbortSignal): Promise<void> {
  while (await sleep(FOLLOW_EVERY_MS, true, { signal }).catch(() => false)) {
    // A search would meet the same fault, and report it to someone.
    await openIndex(db).catch(() => {});
  }
}

export async function openContext(options: ContextOptions): Promise<WebContext> {
  const { location, config, configFile } = options;
  const db = await openDatabase(location);
  await openIndex(db).catch(async (error) => {
    await db.close();
    throw error;
  });
  const jobs = new Jobs({ location, config });
  const closing = new AbortController();
  const following = keepIndexWarm(db, closing.signal);
  async function close(): Promise<void> {
    closing.abort();
    await Promise.all([jobs.close(), following]).finally(() => db.close());
  }
  const crawlDefaults = { configFile: configFile && resolve(configFile), ...options.crawlDefaults };
  return { db, config, jobs, crawlDefaults, close };
}
