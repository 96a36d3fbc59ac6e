import { z } from '@hono/zod-openapi';
import { oldMerges, PAPERS_AT_A_GLANCE } from '../../../db/papers/old-merges.ts';
import { observationsOf } from '../../../db/papers/read.ts';
import { doubtfulPairs, keepApart, mergePapers, splitPaper } from '../../../db/papers/review.ts';
import type { WebContext } from '../context.ts';
import { existingPaper } from '../refusal.ts';
import { idParams, jsonBody, jsonReply, Routes, saidSchema } from './route.ts';
import { pagingSchema, paperSchema } from './schemas.ts';

const pairsSchema = z.object({
  total: z.int(),
  pairs: z.array(z.object({ a: paperSchema, b: paperSchema, reason: z.string(), said: saidSchema })),
  oldMerges: z
    .array(z.int())
    .describe('Papers found so far that an earlier Siku merged, and `siku review --rematch` would part.'),
});

const decisionSchema = z.strictObject({ a: z.int().positive(), b: z.int().positive(), same: z.boolean() });
const outcomeSchema = z.object({
  records: z.array(z.int()).describe('The records that `b` was made of. Splitting them off undoes a merge.'),
});

export function reviewRoutes({ db }: WebContext): Routes {
  const routes = new Routes('Duplicates');

  routes.add('get', '/review', {
    summary: 'List the pairs of papers that may be one',
    request: { query: pagingSchema },
    responses: jsonReply('The likeliest first', pairsSchema),
    async reply(c) {
      const { paperIds } = await oldMerges(db, PAPERS_AT_A_GLANCE);
      return c.json({ ...(await doubtfulPairs(db, c.req.valid('query'))), oldMerges: paperIds }, 200);
    },
  });

  routes.add('post', '/review', {
    summary: 'Merge two papers, or keep them apart. No later crawl or import overrules it.',
    request: jsonBody(decisionSchema),
    responses: jsonReply('What is needed to take it back', outcomeSchema),
    async reply(c) {
      const { a, b, same } = c.req.valid('json');
      await existingPaper(db, a);
      const records = (await observationsOf(db, [(await existingPaper(db, b)).id])).map(({ id }) => id);
      await (same ? mergePapers(db, [a, b]) : keepApart(db, a, b));
      return c.json({ records }, 200);
    },
  });

  routes.add('post', '/papers/{id}/split', {
    summary: 'Take records out of a paper, to be a paper of their own',
    request: { params: idParams, ...jsonBody(z.strictObject({ records: z.array(z.int().positive()).min(1) })) },
    responses: jsonReply('The two papers', z.object({ papers: z.array(paperSchema) })),
    async reply(c) {
      const { id } = await existingPaper(db, c.req.valid('param').id);
      return c.json({ papers: await splitPaper(db, id, c.req.valid('json').records) }, 200);
    },
  });
  return routes;
}
