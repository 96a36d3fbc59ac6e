import type { Database } from '../../db/database.ts';
import { countVisits } from '../../db/pages/visits.ts';
import { getRun } from '../../db/runs/runs.ts';
import type { Outcome } from '../../db/schema/pages.ts';
import type { Description, Standing } from '../run/kind.ts';
import { type Message, say, word } from '../words/message.ts';
import { pageTasks, sitemapTasks } from './frontier.ts';
import type { SiteRequest } from './request.ts';

const MAX_REASONS = 100;
const REASONS_SHOWN = 5;
/** Each of these leaves a part of the site unseen. */
const CUTS: Outcome[] = ['too-deep', 'trap', 'endless'];

/** Why a run is partial: in English, and as messages. */
export interface Reasons {
  reasons: string[];
  said: (Message | string)[];
}
export const reasonsOf = (said: Reasons['said']): Reasons => ({ reasons: said.map((one) => word(one)), said });

export interface SiteReport extends Standing, Reasons {
  kind: 'site';
  url: string;
  /** True only when every page in scope that robots.txt allows was reached, and none failed. */
  complete: boolean;
  /** Distinct pages stored by this run. */
  pages: number;
  /** Addresses that are yet to be visited, and that failed. */
  waiting: number;
  failed: number;
  /** How many addresses came to each end other than being stored whole, with one of them. */
  others: Partial<Record<Outcome, { count: number; example: string }>>;
}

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
    ...reasonsOf([
      ...(await pageTasks(runId).causes(db, MAX_REASONS)),
      ...(await sitemapTasks(runId).causes(db, MAX_REASONS)),
    ]),
  };
}

function verdictOf({ state, complete, pages, waiting, failed }: SiteReport): Message | undefined {
  if (state === 'done') return say(complete ? 'wholeSite' : 'notWholeSite');
  return state === 'partial' && pages + waiting + failed === 0 ? say('emptyStartPage') : undefined;
}

export function describeSite(report: SiteReport): Description {
  const { url, pages, waiting, failed, others, said } = report;
  const rows = [
    ...Object.entries(others).map(([end, { count, example }]) => [
      count,
      say(`visit.${end as Exclude<Outcome, 'stored'>}`),
      example,
    ]),
    [failed, say('visit.failed'), ''],
    [waiting, say('visit.waiting'), ''],
  ].filter(([count]) => count !== 0);
  const outcome = [
    say('pagesStored', { pages, url }),
    ...(rows.length > 0 ? [{ table: rows.map((row) => ['', ...row]) }] : []),
    ...said.slice(0, REASONS_SHOWN).map((reason) => say('flagged', { reason })),
  ];
  return { outcome, next: verdictOf(report) };
}
