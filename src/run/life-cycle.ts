import type { Database } from '../../db/database.ts';
import { finishRun, HEARTBEAT_MS, touchRun, whileOwned } from '../../db/runs/runs.ts';
import { type ContextOptions, type RunContext, withContext } from './context.ts';

/**
 * Gives `work` what a run of any kind needs, keeps the run marked as alive meanwhile, and closes the browsers after.
 * `work` says whether it did all that was asked; anything else leaves the run partial.
 */
export async function withRun(
  db: Database,
  runId: number,
  options: ContextOptions,
  work: (context: RunContext) => Promise<boolean>,
): Promise<void> {
  // A database that has gone away fails the work itself, with a better message.
  const heartbeat = setInterval(() => touchRun(db, runId).catch(() => {}), HEARTBEAT_MS);
  try {
    const done = await withContext(whileOwned(db, runId), options, (context) => work({ ...context, runId }));
    await finishRun(db, runId, done ? 'done' : 'partial');
  } catch (error) {
    await finishRun(db, runId, 'partial').catch(() => {});
    throw error;
  } finally {
    clearInterval(heartbeat);
  }
}
