import type { Database } from '../../db/database.ts';
import { claimRun, createRun, getRun } from '../../db/runs/runs.ts';
import { checkControls } from '../access/browser/controls.ts';
import { Halt } from '../access/recover.ts';
import { InputError } from '../errors.ts';
import type { RunContext, RunOptions } from '../run/context.ts';
import { withRun } from '../run/life-cycle.ts';
import { pageTasks, type Steering, taskFor } from './frontier.ts';
import { checkRequest, type SiteRequest } from './request.ts';
import { type SiteReport, siteReport } from './site-report.ts';
import { SiteVisitor } from './site-visitor.ts';
import { SiteWalk, type Visitor } from './site-walk.ts';

export interface SiteOptions extends RunOptions, Steering {
  /** Has the pages visited by other processes, in place of this one. `withQueue` gives it. */
  sharePages?(context: RunContext, request: SiteRequest): Visitor;
}

export function checkBrowser({ controls = {}, config, sharePages }: SiteOptions): void {
  if (sharePages) return;
  if (controls.connect !== undefined)
    throw new InputError(
      'A site crawl cannot keep your own Chrome away from private addresses, so it cannot use --connect; sign in with "siku login URL".',
    );
  checkControls(controls, config?.browser?.path);
}

/** Does the work of a run that has its first page queued. */
export async function walkSite(
  db: Database,
  runId: number,
  request: SiteRequest,
  options: SiteOptions,
): Promise<SiteReport> {
  const halts: string[] = [];
  await withRun(db, runId, options, async (context) => {
    // The browser starts while robots.txt is read. If it cannot, the first tab says so.
    if (!options.sharePages) context.browsers.get(context.headed).catch(() => {});
    const visitor = options.sharePages?.(context, request) ?? (await SiteVisitor.open(context, request, options));
    try {
      await new SiteWalk(context, request, visitor).run();
    } catch (error) {
      if (!context.signal.aborted && !(error instanceof Halt)) throw error;
      halts.push(error instanceof Halt ? error.message : 'the run was stopped');
    } finally {
      await visitor.close();
    }
    const { pages, failed, others } = await siteReport(db, runId);
    // At its limit a run has what was asked for, and no room for the pages that failed.
    if (pages === request.limit) return true;
    return halts.length + failed === 0 && (pages > 0 || others.irrelevant !== undefined);
  });
  const report = await siteReport(db, runId);
  return { ...report, reasons: [...halts, ...report.reasons] };
}

/**
 * Renders a site's pages and stores their text. Pages that fail make the report partial; it does not throw.
 * @example await crawlSite(db, { url: 'https://example.org/docs/', scope: 'path', limit: 100 });
 */
export async function crawlSite(
  database: Database,
  given: SiteRequest,
  options: SiteOptions = {},
): Promise<SiteReport> {
  const request = checkRequest(given);
  checkBrowser(options);
  const runId = await database.write(async (db) => {
    const id = await createRun(db, {
      kind: 'site',
      project: request.project,
      options: { ...request, isReplay: options.recording?.replay && true },
    });
    await pageTasks(id).add(db, [taskFor({ url: request.url, depth: 0 })]);
    return id;
  });
  return walkSite(database, runId, request, options);
}

/** Finishes a site run that was stopped, and tries its failed pages again. */
export async function resumeSite(
  db: Database,
  runId: number,
  options: SiteOptions & Pick<SiteRequest, 'intervalSeconds'> = {},
): Promise<SiteReport> {
  const run = await getRun<SiteRequest & { isReplay?: boolean }>(db, runId);
  if (run.kind !== 'site') throw new InputError(`Run ${runId} is of kind "${run.kind}", not a site crawl.`);
  if (run.options.isReplay)
    throw new InputError(`Run ${runId} replayed a recording, so it cannot be resumed; replay it again.`);
  const request = checkRequest({
    ...run.options,
    intervalSeconds: options.intervalSeconds ?? run.options.intervalSeconds,
  });
  checkBrowser(options);
  await claimRun(db, runId);
  return walkSite(db, runId, request, options);
}
