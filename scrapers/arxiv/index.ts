import { decodeText } from '../../src/read-text.ts';
import type { ApiSource } from '../contract.ts';
import { namesOf } from '../facts.ts';
import { ArxivController, CAP } from './controller.ts';
import { facts } from './facts.ts';
import { readFeed } from './parser.ts';
import { type Plan, translate } from './translate.ts';

export const arxiv: ApiSource<Plan> = {
  kind: 'api',
  ...namesOf(facts),
  language: 'en',
  hosts: ['export.arxiv.org'],
  defaults: { intervalSeconds: 3, timeoutSeconds: 90, dailyBudget: 1000 },
  cap: CAP,
  sorts: ['relevance', 'date'],
  hasNoKeywords: true,
  translate,
  parse: (body) => readFeed(decodeText(body, 'The reply')),
  controller: (visit) => new ArxivController(visit),
};
