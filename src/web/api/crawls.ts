import { z } from '@hono/zod-openapi';
import { DEFAULT_SOURCES } from '../../../scrapers/facts.ts';
import { loadSources } from '../../../scrapers/sources.ts';
import { chooseSources } from '../../crawl/plan/choose-sources.ts';
import { explainFor } from '../../crawl/plan/explain.ts';
import { DEFAULT_LIMIT } from '../../crawl/plan/request.ts';
import { InputError } from '../../errors.ts';
import type { WebContext } from '../context.ts';
import { crawlFormSchema, crawlRequestOf, isOffered, sourceNameSchema, startCrawl } from '../crawl-form.ts';
import { jobSchema } from './jobs.ts';
import { jsonBody, jsonReply, Routes, saidSchema } from './route.ts';

const sourcesSchema = z.object({
  sources: z.array(
    z.object({
      name: z.string(),
      byDefault: z.boolean(),
      canSignIn: z.boolean(),
      needsAccount: z.boolean(),
      knowsJournalLists: z.boolean().describe('It can be asked for `journals`.'),
      canExport: z.boolean().describe('It has an export, which `fast` uses.'),
    }),
  ),
  limit: z.union([z.int(), z.literal('all')]).describe('The limit of a crawl that gives none.'),
});
export type Sources = z.infer<typeof sourcesSchema>;

const translationSchema = z.object({
  searches: z.array(
    z.object({
      text: z.string().describe('As it will be sent, and ready to paste.'),
      where: z.string().describe('Where on the site it goes.'),
      filteredLocally: z
        .array(z.string())
        .describe('Conditions that the site cannot express, which Siku checks itself.'),
      notes: z.array(z.string()),
      said: z.object({ where: saidSchema, notes: z.array(saidSchema) }),
    }),
  ),
  error: z.string().optional().describe('Why this source cannot take the query.'),
  said: saidSchema,
});
export type Translation = z.infer<typeof translationSchema>;

export function crawlRoutes(context: WebContext): Routes {
  const { config, crawlDefaults, jobs } = context;
  const routes = new Routes('Runs');

  routes.add('get', '/sources', {
    summary: 'List the sources',
    responses: jsonReply('What a crawl can search', sourcesSchema),
    async reply(c) {
      const offered = (await loadSources()).filter(({ name }) => isOffered(crawlDefaults, name));
      const sources = offered.map((source) => ({
        name: source.name,
        byDefault: crawlDefaults.sources?.includes(source.name) ?? DEFAULT_SOURCES.includes(source.name),
        canSignIn: source.kind === 'browser',
        needsAccount: source.kind === 'browser' && source.needsAccount === true,
        knowsJournalLists: source.knowsJournalLists === true,
        canExport: source.export !== undefined,
      }));
      return c.json({ sources, limit: crawlDefaults.limit ?? config.limit ?? DEFAULT_LIMIT }, 200);
    },
  });

  routes.add('post', '/sources/{source}/login', {
    summary: "Open a source's window on the server's screen, for the user to sign in",
    request: { params: z.object({ source: sourceNameSchema }) },
    responses: jsonReply('Its job', jobSchema),
    reply(c) {
      const { source } = c.req.valid('param');
      return c.json(jobs.start('login', source, { source, baseUrls: crawlDefaults.baseUrls }), 200);
    },
  });

  routes.add('post', '/crawls/explain', {
    summary: 'Say what a crawl would ask each source, without asking',
    request: jsonBody(crawlFormSchema),
    responses: jsonReply('By source', z.object({ sources: z.record(z.string(), translationSchema) })),
    async reply(c) {
      const request = crawlRequestOf(context, c.req.valid('json'));
      const sources: Record<string, Translation> = {};
      for (const source of await chooseSources(request, config)) {
        try {
          sources[source.name] = translationSchema.parse({ searches: explainFor(source, request) });
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          sources[source.name] = { searches: [], error: error.message, said: error.said };
        }
      }
      return c.json({ sources }, 200);
    },
  });

  routes.add('post', '/crawls', {
    summary: 'Start a crawl',
    request: jsonBody(crawlFormSchema),
    responses: jsonReply('Its job, whose `progress.run` is the new run', jobSchema),
    reply: async (c) => c.json(await startCrawl(context, c.req.valid('json')), 200),
  });
  return routes;
}
