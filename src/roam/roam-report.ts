import type { Database } from '../../db/database.ts';
import { getPages } from '../../db/pages/pages.ts';
import { getPapers } from '../../db/papers/read.ts';
import { getRun } from '../../db/runs/runs.ts';
import type { RunState } from '../../db/schema/runs.ts';
import { runReport } from '../crawl/run-report.ts';
import type { RunReport } from '../run/events.ts';
import { pageTasks } from '../site/frontier.ts';
import { siteReport } from '../site/site-report.ts';
import { type Find, findsOf } from './finds.ts';
import { leadTasks } from './leads.ts';
import { type Roam, startOf } from './request.ts';

export interface RoamReport {
  run: number;
  kind: 'roam';
  start: string;
  state: RunState;
  /** Why it ended, unless it was cut short. `threshold`: no link that is left promises enough. */
  end: 'limit' | 'budget' | 'threshold' | null;
  /** Links followed. */
  followed: number;
  /** In the order that they were found. A page has a `url`. */
  finds: (Find & { title: string; url?: string })[];
  sources: RunReport['sources'];
  /** What went wrong. */
  reasons: string[];
}

type Outcome = Pick<RoamReport, 'followed' | 'finds' | 'sources' | 'reasons'>;

async function pageOutcome(db: Database, runId: number, found: Find[]): Promise<Outcome> {
  const pages = new Map(
    (
      await getPages(
        db,
        found.map(({ id }) => id),
      )
    ).map((page) => [page.id, page]),
  );
  const visited = (await pageTasks(runId).counts(db)).filter(({ state }) => state !== 'pending');
  return {
    followed: visited.reduce((sum, { count }) => sum + count, 0),
    finds: found.map((find) => ({
      ...find,
      title: pages.get(find.id)?.title ?? '',
      url: pages.get(find.id)?.url ?? '',
    })),
    sources: {},
    reasons: (await siteReport(db, runId)).reasons,
  };
}

async function paperOutcome(db: Database, runId: number, found: Find[]): Promise<Outcome> {
  const finds = new Map<number, RoamReport['finds'][number]>();
  // Finds that have since been merged are one, reached the first way.
  for (const [at, { id, title }] of (
    await getPapers(
      db,
      found.map((find) => find.id),
    )
  ).entries())
    if (!finds.has(id)) finds.set(id, { ...(found[at] as Find), id, title });
  const { sources } = await runReport(db, runId);
  return {
    followed: (await leadTasks(runId).list(db, 'done')).length,
    finds: [...finds.values()],
    sources,
    reasons: Object.entries(sources).flatMap(([name, { reason }]) => (reason ? `${name}: ${reason}` : [])),
  };
}

/** How a roam stands, read from the library alone. */
export async function roamReport(db: Database, runId: number): Promise<RoamReport> {
  const { state, options: roam } = await getRun<Roam>(db, runId);
  const found = await findsOf(db, runId);
  const outcome = await (roam.url === undefined ? paperOutcome : pageOutcome)(db, runId, found);
  const spent = found.length >= roam.limit ? 'limit' : outcome.followed >= roam.budget ? 'budget' : undefined;
  const end = spent ?? (state === 'done' ? 'threshold' : null);
  return { run: runId, kind: 'roam', start: startOf(roam), state, end, ...outcome };
}
