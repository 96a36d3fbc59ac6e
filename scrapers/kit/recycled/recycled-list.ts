import type { Frame, JSHandle, Locator } from 'playwright';
import { type RowCollector, rowCollector } from './row-collector.ts';

const MAX_STEPS = 5000;
/** A list that fetches rows as it is scrolled, or grows whenever its end is near, may never end. */
const MAX_GROWTHS = 100;

/** Waits for whatever the last scroll made the page ask for, and for the site's pace. True if it asked for anything. */
export type Rest = () => Promise<boolean>;

/** The lowest row, which in a list that reuses its rows need not be the last in the markup. */
export async function lowestOf(rows: Locator): Promise<Locator | undefined> {
  const at = await rows.evaluateAll((all) => {
    const bottoms = all
      .map((row) => row.getBoundingClientRect())
      .map((box) => (box.height > 0 ? box.bottom : -Infinity));
    const lowest = bottoms.reduce((most, bottom) => Math.max(most, bottom), -Infinity);
    return lowest === -Infinity ? -1 : bottoms.indexOf(lowest);
  });
  return at < 0 ? undefined : rows.nth(at);
}

/** A list that keeps only the rows in sight, read whole by scrolling through it. */
export class RecycledList {
  readonly frame: Frame;
  readonly #collector: JSHandle<RowCollector>;
  #isCut = false;

  private constructor(frame: Frame, collector: JSHandle<RowCollector>) {
    this.frame = frame;
    this.#collector = collector;
  }

  /** Such a list in a frame, if there is one. `rows` is Playwright's selector of its rows, where that is known. */
  static async find(frame: Frame, rows?: string): Promise<RecycledList | undefined> {
    const known = rows && (await lowestOf(frame.locator(rows)));
    if (rows && !known) return undefined;
    const collector = await (known
      ? known.evaluateHandle(rowCollector)
      : frame.evaluateHandle(rowCollector, undefined));
    const isFound = await collector.evaluate((own) => own.findLists());
    if (!isFound) await collector.dispose();
    return isFound ? new RecycledList(frame, collector) : undefined;
  }

  /** False once its frame has gone to another document. */
  isOnShow(): Promise<boolean> {
    return this.#collector.evaluate(() => true).catch(() => false);
  }

  /** After the pager has turned. Without it, `readOn` goes on from where it stopped. */
  beginPage({ keepsRows }: { keepsRows: boolean }): Promise<void> {
    return this.#collector.evaluate((own, keeps) => own.beginPage(keeps), keepsRows);
  }

  heightPx(): Promise<number> {
    return this.#collector.evaluate((own) => own.heightPx());
  }

  scrollToEnd(): Promise<void> {
    return this.#collector.evaluate((own) => own.scrollToEnd());
  }

  /** Scrolls to the end, or to `untilPx`, and gathers the rows on the way. False if it gave up on the list. */
  async readOn(rest: Rest, untilPx?: number): Promise<boolean> {
    for (let [steps, growths] = [0, 0]; steps < MAX_STEPS && growths < MAX_GROWTHS; steps++) {
      const viewsLeft = await this.#collector.evaluate((own, until) => own.takeView(until), untilPx);
      const hasAsked = await rest();
      if (hasAsked || viewsLeft < 1) growths++;
      // The rows that were asked for belong in this view.
      if (hasAsked) continue;
      if (viewsLeft === 0) return true;
      await this.#collector.evaluate((own) => own.advance());
    }
    this.#isCut = true;
    return false;
  }

  /** The frame's document with every row that was gathered, in the list's own order. */
  async markup(): Promise<{ html: string; isWhole: boolean }> {
    const { html, isWhole } = await this.#collector.evaluate((own) => own.markup());
    return { html, isWhole: isWhole && !this.#isCut };
  }
}
