import { type OpenAPIHono, z } from '@hono/zod-openapi';
import type { Database } from '../../../db/database.ts';
import { listingsOf } from '../../../db/runs/listings.ts';
import { getRun, listRuns, type Run } from '../../../db/runs/runs.ts';
import { isRecipePath } from '../../crawl/plan/choose-sources.ts';
import type { CrawlRequest } from '../../crawl/plan/request.ts';
import { runReport } from '../../crawl/run-report.ts';
import type { RunReport } from '../../run/events.ts';
import type { WebContext } from '../context.ts';
import { Refusal } from '../refusal.ts';
import { jobSchema } from './jobs.ts';
import { idParams, jsonReply, newRoutes } from './route.ts';
import { pagingSchema } from './selection.ts';

export type RunSummary = RunReport & Pick<Run, 'project' | 'startedAt' | 'finishedAt'> & { label: string };

const sourceSchema = z.object({
  state: z.string().describe('`complete`, `limit`, `skipped`, or what cut it short.'),
  reason: z.string().nullable(),
  total: z.int().nullable().describe("The site's stated total."),
  listed: z.int(),
  filtered: z.int(),
  searches: z.number().optional().describe('How many searches the source needs, where a query was split'),
  unchecked: z
    .int()
    .describe('Rows kept that could not be checked against a condition which the site was not asked for.'),
  details: z.int(),
  missingDetails: z.int(),
  papers: z.int(),
  sort: z.string().nullable(),
});

const runSchema = z
  .object({
    run: z.int(),
    kind: z.string(),
    label: z.string().describe('Its queries, or its files.'),
    project: z.string().nullable(),
    startedAt: z.string(),
    finishedAt: z.string().nullable(),
    state: z.enum(['running', 'done', 'partial']),
    complete: z.boolean().describe('Every source searched gave its whole stated total.'),
    papers: z.int(),
    added: z.int(),
    limit: z.union([z.int(), z.literal('all')]),
    sources: z.record(z.string(), sourceSchema),
  })
  .openapi('Run');

/** A run's stored options stay out of it: they hold paths and addresses. */
async function summaryOf(db: Database, { id, project, startedAt, finishedAt }: Run): Promise<RunSummary> {
  const subjects = (await listingsOf(db, [id])).flatMap(
    ({ file, query }) => file?.replace(/.*[\\/]/, '') ?? query ?? [],
  );
  return { ...(await runReport(db, id)), label: [...new Set(subjects)].join(' | '), project, startedAt, finishedAt };
}

export function runRoutes({ db, jobs, crawlDefaults }: WebContext): OpenAPIHono {
  const tags = ['Runs'];
  const routes = newRoutes();

  async function existingRun(id: number): Promise<RunSummary> {
    const [run] = await listRuns(db, { ids: [id] });
    if (!run) throw new Refusal(404, `There is no run ${id} in this library.`);
    return summaryOf(db, run);
  }

  routes.openapi(
    {
      method: 'get',
      path: '/runs',
      tags,
      summary: 'List the crawls and imports',
      request: { query: pagingSchema },
      responses: jsonReply('Newest first', z.object({ total: z.int(), runs: z.array(runSchema) })),
    },
    async (c) => {
      const { limit, offset } = c.req.valid('query');
      const all = await listRuns(db);
      const runs = await Promise.all(all.slice(offset, offset + limit).map((run) => summaryOf(db, run)));
      return c.json({ total: all.length, runs }, 200);
    },
  );

  routes.openapi(
    {
      method: 'get',
      path: '/runs/{id}',
      tags,
      summary: 'Get a run',
      request: { params: idParams },
      responses: jsonReply('How it stands', runSchema),
    },
    async (c) => c.json(await existingRun(c.req.valid('param').id), 200),
  );

  routes.openapi(
    {
      method: 'post',
      path: '/runs/{id}/resume',
      tags,
      summary: 'Go on with a crawl that stopped',
      request: { params: idParams },
      responses: jsonReply('Its job', jobSchema),
    },
    async (c) => {
      const { run, kind, state, label } = await existingRun(c.req.valid('param').id);
      if (kind !== 'crawl') throw new Refusal(409, `Run ${run} is no crawl, so it cannot be resumed here.`);
      if (state === 'running') throw new Refusal(409, `Run ${run} is still going.`);
      if ((await getRun<CrawlRequest>(db, run)).options.sources?.some(isRecipePath))
        throw new Refusal(
          409,
          `Run ${run} uses a recipe file, which the server never opens; run "siku resume ${run}".`,
        );
      return c.json(
        await jobs.underWay(
          jobs.start('crawl', label, { resume: run, changes: { baseUrls: crawlDefaults.baseUrls } }).id,
        ),
        200,
      );
    },
  );
  return routes;
}
