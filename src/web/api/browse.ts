import { z } from '@hono/zod-openapi';
import { labelsOf } from '../../../scrapers/facts.ts';
import { InputError } from '../../errors.ts';
import { say, word } from '../../words/message.ts';
import { LANGUAGES } from '../../words/template.ts';
import type { WebContext } from '../context.ts';
import { isOffered, sourceNameSchema } from '../crawl-form.ts';
import { jobSchema } from './jobs.ts';
import { jsonBody, jsonReply, projectSchema, Routes } from './route.ts';

/** A client gives no address: the user types that in the window. */
const browseFormSchema = z.strictObject({
  source: sourceNameSchema.optional().describe('Without it, the window opens empty.'),
  after: z.int().positive().optional().describe('The run that could not finish there, for its queries and project.'),
  project: projectSchema.optional(),
  language: z.enum(LANGUAGES).optional().describe('Of the bar.'),
});
export type BrowseForm = z.infer<typeof browseFormSchema>;

export function browseRoutes({ crawlDefaults, jobs }: WebContext): Routes {
  const routes = new Routes('Runs');
  routes.add('post', '/browse', {
    summary: "Open a window on the server's screen, for the user to search by hand and take pages",
    request: jsonBody(browseFormSchema),
    responses: jsonReply('Its job, whose `progress.run` is the new run', jobSchema),
    async reply(c) {
      const { source, ...form } = c.req.valid('json');
      if (source && !isOffered(crawlDefaults, source)) throw new InputError(say('noStandIn', { source }));
      const { baseUrls, intervalSeconds } = crawlDefaults;
      const browse = { ...form, start: source, baseUrls, intervalSeconds };
      const label = word(source ? labelsOf(source) : say('kind.browse'), form.language);
      return c.json(await jobs.underWay(jobs.start('crawl', label, { browse }).id), 200);
    },
  });
  return routes;
}
