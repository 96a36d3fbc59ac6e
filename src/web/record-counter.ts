import pLimit from 'p-limit';
import type { PaperScope } from '../../db/papers/read.ts';
import { listingsOf } from '../../db/runs/listings.ts';
import { pickRuns } from '../../db/runs/runs.ts';
import type { WebContext } from './context.ts';
import { JOB_KINDS, type JobResult } from './jobs/kinds.ts';
import { LIMITS } from './limits.ts';

/** Up to here, going through the records takes less time than starting a process. */
const MOST_RECORDS_IN_PLACE = 30_000;

/** Does work that reads every record of some runs: in a job where they are many, so that searches are not kept waiting. */
export function recordCounter<Kind extends 'report' | 'shortfalls'>(
  { db, jobs }: Pick<WebContext, 'db' | 'jobs'>,
  kind: Kind,
): (scope: PaperScope) => Promise<JobResult<Kind>> {
  const inTurn = pLimit(LIMITS.jobsAtOnce);
  return async (scope) => {
    const runIds = (await pickRuns(db, scope)).map(({ id }) => id);
    const records = (await listingsOf(db, runIds)).reduce((sum, { listed }) => sum + listed, 0);
    const result =
      records > MOST_RECORDS_IN_PLACE
        ? inTurn(() => jobs.run<'report' | 'shortfalls'>(kind, scope.project ?? 'library', scope))
        : (await JOB_KINDS[kind]()).default(scope, { db });
    return (await result) as JobResult<Kind>;
  };
}
