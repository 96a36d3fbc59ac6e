import type { Frame } from 'playwright';
import type { BrowserVisit } from '../../contract.ts';
import { pollFor } from '../../kit/drive/ask.ts';
import { type SideRequest, Traffic } from '../../kit/drive/traffic.ts';
import { RecycledList } from '../../kit/recycled/recycled-list.ts';
import type { View } from '../page-watcher.ts';
import type { Recipe } from '../schema.ts';
import { forPlaywright } from '../selectors.ts';
import type { Addresses } from '../urls.ts';
import { addressOf, loadMarkup } from './markup.ts';

/** The document of a list's frame with all of its rows, and what the page asked for while they were read. */
export interface AllRows extends Pick<View, '$' | 'url'> {
  isWhole: boolean;
  requests: SideRequest[];
}

/** Reads one search's list whole, page by page, where it keeps only the rows in sight. */
export class WholeList {
  readonly #visit: BrowserVisit;
  readonly #recipe: Recipe;
  readonly #addresses: Addresses;
  /** Once the list has proved to be of that kind. */
  recycled: RecycledList | undefined;

  constructor(visit: BrowserVisit, recipe: Recipe, addresses: Addresses) {
    this.#visit = visit;
    this.#recipe = recipe;
    this.#addresses = addresses;
  }

  /** Nothing for a list that draws all of its rows. */
  async read(frame: Frame): Promise<AllRows | undefined> {
    const { list, paging } = this.#recipe;
    const { page, turn, timeoutMs, secrets, isEarlierReplay } = this.#visit;
    if (list.ajax || list.format === 'json' || isEarlierReplay) return undefined;
    const requestKind = (url: URL) => (this.#addresses.isOfSite(url) ? 'side' : undefined);
    const traffic = new Traffic(page, { requestKind, readsSides: true });
    try {
      if (!(await this.recycled?.isOnShow())) this.recycled = await RecycledList.find(frame, forPlaywright(list.rows));
      const { recycled } = this;
      if (!recycled) return undefined;
      if (!paging?.scroll) await recycled.beginPage({ keepsRows: false });
      let [asked, turnMs] = [0, performance.now()];
      const rest = async (): Promise<boolean> => {
        const hasAsked = traffic.sideRequests.length > asked;
        if (hasAsked) await pollFor(page, timeoutMs, async () => !traffic.isAwaiting('side') || undefined);
        asked = traffic.sideRequests.length;
        // A turn also tells the engine that a long list has not hung.
        if (hasAsked || performance.now() - turnMs > timeoutMs) turnMs = await turn().then(() => performance.now());
        return hasAsked;
      };
      // Where scrolling loads more, what it loads is the next page.
      await recycled.readOn(rest, paging?.scroll ? await recycled.heightPx() : undefined);
      const { html, isWhole } = await recycled.markup();
      return {
        $: loadMarkup(secrets.conceal(html)),
        url: addressOf(recycled.frame),
        isWhole,
        requests: traffic.sideRequests,
      };
    } finally {
      traffic.stop();
    }
  }
}
