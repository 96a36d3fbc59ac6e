import { decodeText } from '../../src/read-text.ts';
import type { ApiSource } from '../contract.ts';
import { namesOf } from '../facts.ts';
import { CrossrefController } from './controller.ts';
import { facts } from './facts.ts';
import { readWorks } from './parser.ts';
import { type Plan, translate } from './translate.ts';

export const crossref: ApiSource<Plan> = {
  kind: 'api',
  ...namesOf(facts),
  language: 'en',
  hosts: ['api.crossref.org'],
  defaults: { intervalSeconds: 1, timeoutSeconds: 90, dailyBudget: 5000 },
  identified: { by: 'contact', intervalSeconds: 0.34 },
  sorts: ['relevance', 'date', 'citations'],
  hasNoKeywords: true,
  translate,
  parse: (body) => readWorks(decodeText(body, 'The reply')),
  controller: (visit) => new CrossrefController(visit),
};
