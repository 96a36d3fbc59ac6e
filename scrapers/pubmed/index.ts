import { decodeText } from '../../src/read-text.ts';
import type { ApiSource } from '../contract.ts';
import { namesOf } from '../facts.ts';
import { CAP, PubMedController } from './controller.ts';
import { facts } from './facts.ts';
import { readEither } from './parser.ts';
import { type Plan, translate } from './translate.ts';

export const pubmed: ApiSource<Plan> = {
  kind: 'api',
  ...namesOf(facts),
  language: 'en',
  hosts: ['eutils.ncbi.nlm.nih.gov'],
  defaults: { intervalSeconds: 0.34, timeoutSeconds: 60, dailyBudget: 5000 },
  identified: { by: 'apiKey', intervalSeconds: 0.11 },
  cap: CAP,
  sorts: ['relevance', 'date'],
  queryForIds: (ids) => ids.map((id) => `${id}[pmid]`).join(' OR '),
  translate,
  parse: (body) => readEither(decodeText(body, 'The reply')),
  controller: (visit) => new PubMedController(visit),
};
