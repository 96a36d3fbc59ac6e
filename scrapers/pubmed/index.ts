import { apiSource } from '../kit/define-source.ts';
import { CAP, PubMedController } from './controller.ts';
import { facts } from './facts.ts';
import { readEither } from './parser.ts';
import { translate } from './translate.ts';

export const pubmed = apiSource(facts, {
  language: 'en',
  hosts: ['eutils.ncbi.nlm.nih.gov'],
  defaults: { intervalSeconds: 0.34, timeoutSeconds: 60, dailyBudget: 5000 },
  identified: { by: 'apiKey', intervalSeconds: 0.11 },
  cap: CAP,
  sorts: ['relevance', 'date'],
  queryForIds: (ids) => ids.map((id) => `${id}[pmid]`).join(' OR '),
  translate,
  read: readEither,
  controller: (visit) => new PubMedController(visit),
});
