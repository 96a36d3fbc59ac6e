import type { CrawlRequest } from '../crawl/plan/request.ts';
import { InputError } from '../errors.ts';
import type { SiteRequest } from '../site/request.ts';

export const ROAM_ORDERS = ['best', 'breadth'] as const;
export const ROAM_DEFAULTS = { limit: 200, threshold: 0.2 };
const MAX_TOPIC_LENGTH = 200;

/** Where a roam starts, and how far it may go. It needs a topic, some papers or a page. */
export interface RoamRequest
  extends Pick<CrawlRequest, 'sources' | 'baseUrls' | 'intervalSeconds' | 'headed' | 'configFile' | 'project'>,
    Pick<SiteRequest, 'scope'> {
  topic?: string;
  /** Ids in the library. */
  papers?: number[];
  /** With it, the roam goes through this page's site, and the topic or papers only say what is wanted. */
  url?: string;
  /** Finds. */
  limit?: number;
  /** Links to follow: on a site each is a page, and otherwise a search at each source. */
  budget?: number;
  /** The least relevance, from 0 to 1, of what is kept and followed. */
  threshold?: number;
  /** `breadth` keeps everything and follows links as they come: the baseline. */
  order?: (typeof ROAM_ORDERS)[number];
}

/** A request with its defaults filled in, as its run stores it. */
export type Roam = RoamRequest & Required<Pick<RoamRequest, 'papers' | 'limit' | 'budget' | 'threshold' | 'order'>>;

export function settleRequest(request: RoamRequest): Roam {
  const {
    url,
    papers = [],
    order = 'best',
    limit = ROAM_DEFAULTS.limit,
    threshold = ROAM_DEFAULTS.threshold,
  } = request;
  // A page gives one find at most, and a search many.
  const { budget = url === undefined ? limit : 5 * limit } = request;
  const topic = request.topic?.trim() || undefined;
  if (!topic && papers.length === 0 && url === undefined)
    throw new InputError('Give a topic, some papers or a page to start from, as in: siku roam 数字人文');
  if ((topic?.length ?? 0) > MAX_TOPIC_LENGTH)
    throw new InputError(`A topic is a few words, of at most ${MAX_TOPIC_LENGTH} characters.`);
  for (const [name, value] of Object.entries({ limit, budget }))
    if (!(Number.isInteger(value) && value > 0)) throw new InputError(`The ${name} should be a positive whole number.`);
  if (!(threshold >= 0 && threshold <= 1)) throw new InputError('The threshold should be a number from 0 to 1.');
  if (url === undefined && request.scope) throw new InputError('A scope is for a roam that starts from a page.');
  if (url !== undefined && (request.sources || request.baseUrls))
    throw new InputError('A roam from a page stays on its site, so it takes no sources.');
  return { ...request, topic, papers, limit, budget, threshold, order };
}

export function startOf({ topic, papers = [], url }: RoamRequest): string {
  return [topic, ...papers.map((id) => `paper ${id}`), url].filter(Boolean).join(', ');
}
