import type { Database } from '../../../../db/database.ts';
import { getRun, listRuns, type Run } from '../../../../db/runs/runs.ts';
import { loadConfig } from '../../../config/load.ts';
import { resume } from '../../../crawl/crawl.ts';
import type { StoredRequest } from '../../../crawl/plan/request.ts';
import { runReport } from '../../../crawl/run-report.ts';
import { InputError } from '../../../errors.ts';
import { withQueue } from '../../../queue/with-queue.ts';
import { siteReport } from '../../../site/site-report.ts';
import { bySource, controlsOf, queueAddress } from '../../options/crawl.ts';
import { withLibrary } from '../../options/library.ts';
import { readRunId } from '../../options/scope.ts';
import { followRun } from '../../output/follow-run.ts';
import { tell } from '../../output/terminal.ts';

type ResumeArguments = Parameters<typeof controlsOf>[0] & {
  run?: string;
  interval?: number;
  baseUrl?: string[];
  queue?: string;
  db?: string;
  config?: string;
  json?: boolean;
};

/** The latest that is unfinished; failing that the latest, whose report says that nothing is left. */
async function latestRun(db: Database): Promise<Run> {
  const runs = (await listRuns(db)).filter(({ kind }) => kind !== 'import' && kind !== 'watch');
  const run = runs.find(({ state }) => state === 'partial') ?? runs[0];
  if (!run) throw new InputError(`There is no crawl to resume in ${db.label}.`);
  return run;
}

export function resumeRun(options: ResumeArguments): Promise<void> {
  const changes = {
    baseUrls: bySource('base-url', options.baseUrl),
    intervalSeconds: options.interval,
    headed: options.headed,
  };
  return withLibrary(options, async ({ db }) => {
    const run = options.run === undefined ? await latestRun(db) : await getRun(db, readRunId(options.run));
    const config = await loadConfig(options.config ?? (run.options as Partial<StoredRequest> | null)?.configFile);
    const controls = controlsOf(options);
    const queue = queueAddress(options);
    const announce = (isOver: boolean): void =>
      tell(isOver ? `Run ${run.id} is finished; there is nothing to resume.` : `Resuming run ${run.id}.`);
    if (run.kind === 'roam') {
      const [{ resumeRoam }, { followRoam }] = await Promise.all([
        import('../../../roam/roam.ts'),
        import('../../output/follow-roam.ts'),
      ]);
      announce(run.state === 'done');
      return followRoam(options, (followed) => resumeRoam(db, run.id, { config, controls, changes, ...followed }));
    }
    if (run.kind === 'site') {
      const [{ resumeSite }, { followSite }] = await Promise.all([
        import('../../../site/crawl-site.ts'),
        import('../../output/follow-site.ts'),
      ]);
      announce(run.state === 'done');
      return followSite(options, (followed) =>
        run.state === 'done'
          ? siteReport(db, run.id)
          : withQueue(db, queue, { config, controls, intervalSeconds: options.interval, ...followed }, (shared) =>
              resumeSite(db, run.id, shared),
            ),
      );
    }
    const { sources } = await runReport(db, run.id);
    const isOver = run.state === 'done' && Object.values(sources).every(({ state }) => state !== 'skipped');
    announce(isOver);
    await followRun(options, (followed) =>
      isOver
        ? runReport(db, run.id)
        : withQueue(db, queue, { config, controls, changes, ...followed }, (shared) => resume(db, run.id, shared)),
    );
  });
}
