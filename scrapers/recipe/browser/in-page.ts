import type { Frame, Locator, Page, Request } from 'playwright';
import { StopSourceError } from '../../../src/errors.ts';
import { say, type Value } from '../../../src/words/message.ts';
import { pollFor } from '../../kit/drive/ask.ts';
import { lowestOf } from '../../kit/recycled/recycled-list.ts';
import { forPlaywright } from '../selectors.ts';
import type { Addresses } from '../urls.ts';
import { ownFrames } from './markup.ts';

/** A mask that says "loading" has gone by then. */
const COVERED_MS = 4000;
/** A page that loads more on scrolling has begun to by then, and has drawn what came. */
const STIR_MS = 600;
const LOAD_MS = 10_000;

export const visibleIn = (frame: Frame, css: string): Locator =>
  frame.locator(forPlaywright(css)).filter({ visible: true }).first();

/** The first of a tab's own frames in which a selector matches something that can be seen. */
export async function frameShowing(page: Page, addresses: Addresses, css: string): Promise<Frame | undefined> {
  for (const frame of ownFrames(page, addresses)) if ((await visibleIn(frame, css).count()) > 0) return frame;
  return undefined;
}

/** Presses a control, or says at once what lies over it. Another try would meet the same banner. */
export async function press(control: Locator, key: Value): Promise<void> {
  const cover = await control.click({ trial: true, timeout: COVERED_MS }).then(
    () => undefined,
    () =>
      control.evaluate((element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        const top = (element.getRootNode() as Document | ShadowRoot).elementFromPoint(x + width / 2, y + height / 2);
        if (!top || element.contains(top)) return undefined;
        const dialog = [...document.querySelectorAll('dialog, [role$=dialog]')].find((one) => one.checkVisibility());
        const { localName, id, classList, textContent } = dialog ?? top;
        const name = id ? `#${id}` : classList[0] ? `.${classList[0]}` : '';
        const words = textContent?.replace(/\s+/g, ' ').trim().slice(0, 60);
        return localName + name + (words ? ` ("${words}")` : '');
      }),
  );
  if (cover) throw new StopSourceError(say('controlCovered', { key, cover }));
  await control.click();
}

export async function scrollToLowest(rows: Locator): Promise<void> {
  await (await lowestOf(rows))?.evaluate((row) => row.scrollIntoView());
}

/** Whether scrolling to the end makes a page draw more rows, or ask again for the reply that a recipe reads. */
export async function growsOnScroll(frame: Frame, selector: string, ajax: string | undefined): Promise<boolean> {
  const [page, rows] = [frame.page(), frame.locator(selector)];
  const count = await rows.count();
  const open = new Set<Request>();
  let hasAskedAgain = false;
  let stirredMs = performance.now();
  const begin = (request: Request): void => {
    if (['xhr', 'fetch', 'script'].includes(request.resourceType())) open.add(request);
    hasAskedAgain ||= ajax !== undefined && request.url().includes(ajax);
  };
  const end = (request: Request): void => {
    if (open.delete(request)) stirredMs = performance.now();
  };
  page.on('request', begin).on('requestfinished', end).on('requestfailed', end);
  try {
    await rows.evaluateAll((all) => all.at(-1)?.scrollIntoView({ behavior: 'instant' }));
    await scrollToEnd(frame);
    stirredMs = performance.now();
    const grows = await pollFor(page, LOAD_MS, async () => {
      if (ajax ? hasAskedAgain : (await rows.count()) > count) return true;
      return open.size === 0 && performance.now() - stirredMs > STIR_MS ? false : undefined;
    });
    return grows ?? false;
  } finally {
    page.off('request', begin).off('requestfinished', end).off('requestfailed', end);
  }
}

/** Scrolls the page, and each box that has been scrolled, as far as they go. */
export function scrollToEnd(frame: Frame): Promise<void> {
  return frame.locator('css=*').evaluateAll((all) => {
    for (const box of all) if (box.scrollTop > 0) box.scrollTop = box.scrollHeight;
    scrollTo(0, document.documentElement.scrollHeight);
    dispatchEvent(new Event('scroll'));
  });
}
