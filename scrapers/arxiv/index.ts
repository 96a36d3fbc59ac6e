import { apiSource } from '../kit/define-source.ts';
import { ArxivController, CAP } from './controller.ts';
import { facts } from './facts.ts';
import { readFeed } from './parser.ts';
import { translate } from './translate.ts';

export const arxiv = apiSource(facts, {
  language: 'en',
  hosts: ['export.arxiv.org'],
  defaults: { intervalSeconds: 3, timeoutSeconds: 90, dailyBudget: 1000 },
  cap: CAP,
  sorts: ['relevance', 'date'],
  hasNoKeywords: true,
  translate,
  read: readFeed,
  controller: (visit) => new ArxivController(visit),
});
