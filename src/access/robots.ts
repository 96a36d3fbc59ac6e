import { createRequire } from 'node:module';
import { normalEscapes } from './addresses.ts';

// Its type declarations do not describe its CommonJS export.
const robotsParser: typeof import('robots-parser').default = createRequire(import.meta.url)('robots-parser');

const PRODUCT_TOKEN = 'Siku';
/** RFC 9309 asks that at least 500 KiB be read. */
export const MAX_ROBOTS_BYTES = 512 * 1024;

export interface Robots {
  allows(url: string): boolean;
  crawlDelayMs: number;
  sitemaps: string[];
}

/** The parser compares escapes as they are written, while the RFC holds `%7E` and `~`, or `|` and `%7C`, to be equal. */
const comparable = (text: string): string =>
  normalEscapes(text.replace(/[|^[\]{}`'"<>\\]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`));

/** The rules of one origin for Siku. An empty body allows everything. */
export function readRobots(origin: string, body: Buffer): Robots {
  const lines = new TextDecoder().decode(body.subarray(0, MAX_ROBOTS_BYTES)).split(/\r\n?|\n/);
  // Half a rule would match more than the whole one.
  if (body.length > MAX_ROBOTS_BYTES) lines.pop();
  // The parser lets any other record end a group's list of agents, which the RFC forbids.
  const rules = lines.filter((line) => /^\s*(user-agent|allow|disallow|crawl-delay)\s*:/i.test(line));
  const sitemaps = lines.filter((line) => /^\s*sitemap\s*:/i.test(line));
  // It also overlooks a last group that has no rule, so an empty one is added.
  const parsed = robotsParser(`${origin}/robots.txt`, [...rules.map(comparable), 'Allow:', ...sitemaps].join('\n'));
  return {
    allows(url: string): boolean {
      const { pathname, search } = new URL(url);
      // A rule can name these two signs only by their escapes.
      const path = comparable(pathname + search)
        .replace(/\*/g, '%2A')
        .replace(/\$/g, '%24');
      return pathname === '/robots.txt' || parsed.isAllowed(origin + path, PRODUCT_TOKEN) !== false;
    },
    crawlDelayMs: 1000 * Math.max(0, Math.min(86_400, parsed.getCrawlDelay(PRODUCT_TOKEN) ?? 0)),
    sitemaps: parsed.getSitemaps(),
  };
}
