import type { CheerioAPI } from 'cheerio';
import type { Response } from 'playwright';
import type { Reading } from '../../contract.ts';
import { loadPage } from '../text/load-page.ts';
import type { Look } from './ask.ts';
import type { Traffic } from './traffic.ts';

const showsNothing = ({ state }: Reading): boolean => state === 'empty' || state === 'unknown-layout';

/**
 * A look at a page as it was served, which needs none of its scripts. Only where that shows nothing does it wait for
 * what the browser draws.
 */
export function asServed(parse: (html: string, url: string) => Reading): Look<Reading> {
  let served: Response | undefined;
  return async (traffic, isLate) => {
    const { page, document } = traffic;
    if (document && document !== served) {
      served = document;
      // The body is lost if a script sends the tab elsewhere at once.
      const reading = parse(await document.text().catch(() => ''), document.url());
      const isWall = reading.state === 'challenge' || reading.state === 'login';
      if (isWall || (document.ok() && !showsNothing(reading))) return reading;
    }
    if (traffic.isRefused(isLate) || !traffic.isParsed) return undefined;
    const isFinished = traffic.isFinished(isLate);
    const html = await page.content().catch(() => undefined);
    const drawn = html === undefined ? undefined : parse(html, page.url());
    return drawn && (isFinished || !showsNothing(drawn)) ? drawn : undefined;
  };
}

/** How long a page gets to draw a reply before what it shows is taken as final. */
export const DRAW_MS = 1500;
/** How long after a reply with results a page may show no known row before its layout is taken to have changed. */
export const LAYOUT_MS = 8000;

/** The tab at one moment. */
export interface View {
  $: CheerioAPI;
  url: string;
  /** Whether the act led to a new document. */
  navigated: boolean;
  replies: Traffic['replies'];
  /** How long it is since the last document or reply came. Infinite at the last look, when the time is up. */
  quietMs: number;
  /** Whether a `side` request is still unanswered. */
  sideIsOpen: boolean;
}

/** A look at what the browser has drawn, whenever no document or data is on its way. */
export function byView(judge: (view: View) => Reading | undefined): Look<Reading> {
  let parsed = { html: '', $: loadPage('') };
  return async (traffic, isLate) => {
    if (traffic.isRefused(isLate) || traffic.isAwaiting('document', 'data')) return undefined;
    const { page, events } = traffic;
    // There is no content while the tab is between two documents.
    const html = await page.content().catch(() => undefined);
    if (html === undefined || traffic.events !== events) return undefined;
    if (html !== parsed.html) parsed = { html, $: loadPage(html) };
    const { quietMs, replies, navigated } = traffic;
    return judge({
      $: parsed.$,
      url: page.url(),
      replies,
      navigated,
      quietMs: isLate ? Infinity : quietMs,
      sideIsOpen: traffic.isAwaiting('side'),
    });
  };
}
