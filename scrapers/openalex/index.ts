import { decodeText } from '../../src/read-text.ts';
import type { ApiSource } from '../contract.ts';
import { namesOf } from '../facts.ts';
import { OpenAlexController } from './controller.ts';
import { facts } from './facts.ts';
import { readWorks } from './parser.ts';
import { type Plan, translate } from './translate.ts';

export const openalex: ApiSource<Plan> = {
  kind: 'api',
  ...namesOf(facts),
  language: 'en',
  hosts: ['api.openalex.org'],
  // A free key buys 1,000 pages of a search a day.
  defaults: { intervalSeconds: 1, timeoutSeconds: 60, dailyBudget: 1000 },
  identified: { by: 'apiKey', intervalSeconds: 0.1 },
  sorts: ['relevance', 'date', 'citations'],
  queryForIds: (ids) => `ids.openalex:${ids.join('|')}`,
  translate,
  parse: (body) => readWorks(decodeText(body, 'The reply')),
  controller: (visit) => new OpenAlexController(visit),
};
