import type { Database } from '../../db/database.ts';
import { countVisits } from '../../db/pages/visits.ts';
import { getRun } from '../../db/runs/runs.ts';
import type { Outcome } from '../../db/schema/pages.ts';
import type { RunState } from '../../db/schema/runs.ts';
import { pageTasks, sitemapTasks } from './frontier.ts';
import type { SiteRequest } from './request.ts';

const MAX_REASONS = 100;
/** Each of these leaves a part of the site unseen. */
const CUTS: Outcome[] = ['too-deep', 'trap', 'endless'];

export interface SiteReport {
  run: number;
  kind: 'site';
  url: string;
  state: RunState;
  /** True only when every page in scope that robots.txt allows was reached, and none failed. */
  complete: boolean;
  /** Distinct pages stored by this run. */
  pages: number;
  /** Addresses that are yet to be visited, and that failed. */
  waiting: number;
  failed: number;
  /** How many addresses came to each end other than being stored whole, with one of them. */
  others: Partial<Record<Outcome, { count: number; example: string }>>;
  /** Why the run is partial. */
  reasons: string[];
}

/** How a site run stands, read from the library alone, so it is the same during the run, after it and after a crash. */
export async function siteReport(db: Database, runId: number): Promise<SiteReport> {
  const { state, options } = await getRun<SiteRequest>(db, runId);
  const [pageCounts, sitemapCounts] = [await pageTasks(runId).counts(db), await sitemapTasks(runId).counts(db)];
  const tasks = [...pageCounts, ...sitemapCounts];
  const countOf = (wanted: string): number =>
    tasks.reduce((sum, some) => sum + (some.state === wanted ? some.count : 0), 0);
  const visits = await countVisits(db, runId);
  const pages = visits.reduce(
    (sum, { outcome, count }) => sum + (outcome === 'stored' || outcome === 'endless' ? count : 0),
    0,
  );
  const [waiting, failed] = [countOf('pending'), countOf('failed')];
  const others = visits.filter(({ outcome }) => outcome !== 'stored');
  // A run that stops at its limit has not read the sitemaps, which may list more.
  const lacksSitemaps =
    pages === options.limit && (options.sitemaps ?? options.depth === undefined) && sitemapCounts.length === 0;
  const isCut = lacksSitemaps || others.some(({ outcome }) => CUTS.includes(outcome));
  return {
    run: runId,
    kind: 'site',
    url: options.url,
    state,
    complete: state === 'done' && waiting + failed === 0 && !isCut,
    pages,
    waiting,
    failed,
    others: Object.fromEntries(others.map(({ outcome, ...rest }) => [outcome, rest])),
    reasons: [
      ...(await pageTasks(runId).reasons(db, MAX_REASONS)),
      ...(await sitemapTasks(runId).reasons(db, MAX_REASONS)),
    ],
  };
}
