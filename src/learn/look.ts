import type { Frame, Page } from 'playwright';
import type { BrowserVisit } from '../../scrapers/contract.ts';
import { type Act, ask, opening, type Site } from '../../scrapers/kit/drive/ask.ts';
import { EVERY_REQUEST, Traffic } from '../../scrapers/kit/drive/traffic.ts';
import { scrollToEnd, scrollToLowest } from '../../scrapers/recipe/browser/in-page.ts';
import { addressOf, loadMarkup, markupOf } from '../../scrapers/recipe/browser/markup.ts';
import { jsonIn } from '../../scrapers/recipe/read-field.ts';
import { forPlaywright } from '../../scrapers/recipe/selectors.ts';
import { withinTime } from '../access/browser/within-time.ts';
import { SkipItemError } from '../errors.ts';
import { say } from '../words/message.ts';
import type { Sight } from './draft-recipes.ts';

/** A page that never stops asking for things is read as it stands after this long. */
const RESTLESS_MS = 12_000;
/** A list that scrolling changes has begun to change by then. */
const SCROLL_MS = 700;
const MAX_FRAMES = 10;
const ANY_SITE: Site = { ...EVERY_REQUEST, wallAt: () => undefined, shownWall: async () => undefined };

/** Does something, and waits until the page has drawn what came of it. */
async function settle(visit: BrowserVisit, act: Act, isDone: (traffic: Traffic) => boolean): Promise<void> {
  let sinceMs: number | undefined;
  await ask(visit, ANY_SITE, act, async (traffic, isLate) => {
    if (traffic.isRefused(isLate) || traffic.isAwaiting('document')) return undefined;
    sinceMs ??= performance.now();
    return isLate || isDone(traffic) || performance.now() - sinceMs > RESTLESS_MS || undefined;
  });
}

const framesOf = (page: Page): Frame[] => page.frames().slice(0, MAX_FRAMES);

async function documentsIn(page: Page): Promise<Sight['documents']> {
  const documents = framesOf(page).map(async (frame) => {
    const html = await withinTime(markupOf(frame));
    return html ? [{ $: loadMarkup(html), url: addressOf(frame) }] : [];
  });
  return (await Promise.all(documents)).flat();
}

/** Opens a page whose layout is not known, and gives all that it shows and the JSON that it loaded. */
export async function lookAt(visit: BrowserVisit, url: string): Promise<Sight> {
  const { page } = visit;
  const requireAllowed = async (address: string): Promise<void> => {
    if (!(await visit.robotsAllow(address)))
      throw new SkipItemError(say('learnDisallowed', { path: new URL(address).pathname }));
  };
  await requireAllowed(url);
  const loaded = new Traffic(page, { requestKind: () => 'data' });
  try {
    await settle(visit, opening(page, visit.address(url)), (traffic) => traffic.isFinished(false));
  } finally {
    loaded.stop();
  }
  // A redirect may have led anywhere.
  if (page.url() !== visit.address(url)) await requireAllowed(page.url());
  const documents = await documentsIn(page);
  const isJson = loaded.document?.headers()['content-type']?.includes('json');
  return {
    documents,
    // Chromium shows a JSON document inside a `pre`.
    json: isJson ? jsonIn(documents[0]?.$('pre').text()) : undefined,
    replies: loaded.replies.flatMap(({ url, body }) => {
      const json = jsonIn(body.toString());
      return json === undefined ? [] : { url, json };
    }),
  };
}

/** Scrolls to the end of a list, and gives what is then on show. */
export async function lookAfterScroll(visit: BrowserVisit, rows: string): Promise<Sight['documents']> {
  const { page } = visit;
  const scroll = async (): Promise<void> => {
    for (const frame of framesOf(page))
      await withinTime(scrollToLowest(frame.locator(forPlaywright(rows))).then(() => scrollToEnd(frame)));
  };
  await settle(visit, scroll, (traffic) => !traffic.isAwaiting('side') && traffic.quietMs > SCROLL_MS);
  return documentsIn(page);
}
