import type { Request, Response } from 'playwright';
import { RetryError } from '../../src/errors.ts';
import { say } from '../../src/words/message.ts';
import type { BrowserVisit, Reading, WallReading } from '../contract.ts';
import { type Act, ask, type Look, pollFor, type Site, settledWithin, wallOn } from '../kit/drive/ask.ts';
import { DRAW_MS } from '../kit/drive/looks.ts';
import type { Traffic } from '../kit/drive/traffic.ts';
import { loadPage } from '../kit/text/load-page.ts';
import { parseCnki } from './parser.ts';
import { asksFor, type GridEcho, readEcho, readFault } from './read-list.ts';
import type { SelectorName } from './selectors.ts';
import { siteOf } from './walls.ts';

// A proxy may add a prefix to the path, or a query.
const GRID_PATH = /\/brief\/grid\/?$/i;
// The site's answer to a page past the last: `start:21,size:20,total:1`.
const PAST_THE_END = /start:\d+,\s*size:\d+,\s*total:\d+/;
const BLANK = say('blankReply');
const REFUSAL_BODY_MS = 500;
/** How long a control is given to appear or to act before it is taken to have no effect. */
export const PATIENCE_MS = 3000;

export interface Grid {
  reading: Reading;
  echo?: GridEcho;
}

interface GridAct {
  /** The search and the page that the awaited request asks for. The page's script posts others of its own. */
  text: string;
  page: number;
  act: Act;
}

function isAwaited(request: Request, { text, page }: GridAct): boolean {
  if (request.method() !== 'POST' || !GRID_PATH.test(new URL(request.url()).pathname)) return false;
  const form = new URLSearchParams(request.postData() ?? '');
  const queryJson = form.get('QueryJson');
  return Number(form.get('pageNum') ?? page) === page && (!queryJson || asksFor(queryJson, text));
}

/** The body of an error reply, since a 403's names the challenge page. Empty where it cannot be had. */
async function refusalText(
  visit: BrowserVisit<SelectorName>,
  traffic: Traffic,
  refusal: Response,
  mayResend: boolean,
): Promise<string> {
  const { page, selectors, turn } = visit;
  const text = await settledWithin(
    refusal.text().catch(() => ''),
    REFUSAL_BODY_MS,
  );
  if (text || refusal.status() !== 403 || !mayResend) return text ?? '';
  // The body is gone once the page's script has followed it to the challenge, which the tab then shows.
  const wall = await pollFor(page, REFUSAL_BODY_MS, () => wallOn(page, siteOf(selectors)));
  if (wall || traffic.refusal !== refusal) return '';
  // Chromium also withholds a body that the script never reads, so the request is sent once more.
  await turn();
  const request = refusal.request();
  const headers = { 'content-type': request.headers()['content-type'] ?? '', 'x-requested-with': 'XMLHttpRequest' };
  return page.evaluate(async ([url, init]) => (await fetch(url, init)).text(), [
    request.url(),
    { method: 'POST', headers, body: request.postData() },
  ] as const);
}

function wallIn(reading: Reading, { address }: BrowserVisit<SelectorName>): WallReading | undefined {
  if (reading.state !== 'challenge' && reading.state !== 'login') return undefined;
  return reading.url ? { ...reading, url: address(reading.url) } : reading;
}

function readReply(visit: BrowserVisit<SelectorName>, { url, body }: Traffic['replies'][number], page: number): Grid {
  const text = body.toString();
  if (!text.trim()) throw new RetryError(BLANK);
  const $ = loadPage(text);
  const reading = parseCnki(text, visit.selectors, url, $);
  const wall = wallIn(reading, visit);
  if (wall) return { reading: wall };
  const fault = reading.state === 'results' ? '' : readFault($, visit.selectors);
  if (PAST_THE_END.test(fault) && page > 1) return { reading: { state: 'empty', capped: true } };
  if (fault) throw new RetryError(say('siteError', { error: fault }));
  return { reading, echo: readEcho($, visit.selectors) };
}

function lookForGrid(visit: BrowserVisit<SelectorName>, page: number): Look<{ grid?: Grid } | WallReading> {
  let lastRead: Response | undefined;
  return async (traffic, isLate) => {
    const { refusal } = traffic;
    if (refusal && refusal !== lastRead && refusal !== traffic.document) {
      // The refusal of a request that was sent once more shows up here too.
      const mayResend = !lastRead;
      lastRead = refusal;
      const text = await refusalText(visit, traffic, refusal, mayResend);
      const wall = wallIn(parseCnki(text, visit.selectors, refusal.url()), visit);
      if (wall) return wall;
    }
    // The script may drop its request for a newer one, which is then the one that counts.
    if (traffic.isRefused(isLate) || traffic.isAwaiting('data')) return undefined;
    const reply = traffic.replies.at(-1);
    if (reply) return { grid: readReply(visit, reply, page) };
    if (traffic.hasAskedForData && traffic.quietMs > DRAW_MS) throw new RetryError(BLANK);
    // The search button may open a new page, whose script then sends the request.
    const isComing = traffic.hasAskedForData || (traffic.navigated && !(isLate && traffic.isParsed));
    return !isComing && (isLate || traffic.quietMs > PATIENCE_MS) ? {} : undefined;
  };
}

/** Works a control, and reads the grid reply that it brings off the network. Undefined where it sent no request. */
export async function awaitGrid(visit: BrowserVisit<SelectorName>, step: GridAct): Promise<Grid | undefined> {
  const site: Site = {
    ...siteOf(visit.selectors),
    requestKind: (_, request) => (isAwaited(request, step) ? 'data' : undefined),
    awaitsScripts: false,
  };
  const answer = await ask(visit, site, step.act, lookForGrid(visit, step.page));
  return 'state' in answer ? { reading: answer } : answer.grid;
}
