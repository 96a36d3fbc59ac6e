import type { Database } from '../../db/database.ts';
import { listJobs } from '../../db/runs/jobs.ts';
import { liveWorkers, type WorkerRecord } from '../../db/runs/workers.ts';
import { table } from './output.ts';

type WorkerStatus = Omit<WorkerRecord, 'id'> & { jobs: { run: number; subject: string }[] };

/** The workers that are alive, and what each is doing. */
export async function workerStatus(db: Database): Promise<WorkerStatus[]> {
  const workers = [];
  for (const { id, ...worker } of await liveWorkers(db)) {
    const jobs = (await listJobs(db, { worker_id: id })).filter(({ outcome }) => !outcome);
    workers.push({ ...worker, jobs: jobs.map(({ runId, subject }) => ({ run: runId, subject })) });
  }
  return workers;
}

export function workerTable(workers: WorkerStatus[]): string {
  const rows = workers.map(({ name, concurrency, jobs }) => [
    name,
    `${jobs.length} of ${concurrency}`,
    jobs.map(({ run, subject }) => `${subject} (run ${run})`).join(', ') || 'idle',
  ]);
  return table([['worker', 'jobs', 'doing'], ...rows]);
}
