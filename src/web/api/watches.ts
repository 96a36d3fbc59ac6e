import { z } from '@hono/zod-openapi';
import { getPapers } from '../../../db/papers/read.ts';
import { type Check, checksOf } from '../../../db/watches/checks.ts';
import { findsOf } from '../../../db/watches/finds.ts';
import { listWatches, removeWatch } from '../../../db/watches/watches.ts';
import type { Paper } from '../../paper/record.ts';
import { atomFeed } from '../../watch/atom-feed.ts';
import { summarizeWatch, summarizeWatches, type WatchSummary } from '../../watch/summarize-watch.ts';
import { addWatch, type WatchRequest } from '../../watch/watch.ts';
import { say } from '../../words/message.ts';
import type { WebContext } from '../context.ts';
import { crawlFormSchema } from '../crawl-form.ts';
import { Refusal } from '../refusal.ts';
import { jobSchema } from './jobs.ts';
import { errorReply, idParams, jsonBody, jsonReply, Routes, saidSchema } from './route.ts';
import { pagingSchema, paperSchema } from './schemas.ts';

const CHECKS_SHOWN = 10;
const ATOM = 'application/atom+xml';

export interface WatchDetail {
  watch: WatchSummary;
  checks: Check[];
  total: number;
  finds: { foundAt: string; paper: Paper }[];
}

const text = z.string().nullable();
const checkSchema = z
  .object({
    id: z.int(),
    watch: z.int(),
    run: z.int().nullable(),
    state: z.enum(['running', 'complete', 'partial', 'failed']).describe('Only `complete` can mean "nothing new".'),
    error: text,
    said: saidSchema,
    sources: z.record(
      z.string(),
      z.object({ state: z.string(), reason: text, said: saidSchema, total: z.int().nullable(), listed: z.int() }),
    ),
    papers: z.int().describe('How many it reported.'),
    startedAt: z.string(),
    finishedAt: text,
  })
  .openapi('Check');

const watchSchema = z
  .object({
    id: z.int(),
    query: z.string(),
    schedule: z.string(),
    addedAt: z.string(),
    sources: z.array(z.string()).nullable(),
    project: text,
    webhook: z.object({ label: z.string(), waiting: z.int(), error: text, said: saidSchema }).nullable(),
    lastCheck: checkSchema.nullable(),
    nextCheckAt: z.string(),
  })
  .openapi('Watch');

const detailSchema = z.object({
  watch: watchSchema,
  checks: z.array(checkSchema),
  total: z.int(),
  finds: z.array(z.object({ foundAt: z.string(), paper: paperSchema })),
});

/** A webhook is an address, so a client may not give one. */
const formSchema = crawlFormSchema.omit({ limit: true, sort: true, journals: true, fast: true }).extend({
  schedule: z.string().max(200).optional().describe('hourly, daily, weekly, monthly, or a cron pattern.'),
});

export function watchRoutes({ db, config, jobs, crawlDefaults }: WebContext): Routes {
  const routes = new Routes('Watches');
  async function existing(id: number): Promise<WatchSummary> {
    const watch = (await listWatches<WatchRequest>(db)).find((other) => other.id === id);
    if (!watch) throw new Refusal(404, say('noSuchWatch', { id }));
    return summarizeWatch(db, watch);
  }

  routes.add('get', '/watches', {
    summary: 'List the watches',
    responses: jsonReply('Oldest first', z.object({ watches: z.array(watchSchema) })),
    reply: async (c) => c.json({ watches: await summarizeWatches(db) }, 200),
  });

  routes.add('post', '/watches', {
    summary: 'Watch a query. Its first check starts by itself',
    request: jsonBody(formSchema),
    responses: jsonReply('The watch', watchSchema),
    async reply(c) {
      const { query = '', verbatim, ...form } = c.req.valid('json');
      const given = { ...crawlDefaults, ...form, query, verbatim: verbatim as Record<string, string> | undefined };
      return c.json(await existing((await addWatch(db, given, { config })).id), 200);
    },
  });

  routes.add('get', '/watches/{id}', {
    summary: "A watch's latest checks, and the papers that it reported",
    request: { params: idParams, query: pagingSchema },
    responses: jsonReply('Newest first', detailSchema),
    async reply(c) {
      const { limit, offset } = c.req.valid('query');
      const watch = await existing(c.req.valid('param').id);
      const all = await findsOf(db, watch.id);
      const shown = all.slice(offset, offset + limit);
      const papers = await getPapers(
        db,
        shown.map(({ paperId }) => paperId),
      );
      const finds = shown.map(({ foundAt }, at) => ({ foundAt, paper: papers[at] as Paper }));
      return c.json({ watch, checks: await checksOf(db, watch.id, CHECKS_SHOWN), total: all.length, finds }, 200);
    },
  });

  routes.add('delete', '/watches/{id}', {
    summary: 'Remove a watch. Its papers stay',
    request: { params: idParams },
    responses: jsonReply('As it was', watchSchema),
    async reply(c) {
      const watch = await existing(c.req.valid('param').id);
      await removeWatch(db, watch.id);
      for (const job of jobs.list())
        if (job.kind === 'watch' && (job.progress as { watch: number } | null)?.watch === watch.id) jobs.stop(job.id);
      return c.json(watch, 200);
    },
  });

  routes.add('post', '/watches/{id}/checks', {
    summary: 'Check a watch now',
    request: { params: idParams },
    responses: jsonReply('Its job', jobSchema),
    async reply(c) {
      const { id, query, lastCheck } = await existing(c.req.valid('param').id);
      if (lastCheck?.state === 'running') throw new Refusal(409, say('watchBeingChecked', { id }));
      return c.json(await jobs.underWay(jobs.start('watch', query, { id }).id), 200);
    },
  });

  routes.add('get', '/watches/{id}/feed', {
    summary: "A watch's papers and failures, as an Atom feed",
    request: { params: idParams },
    responses: { 200: { description: 'The feed', content: { [ATOM]: { schema: z.string() } } }, ...errorReply },
    async reply(c) {
      const { id } = await existing(c.req.valid('param').id);
      const feed = await atomFeed(db, id, new URL(c.req.url).origin);
      return c.body(feed, 200, { 'content-type': `${ATOM}; charset=utf-8` });
    },
  });
  return routes;
}
