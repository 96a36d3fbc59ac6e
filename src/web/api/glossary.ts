import { z } from '@hono/zod-openapi';
import { csvText } from '../../formats/export/csv-text.ts';
import { glossaryRows, listGlossary } from '../../search/glossary/entries.ts';
import type { WebContext } from '../context.ts';
import { LIMITS } from '../limits.ts';
import { refuseOver } from '../refusal.ts';
import { csvDownload } from './export.ts';
import { errorReply, jsonReply, Routes } from './route.ts';
import { pagingSchema } from './schemas.ts';

const textSchema = z.object({
  q: z.string().max(200).optional().describe('Only pairs that hold this, in either language.'),
});
const entrySchema = z.object({
  chinese: z.string(),
  english: z.string(),
  abbreviation: z.string().nullable(),
  count: z.int().describe('How many papers give the pair.'),
  inAbstracts: z.int(),
  inKeywords: z.int(),
});

export function glossaryRoutes({ db }: WebContext): Routes {
  const routes = new Routes('Glossary');
  routes.add('get', '/glossary', {
    summary: 'List the Chinese–English term pairs',
    request: { query: textSchema.extend(pagingSchema.shape) },
    responses: jsonReply('The commonest first', z.object({ total: z.int(), pairs: z.array(entrySchema) })),
    async reply(c) {
      const { q, limit, offset } = c.req.valid('query');
      return c.json(await listGlossary(db, { text: q, limit, offset }), 200);
    },
  });

  routes.add('get', '/glossary/export', {
    summary: 'Download the pairs',
    request: { query: textSchema },
    responses: { 200: { description: 'CSV' }, ...errorReply },
    async reply(c) {
      const text = c.req.valid('query').q;
      const { total } = await listGlossary(db, { text, limit: 0 });
      refuseOver(total, LIMITS.glossaryPairs, 'tooManyToDownload');
      return csvDownload(c, 'glossary', csvText(glossaryRows((await listGlossary(db, { text })).pairs)));
    },
  });
  return routes;
}
