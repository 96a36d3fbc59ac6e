import type { Database } from '../../../../db/database.ts';
import { countPages } from '../../../../db/pages/pages.ts';
import { countPapers } from '../../../../db/papers/read.ts';
import { listJobs } from '../../../../db/runs/jobs.ts';
import { listingsOf } from '../../../../db/runs/listings.ts';
import { getRun, listRuns, type Run } from '../../../../db/runs/runs.ts';
import { liveWorkers, type WorkerRecord } from '../../../../db/runs/workers.ts';
import { runReport } from '../../../crawl/run-report.ts';
import { type RoamRequest, startOf } from '../../../roam/request.ts';
import { roamReport } from '../../../roam/roam-report.ts';
import type { SiteRequest } from '../../../site/request.ts';
import { siteReport } from '../../../site/site-report.ts';
import { readRunId } from '../../options/scope.ts';
import { closingTable } from '../../output/closing-table.ts';
import { roamSummary } from '../../output/follow-roam.ts';
import { siteSummary } from '../../output/follow-site.ts';
import { localTime, print, printJson, table } from '../../output/terminal.ts';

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
  if (run.kind === 'roam') return startOf(run.options as RoamRequest);
  if (run.kind === 'site') return (run.options as SiteRequest).url;
  const subjects = [...new Set((await listingsOf(db, [run.id])).map(({ file, query }) => file ?? query ?? ''))];
  return subjects.slice(0, 3).join('; ') + (subjects.length > 3 ? `; and ${subjects.length - 3} more` : '');
}

export async function printRuns(db: Database, { json }: { json?: boolean }): Promise<void> {
  const runs = [];
  for (const { options, ...run } of await listRuns(db))
    runs.push({ ...run, subject: await subjectOf(db, { ...run, options }) });
  if (json) return printJson(runs);
  const rows = runs.map((run) => [
    run.id,
    run.kind,
    localTime(run.startedAt),
    run.state,
    run.project ?? '',
    run.subject,
  ]);
  print(
    rows.length > 0
      ? table([['run', 'kind', 'started', 'state', 'project', 'what'], ...rows])
      : 'There are no runs yet.',
  );
}

async function printRun(db: Database, options: { run?: string; json?: boolean }, workers: unknown[]): Promise<void> {
  const latest = async (): Promise<Run | undefined> => (await listRuns(db)).find(({ kind }) => kind !== 'import');
  const run = await (options.run === undefined ? latest() : getRun(db, readRunId(options.run)));
  const library = { location: db.label, papers: await countPapers(db) };
  if (run?.kind === 'roam') {
    const roam = await roamReport(db, run.id);
    return options.json ? printJson({ ...roam, library }) : print(roamSummary(roam));
  }
  if (run?.kind === 'site') {
    const site = await siteReport(db, run.id);
    const pages = await countPages(db);
    if (options.json) return printJson({ ...site, library: { ...library, pages }, workers });
    print(
      `${library.location} holds ${library.papers.toLocaleString('en')} papers and ${pages.toLocaleString('en')} pages.\n`,
    );
    return print(`Run ${run.id}, ${localTime(run.startedAt)}: ${siteSummary(site)}`);
  }
  const report = run && (await runReport(db, run.id));
  if (options.json)
    return printJson({ complete: false, papers: 0, added: 0, sources: {}, ...report, library, workers });
  print(`${library.location} holds ${library.papers.toLocaleString('en')} papers.\n`);
  if (!run || !report) return print('Nothing has been crawled yet; try: siku crawl 循环神经网络');
  print(`Run ${run.id}, ${localTime(run.startedAt)}: ${await subjectOf(db, run)}\n${closingTable(report)}`);
}

export async function printStatus(db: Database, options: { run?: string; json?: boolean }): Promise<void> {
  const workers = await workerStatus(db);
  await printRun(db, options, workers);
  if (workers.length > 0 && !options.json) print(`\n${workerTable(workers)}`);
}
