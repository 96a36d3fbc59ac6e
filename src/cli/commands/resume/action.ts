import type { Database } from '../../../../db/database.ts';
import { getRun, listRuns, type Run } from '../../../../db/runs/runs.ts';
import { loadConfig } from '../../../config/load.ts';
import { InputError } from '../../../errors.ts';
import { withQueue } from '../../../queue/with-queue.ts';
import { kindOf } from '../../../run/kinds.ts';
import { isFinished, resumeRun } from '../../../run/life-cycle.ts';
import { say } from '../../../words/message.ts';
import type { CommonArguments } from '../../command.ts';
import { bySource, type ControlArguments, controlsOf, queueAddress } from '../../options/crawl.ts';
import { withLibrary } from '../../options/library.ts';
import { readRunId } from '../../options/scope.ts';
import { followRun } from '../../output/follow-run.ts';
import { tell } from '../../output/terminal.ts';

interface ResumeArguments extends CommonArguments, ControlArguments {
  run?: string;
  interval?: number;
  baseUrl?: string[];
  fast?: boolean;
  queue?: string;
}

/** The latest that is unfinished; failing that the latest, whose report says that nothing is left. */
async function latestRun(db: Database): Promise<Run> {
  const runs: Run[] = [];
  for (const run of await listRuns(db)) if ((await kindOf(run.kind)).prepare) runs.push(run);
  const run = runs.find(({ state }) => state === 'partial') ?? runs[0];
  if (!run) throw new InputError(`There is no crawl to resume in ${db.label}.`);
  return run;
}

export function resumeCommand(options: ResumeArguments): Promise<void> {
  const changes = {
    baseUrls: bySource('base-url', options.baseUrl),
    intervalSeconds: options.interval,
    headed: options.headed,
    fast: options.fast,
  };
  return withLibrary(options, async ({ db }) => {
    const run = options.run === undefined ? await latestRun(db) : await getRun(db, readRunId(options.run));
    const config = await loadConfig(options.config ?? (run.options as { configFile?: string } | null)?.configFile);
    const controls = controlsOf(options);
    const kind = await kindOf(run.kind);
    const isOver = isFinished(kind, await kind.report(db, run.id));
    const queue = queueAddress(options);
    tell(say(isOver ? 'nothingToResume' : 'resumingRun', { run: run.id }));
    await followRun(db, options, (followed) =>
      withQueue(
        db,
        kind.usesQueue && !isOver ? queue : undefined,
        { config, controls, changes, ...followed },
        (shared) => resumeRun(db, kind, run.id, shared),
      ),
    );
  });
}
