import { type OpenAPIHono, z } from '@hono/zod-openapi';
import { matchingIds } from '../../search/search.ts';
import type { WebContext } from '../context.ts';
import { recordCounter } from '../record-counter.ts';
import { downloadReply, formatSchema, papersDownload } from './download.ts';
import { jsonReply, newRoutes } from './route.ts';
import { matchOptionsOf, scopeSchema, selectionSchema } from './selection.ts';

export function exportRoutes(context: WebContext): OpenAPIHono {
  const { db } = context;
  const shortfallsOf = recordCounter(context, 'shortfalls');
  const routes = newRoutes();
  routes.openapi(
    {
      method: 'get',
      path: '/export',
      tags: ['Papers'],
      summary: 'Download every match of a search',
      request: { query: selectionSchema.extend({ format: formatSchema }) },
      responses: downloadReply,
    },
    async (c) => {
      const { format, ...selection } = c.req.valid('query');
      const { query, ...options } = matchOptionsOf(selection);
      return papersDownload(c, db, (moment) => matchingIds(moment, query, options), format);
    },
  );

  routes.openapi(
    {
      method: 'get',
      path: '/export/shortfalls',
      tags: ['Papers'],
      summary: 'Say which of the runs behind an export gave less than all that they found',
      request: { query: scopeSchema },
      responses: jsonReply('A sentence for each', z.object({ shortfalls: z.array(z.string()) })),
    },
    async (c) => {
      const { run, project } = c.req.valid('query');
      return c.json({ shortfalls: await shortfallsOf({ runIds: run, project }) }, 200);
    },
  );
  return routes;
}
