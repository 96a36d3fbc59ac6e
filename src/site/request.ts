import { readStartUrl } from '../access/addresses.ts';
import { InputError } from '../errors.ts';

export const SCOPES = ['host', 'path', 'domain'] as const;
export const ORDERS = ['breadth', 'depth'] as const;
export const SITE_DEFAULTS = { intervalSeconds: 1, timeoutSeconds: 30, concurrency: 4, budget: 10_000 };
const MAX_TABS = 32;

/** What to crawl of a site. A run stores it, so that `resume` goes on as it began. */
export interface SiteRequest {
  url: string;
  /** The start page's host (the default), its folder, or its domain with every subdomain. */
  scope?: (typeof SCOPES)[number];
  order?: (typeof ORDERS)[number];
  /** Links from the start page, which is at 0. */
  depth?: number;
  /** Pages to store. By default, all. */
  limit?: number | 'all';
  /** Addresses to visit, whether or not they give a page. By default, any number. */
  maxVisits?: number;
  include?: string[];
  exclude?: string[];
  /** By default they are read, unless `depth` is set. */
  sitemaps?: boolean;
  /** Private hosts, other than the start page's, that pages may reach. */
  allowHosts?: string[];
  intervalSeconds?: number;
  timeoutSeconds?: number;
  /** Tabs. */
  concurrency?: number;
  /** Pages a day from each real host. */
  budget?: number;
  project?: string;
  /** The config file that it began with. */
  configFile?: string;
}

function checkWhole(name: string, value: number | undefined, least: number, most = 1e9): void {
  if (value === undefined || (Number.isInteger(value) && value >= least && value <= most)) return;
  throw new InputError(
    `The ${name} should be a whole number, ${most < 1e9 ? `from ${least} to ${most}` : `${least} or more`}.`,
  );
}

/** Refuses what cannot be crawled, and gives the request with its address in full. */
export function checkRequest(request: SiteRequest): SiteRequest {
  const { limit, intervalSeconds = 0, timeoutSeconds = 1, include = [], exclude = [] } = request;
  checkWhole('limit', limit === 'all' ? undefined : limit, 1);
  checkWhole('depth', request.depth, 0);
  checkWhole('budget', request.budget, 1);
  checkWhole('concurrency', request.concurrency, 1, MAX_TABS);
  if (!(intervalSeconds >= 0 && intervalSeconds <= 86_400))
    throw new InputError('The interval should be a number of seconds, from 0 to 86400.');
  if (!(timeoutSeconds > 0 && timeoutSeconds <= 600))
    throw new InputError('The timeout should be a number of seconds, above 0 and up to 600.');
  if ([...include, ...exclude].some((pattern) => !pattern.trim()))
    throw new InputError('A pattern to include or exclude is empty.');
  const allowHosts = request.allowHosts?.map((host) => {
    const url = URL.parse(host.includes('://') ? host : `http://${host}`);
    if (!url?.hostname) throw new InputError(`"${host}" is not the name or address of a host.`);
    return url.hostname;
  });
  return { ...request, url: readStartUrl(request.url), allowHosts };
}
