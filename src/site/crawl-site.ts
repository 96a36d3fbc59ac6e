import type { Database } from '../../db/database.ts';
import type { Run } from '../../db/runs/runs.ts';
import { checkControls } from '../access/browser/controls.ts';
import { Halt } from '../access/recover.ts';
import { InputError } from '../errors.ts';
import type { RunContext, RunOptions } from '../run/context.ts';
import type { Plan, RunKind } from '../run/kind.ts';
import { resumeRun, startRun } from '../run/life-cycle.ts';
import { say } from '../words/message.ts';
import { pageTasks, type Steering, taskFor } from './frontier.ts';
import { checkRequest, type SiteRequest } from './request.ts';
import { describeSite, type Reasons, reasonsOf, type SiteReport, siteReport } from './site-report.ts';
import { SiteVisitor } from './site-visitor.ts';
import { SiteWalk, type Visitor } from './site-walk.ts';

export interface SiteOptions extends RunOptions {
  /** Has the pages visited by other processes, in place of this one. `withQueue` gives it. */
  sharePages?(context: RunContext, request: SiteRequest): Visitor;
}

function checkBrowser({ controls = {}, config, sharePages }: SiteOptions): void {
  if (sharePages) return;
  if (controls.connect !== undefined)
    throw new InputError(
      'A site crawl cannot keep your own Chrome away from private addresses, so it cannot use --connect; sign in with "siku login URL".',
    );
  checkControls(controls, config?.browser?.path);
}

/** `steer` decides, once the run exists, which links are followed and which pages kept. */
export function planWalk<Report extends Reasons>(
  given: SiteRequest,
  options: SiteOptions,
  steer?: (context: RunContext) => Promise<Steering>,
): Plan<Report> {
  const request = checkRequest(given);
  checkBrowser(options);
  const halts: Reasons['said'] = [];
  return {
    request,
    begin: (db, runId) => pageTasks(runId).add(db, [taskFor({ url: request.url, depth: 0 })]),
    async work(context) {
      // The browser starts while robots.txt is read. If it cannot, the first tab says so.
      if (!options.sharePages) context.browsers.get(context.headed).catch(() => {});
      const visitor =
        options.sharePages?.(context, request) ?? (await SiteVisitor.open(context, request, await steer?.(context)));
      try {
        await new SiteWalk(context, request, visitor).run();
      } catch (error) {
        if (!context.signal.aborted && !(error instanceof Halt)) throw error;
        halts.push(error instanceof Halt ? error.said : say('runStopped'));
      } finally {
        await visitor.close();
      }
      const { pages, failed, others } = await siteReport(context.db, context.runId);
      // At its limit a run has what was asked for, and no room for the pages that failed.
      if (pages === request.limit) return true;
      return halts.length + failed === 0 && (pages > 0 || others.irrelevant !== undefined);
    },
    amend: (report) => ({ ...report, ...reasonsOf([...halts, ...report.said]) }),
  };
}

export const siteKind: RunKind<SiteReport> = {
  name: 'site',
  label: say('kind.site'),
  prepare: async (_db, request: SiteRequest, options) => planWalk(request, options),
  report: siteReport,
  describe: describeSite,
  subjects: async (_db, { options }: Run<SiteRequest>) => [{ query: options.url }],
  usesQueue: true,
};

/**
 * Renders a site's pages and stores their text. Pages that fail make the report partial; it does not throw.
 * @example await crawlSite(db, { url: 'https://example.org/docs/', scope: 'path', limit: 100 });
 */
export async function crawlSite(db: Database, request: SiteRequest, options: SiteOptions = {}): Promise<SiteReport> {
  return startRun(db, siteKind, planWalk(request, options), options);
}

/** Finishes a site run that was stopped, and tries its failed pages again. */
export function resumeSite(
  db: Database,
  runId: number,
  { intervalSeconds, ...options }: SiteOptions & Pick<SiteRequest, 'intervalSeconds'> = {},
): Promise<SiteReport> {
  return resumeRun(db, siteKind, runId, { ...options, changes: { intervalSeconds } });
}
