import { z } from '@hono/zod-openapi';
import { streamSSE } from 'hono/streaming';
import { say } from '../../words/message.ts';
import type { WebContext } from '../context.ts';
import { LIMITS } from '../limits.ts';
import { Refusal } from '../refusal.ts';
import { errorReply, idParams, jsonBody, jsonReply, Routes, saidSchema } from './route.ts';

export const jobSchema = z
  .object({
    id: z.int(),
    kind: z.string(),
    label: z.string(),
    state: z.enum(['running', 'stopping', 'done', 'failed']),
    progress: z.any().describe('How things stand. Its shape depends on the kind.'),
    questions: z.array(z.string()).describe('For a crawl: the sources that wait for their window to be opened.'),
    result: z.any().describe('Once done: for a crawl, its report; for an import, its counts.'),
    error: z.string().nullable(),
    said: saidSchema,
  })
  .openapi('Job');

export function jobRoutes({ jobs }: WebContext): Routes {
  const responses = jsonReply('The job', jobSchema);
  const routes = new Routes('Jobs');
  let streams = 0;

  routes.add('get', '/jobs', {
    summary: 'List the running jobs, and those that ended last',
    responses: jsonReply('Oldest first', z.object({ jobs: z.array(jobSchema) })),
    reply: (c) => c.json({ jobs: jobs.list() }, 200),
  });

  routes.add('get', '/jobs/{id}', {
    summary: 'Get a job',
    request: { params: idParams },
    responses,
    reply: (c) => c.json(jobs.get(c.req.valid('param').id), 200),
  });

  routes.add('post', '/jobs/{id}/stop', {
    summary: 'Stop a job',
    request: { params: idParams },
    responses,
    reply(c) {
      const { id } = c.req.valid('param');
      jobs.stop(id);
      return c.json(jobs.get(id), 200);
    },
  });

  routes.add('post', '/jobs/{id}/answer', {
    summary: "Say yes to one of a job's questions: for a crawl, open that source's window",
    request: { params: idParams, ...jsonBody(z.strictObject({ question: z.string() })) },
    responses,
    reply(c) {
      const { id } = c.req.valid('param');
      jobs.answer(id, c.req.valid('json').question);
      return c.json(jobs.get(id), 200);
    },
  });

  routes.add('get', '/events', {
    summary: 'Follow the jobs as server-sent events',
    responses: {
      200: {
        description: 'The list of jobs as JSON: at once, and again whenever one changes',
        content: { 'text/event-stream': { schema: z.string() } },
      },
      ...errorReply,
    },
    reply(c) {
      if (c.req.method === 'HEAD') return c.body(null);
      if (streams >= LIMITS.eventStreams)
        throw new Refusal(429, say('tooManyFollowers', { limit: LIMITS.eventStreams }));
      return streamSSE(c, async (stream) => {
        let wake = (_?: unknown): void => {};
        const onChange = (): void => wake();
        streams++;
        jobs.on('change', onChange);
        stream.onAbort(onChange);
        // A slow reader skips to the latest state, so nothing piles up behind it.
        while (!stream.aborted) {
          const changed = new Promise((resolve) => {
            wake = resolve;
          });
          await stream.writeSSE({ data: JSON.stringify(jobs.list()) });
          await changed;
        }
        jobs.off('change', onChange);
        streams--;
      });
    },
  });
  return routes;
}
