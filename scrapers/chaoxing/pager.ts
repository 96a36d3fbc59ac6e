import type { Locator, Page } from 'playwright';
import type { Reading, Results } from '../contract.ts';
import { asServed } from '../drive/as-served.ts';
import type { Look } from '../drive/ask.ts';
import { byView, DRAW_MS, LAYOUT_MS } from '../drive/by-view.ts';
import { idsOf } from '../drive/cross-check.ts';
import type { ChaoxingSelectors } from './selectors.ts';

const NEXT_WORDS = /^\s*[下后]一?页\s*[>›»]*\s*$/;

/** The control that leads on to a page. The site's markup is not known, so it is also sought by its words or number. */
export async function controlTo(
  page: Page,
  selectors: ChaoxingSelectors,
  pageNumber: number,
): Promise<Locator | undefined> {
  // A list is read as soon as it is served, which is before it is drawn.
  await page.waitForLoadState('domcontentloaded').catch(() => undefined);
  const control = page
    .locator(selectors.listNext)
    .or(page.getByText(NEXT_WORDS))
    .or(page.locator(selectors.listPageLink).filter({ hasText: new RegExp(`^\\s*${pageNumber}\\s*$`) }))
    .filter({ visible: true })
    .first();
  return (await control.count()) > 0 && (await control.isEnabled()) ? control : undefined;
}

/** A look at what a click on the pager has come to: a new document, or other rows drawn in the same one. */
export function afterTurning(parse: (html: string, url: string) => Reading, before: Results): Look<Reading> {
  const served = asServed(parse);
  const drawn = byView(({ $, url, quietMs, sideIsOpen }) => {
    if (sideIsOpen || quietMs < DRAW_MS) return undefined;
    const reading = parse($.html(), url);
    const isFresh = reading.state === 'results' && idsOf(reading) !== idsOf(before);
    return isFresh || quietMs > LAYOUT_MS ? reading : undefined;
  });
  return (traffic, isLate) => (traffic.navigated ? served : drawn)(traffic, isLate);
}
