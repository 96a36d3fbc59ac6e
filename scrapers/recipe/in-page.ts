import type { Locator, Page, Request } from 'playwright';
import { StopSourceError } from '../../src/errors.ts';
import { say, type Value } from '../../src/words/message.ts';
import { pollFor } from '../kit/drive/ask.ts';

/** A mask that says "loading" has gone by then. */
const COVERED_MS = 4000;
/** A page that loads more on scrolling has begun to by then, and has drawn what came. */
const STIR_MS = 600;
const LOAD_MS = 10_000;

/** Presses a control, or says at once what lies over it. Another try would meet the same banner. */
export async function press(control: Locator, key: Value): Promise<void> {
  const cover = await control.click({ trial: true, timeout: COVERED_MS }).then(
    () => undefined,
    () =>
      control.evaluate((element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        const top = document.elementFromPoint(x + width / 2, y + height / 2);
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

/** Scrolls to the lowest row, which in a list that reuses its rows need not be the last in the markup. */
export function scrollToLowest(rows: Locator): Promise<void> {
  return rows.evaluateAll((all) => {
    const tops = all.map((row) => row.getBoundingClientRect().top);
    all[tops.lastIndexOf(tops.reduce((lowest, top) => Math.max(lowest, top), -Infinity))]?.scrollIntoView();
  });
}

/** Whether scrolling to the end makes a page draw more rows, or ask again for the reply that a recipe reads. */
export async function growsOnScroll(rows: Locator, ajax: string | undefined): Promise<boolean> {
  const page = rows.page();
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
    await scrollToEnd(page);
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
export function scrollToEnd(page: Page): Promise<void> {
  return page.evaluate(() => {
    for (const box of document.querySelectorAll('*')) if (box.scrollTop > 0) box.scrollTop = box.scrollHeight;
    scrollTo(0, document.documentElement.scrollHeight);
    dispatchEvent(new Event('scroll'));
  });
}

/**
 * Whether a list draws only the rows in sight. Such a list leaves room under its rows, and fills it when it is scrolled
 * to. No other list is scrolled here, since that could make it ask for more.
 */
export function hidesRows(rows: Locator): Promise<boolean> {
  return rows.evaluateAll(async (all) => {
    const placed = all.map((row) => ({ row, box: row.getBoundingClientRect() })).filter(({ box }) => box.height > 0);
    const last = placed.sort((a, b) => a.box.bottom - b.box.bottom).at(-1);
    if (!last) return false;
    const root = document.scrollingElement ?? document.documentElement;
    const scrolls = (box: Element): boolean =>
      box.scrollHeight > box.clientHeight && /auto|scroll|hidden/.test(getComputedStyle(box).overflowY);
    let scroller = last.row.parentElement as Element;
    while (scroller !== root && !scrolls(scroller)) scroller = scroller.parentElement ?? root;

    const topOfView = scroller === root ? 0 : scroller.getBoundingClientRect().top;
    let next = topOfView - scroller.scrollTop + scroller.scrollHeight;
    for (const element of scroller.querySelectorAll('*')) {
      if (element.childElementCount > 0 || !element.textContent?.trim()) continue;
      const { top, left, right } = element.getBoundingClientRect();
      if (top >= last.box.bottom && left < last.box.right && right > last.box.left) next = Math.min(next, top);
    }
    if (next - last.box.bottom < last.box.height || next <= topOfView + scroller.clientHeight) return false;

    const { scrollTop } = scroller;
    const before = scroller.textContent;
    scroller.scrollBy({ top: next - topOfView - scroller.clientHeight, behavior: 'instant' });
    for (let looks = 0; looks < 10 && scroller.textContent === before; looks++)
      await new Promise((resolve) => setTimeout(resolve, 40));
    const isFilled = [...(last.row.parentElement ?? scroller).querySelectorAll(last.row.localName)].some(
      (row) => row.textContent?.trim() && !before?.includes(row.textContent),
    );
    scroller.scrollTo({ top: scrollTop, behavior: 'instant' });
    // Its first rows must be back before the next page is told from this one.
    for (let looks = 0; looks < 10 && isFilled && scroller.textContent !== before; looks++)
      await new Promise((resolve) => setTimeout(resolve, 40));
    return isFilled;
  });
}
