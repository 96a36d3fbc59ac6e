import { createRequire } from 'node:module';
import { checkStatus } from '../../scrapers/kit/check-status.ts';
import { RetryError } from '../errors.ts';
import { type Message, say } from '../words/message.ts';
import { normalEscapes } from './addresses.ts';
import type { HttpReply } from './transport.ts';

// Its type declarations do not describe its CommonJS export.
const robotsParser: typeof import('robots-parser').default = createRequire(import.meta.url)('robots-parser');

const PRODUCT_TOKEN = 'Siku';
/** RFC 9309 asks that at least 500 KiB be read. */
export const MAX_ROBOTS_BYTES = 512 * 1024;
/** The longest that the RFC lets a file be kept. */
const LIFE_MS = 24 * 3_600_000;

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

/** A file that is missing allows everything. It throws for a server's error or a refusal, which allow nothing. */
export function robotsIn(origin: string, { status, headers, body }: HttpReply): Robots {
  if (status >= 500 || status === 429) checkStatus(status, headers);
  return readRobots(origin, status < 300 ? body : Buffer.alloc(0));
}

export class UnreadRobotsError extends RetryError {
  constructor(url: string, cause: Message | string) {
    super(say('robotsUnread', { url, cause }));
  }
}

/** Keeps each origin's rules for a day, and a failure to read them for `failureLifeMs`. */
export class RobotsCache {
  readonly #failureLifeMs: number;
  readonly #byOrigin = new Map<string, { rules: Promise<Robots>; untilMs: number }>();

  constructor(failureLifeMs = 0) {
    this.#failureLifeMs = failureLifeMs;
  }

  of(url: string, read: (origin: string) => Promise<Robots>): Promise<Robots> {
    const { origin } = new URL(url);
    const known = this.#byOrigin.get(origin);
    if (known && known.untilMs > Date.now()) return known.rules;
    const entry = { rules: read(origin), untilMs: Date.now() + LIFE_MS };
    entry.rules.catch(() => Object.assign(entry, { untilMs: Date.now() + this.#failureLifeMs }));
    this.#byOrigin.set(origin, entry);
    return entry.rules;
  }
}
