import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from '@hono/zod-openapi';
import { readSearch } from '../../formats/import/read-search.ts';
import type { WebContext } from '../context.ts';
import { jobSchema } from './jobs.ts';
import { jsonReply, projectSchema, Routes } from './route.ts';
import { saveUploads } from './save-uploads.ts';

const optionsSchema = z.object({
  project: projectSchema.optional(),
  source: z.string().optional().describe('For reports: the database that was searched.'),
  query: z.string().optional().describe('For reports: what it was asked.'),
  date: z.string().optional().describe('For reports: the day of the search.'),
  total: z.coerce.number().int().optional().describe('For reports: how many records it said that it had.'),
});

export function importRoutes({ jobs }: WebContext): Routes {
  const routes = new Routes('Runs');
  routes.add('post', '/imports', {
    summary: 'Import export files, as one run',
    request: {
      query: optionsSchema,
      body: {
        required: true,
        content: {
          // Not a Zod schema: validating one would hold every file in memory.
          'multipart/form-data': {
            schema: {
              type: 'object',
              properties: { files: { type: 'array', items: { type: 'string', format: 'binary' } } },
            },
          },
        },
      },
    },
    responses: jsonReply('Its job', jobSchema),
    async reply(c) {
      const { project, ...search } = c.req.valid('query');
      const options = { project, ...readSearch(search) };
      jobs.checkRoom('import');
      const folder = await mkdtemp(join(tmpdir(), 'siku-upload-'));
      try {
        const files = await saveUploads(c.req.raw, folder);
        return c.json(jobs.start('import', files.map(({ name }) => name).join(' | '), { folder, files, options }), 200);
      } catch (error) {
        await rm(folder, { recursive: true, force: true, maxRetries: 3 });
        throw error;
      }
    },
  });
  return routes;
}
