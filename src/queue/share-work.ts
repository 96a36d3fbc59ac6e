import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { Database } from '../../db/database.ts';
import { removeJobsOfRun } from '../../db/runs/jobs.ts';
import type { SourceSettings } from '../access/settings.ts';
import { detailTasks, standingsOf } from '../crawl/details/tasks.ts';
import { findSource, isRecipePath } from '../crawl/plan/choose-sources.ts';
import type { StoredRequest } from '../crawl/plan/request.ts';
import { closeSources, ratesOf } from '../crawl/run-sources.ts';
import type { RunContext } from '../run/context.ts';
import { sitePaces } from '../site/hosts.ts';
import type { SiteRequest } from '../site/request.ts';
import type { Visitor } from '../site/site-walk.ts';
import type { Dispatcher } from './dispatcher.ts';
import type { SiteStep, SourceOrder } from './job.ts';

/** The user's own recipes, by their sources' names. */
async function recipesOf({ sources = [] }: StoredRequest): Promise<Map<string, SourceOrder['recipe']>> {
  const recipes = new Map<string, SourceOrder['recipe']>();
  for (const path of sources.filter(isRecipePath))
    recipes.set((await findSource(path)).name, { path, base64: await readFile(path, 'base64') });
  return recipes;
}

/** A source that stopped early has left tasks for papers which the others went on to make whole. */
async function dropCoveredTasks(db: Database, runId: number): Promise<void> {
  const tasks = detailTasks(runId);
  const left = await tasks.unfinished(db);
  const standingOf = await standingsOf(db, left);
  await tasks.remove(
    db,
    left.flatMap((task) => (standingOf(task).needsDetail ? [] : task.key)),
  );
}

/** What `runSources` does, with each source on a worker. */
export async function shareSources(
  dispatcher: Dispatcher,
  run: RunContext,
  request: StoredRequest,
  settings: SourceSettings[],
): Promise<boolean> {
  const { db, runId, signal } = run;
  const recipes = await recipesOf(request);
  const rates = [...ratesOf(settings)];
  await detailTasks(runId).reopen(db);
  const jobs = settings.map(({ source: { name }, pace, loopback }) =>
    dispatcher.run(name, { kind: 'source', request, source: name, recipe: recipes.get(name), pace, loopback, rates }),
  );
  await Promise.all(jobs).catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
  await removeJobsOfRun(db, runId);
  await dropCoveredTasks(db, runId);
  return closeSources(run, request, settings);
}

/** A visitor whose every visit is made by a worker. Which pages, and how many at once, is still the walk's choice. */
export function sharePages(dispatcher: Dispatcher, context: RunContext, request: SiteRequest): Visitor {
  const shift = randomUUID();
  const send = <Result>(step: SiteStep): Promise<Result> =>
    dispatcher.run('task' in step ? step.task.payload.url : request.url, { ...step, request, shift });
  return {
    paceOf: sitePaces(context, request),
    visit: (task) => send({ kind: 'page', task }),
    visitSitemap: (task) => send({ kind: 'sitemap', task }),
    findSitemaps: () => send({ kind: 'find-sitemaps' }),
    close: async () => {},
  };
}
