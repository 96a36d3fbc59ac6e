import type { Database } from '../../../../db/database.ts';
import { countPages } from '../../../../db/pages/pages.ts';
import { countPapers } from '../../../../db/papers/read.ts';
import { listJobs } from '../../../../db/runs/jobs.ts';
import { getRun, listRuns, type Run } from '../../../../db/runs/runs.ts';
import { liveWorkers, type WorkerRecord } from '../../../../db/runs/workers.ts';
import { describeRun, kindOf } from '../../../run/kinds.ts';
import { say } from '../../../words/message.ts';
import { readRunId } from '../../options/scope.ts';
import { descriptionText } from '../../output/follow-run.ts';
import { localTime, print, printJson, table } from '../../output/terminal.ts';

const NO_RUN = { complete: false, papers: 0, added: 0, sources: {} };

type WorkerStatus = Omit<WorkerRecord, 'id'> & { jobs: { run: number; subject: string }[] };

/** The workers that are alive, and what each is doing. */
async function workerStatus(db: Database): Promise<WorkerStatus[]> {
  const workers = [];
  for (const { id, ...worker } of await liveWorkers(db)) {
    const jobs = (await listJobs(db, { worker_id: id })).filter(({ outcome }) => !outcome);
    workers.push({ ...worker, jobs: jobs.map(({ runId, subject }) => ({ run: runId, subject })) });
  }
  return workers;
}

function workerTable(workers: WorkerStatus[]): string {
  const rows = workers.map(({ name, concurrency, jobs }) => [
    name,
    `${jobs.length} of ${concurrency}`,
    jobs.map(({ run, subject }) => `${subject} (run ${run})`).join(', ') || 'idle',
  ]);
  return table([['worker', 'jobs', 'doing'], ...rows]);
}

async function subjectOf(db: Database, run: Run): Promise<string> {
  const all = await (await kindOf(run.kind)).subjects(db, run);
  const subjects = [...new Set(all.map(({ file, query }) => file ?? query ?? ''))];
  return subjects.slice(0, 3).join('; ') + (subjects.length > 3 ? `; and ${subjects.length - 3} more` : '');
}

export async function printRuns(db: Database, { json }: { json?: boolean }): Promise<void> {
  const runs = [];
  for (const { options, ...run } of await listRuns(db))
    runs.push({ ...run, subject: await subjectOf(db, { ...run, options }) });
  if (json) return printJson(runs);
  if (runs.length === 0) return print(say('noRunsYet'));
  const head = (['run', 'kind', 'started', 'state', 'project', 'what'] as const).map((name) => say(`column.${name}`));
  const rows = runs.map(({ id, kind, startedAt, state, project, subject }) => {
    return [id, kind, localTime(startedAt), say(`run.${state}`), project ?? '', subject];
  });
  print(table([head, ...rows]));
}

async function printRun(db: Database, options: { run?: string; json?: boolean }, workers: unknown[]): Promise<void> {
  const latest = async (): Promise<Run | undefined> => (await listRuns(db)).find(({ kind }) => kind !== 'import');
  const run = await (options.run === undefined ? latest() : getRun(db, readRunId(options.run)));
  const library = { location: db.label, papers: await countPapers(db), pages: await countPages(db) };
  const report = run && (await (await kindOf(run.kind)).report(db, run.id));
  if (options.json) return printJson({ ...(report ?? NO_RUN), library, workers });
  print(say(library.pages > 0 ? 'holdsPapersAndPages' : 'holdsPapers', library));
  print('');
  if (!run || !report) return print(say('nothingCrawled'));
  print(say('runHeading', { run: run.id, time: localTime(run.startedAt), subject: await subjectOf(db, run) }));
  print(descriptionText(await describeRun(db, report)));
}

export async function printStatus(db: Database, options: { run?: string; json?: boolean }): Promise<void> {
  const workers = await workerStatus(db);
  await printRun(db, options, workers);
  if (workers.length > 0 && !options.json) print(`\n${workerTable(workers)}`);
}
