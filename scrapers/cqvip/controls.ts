import type { Locator, Page } from 'playwright';
import type { BrowserVisit } from '../contract.ts';
import { pollFor } from '../kit/drive/ask.ts';
import type { CqvipSelectors, SelectorName } from './selectors.ts';

/** How long a control that script draws or opens gets to appear. */
const APPEAR_MS = 2000;
const SHOW_CHOICE_MS = 500;
/** The facet panel lists this many years until it is asked for more. */
const YEARS_AT_FIRST = 5;
const YEAR_CHIP = /^\s*((?:19|20)\d\d)\s*年?\s*(?:[(（]?\s*[\d,.万]+\s*[)）]?\s*)?$/;
const MORE = /^\s*(?:查看|显示|展开)?(?:更多|全部|展开)\s*\W{0,3}$/;

async function appears(control: Locator): Promise<Locator | undefined> {
  // On a busy machine the wait can run out before it has looked once.
  const isThere = await control.waitFor({ timeout: APPEAR_MS }).then(
    () => true,
    () => control.isVisible(),
  );
  return isThere ? control : undefined;
}

/** Finds the controls of a result page, opening lists where it must. Nothing here asks the site for results. */
export class Controls {
  readonly #page: Page;
  readonly #selectors: CqvipSelectors;
  readonly #timeoutMs: number;

  constructor({ page, selectors, timeoutMs }: BrowserVisit<SelectorName>) {
    this.#timeoutMs = timeoutMs;
    this.#page = page;
    this.#selectors = selectors;
  }

  /** The served page shows its controls before they work. Its titles are filled in by the same script. */
  async awaken(): Promise<void> {
    await this.#page.waitForLoadState('domcontentloaded').catch(() => undefined);
    await appears(this.#page.locator(this.#selectors.rowTitle).filter({ hasText: /\S/ }).first());
  }

  find(name: SelectorName, label?: string): Promise<Locator | undefined> {
    return appears(this.#shown(name, label));
  }

  /** The choice that a control shows, without the options of a list inside it. */
  async chosen(name: SelectorName): Promise<string | undefined> {
    const [text] = await this.#shown(name).evaluateAll((controls) =>
      controls.map((control) => {
        const copy = control.cloneNode(true) as Element;
        for (const option of copy.querySelectorAll('li')) option.remove();
        return copy.textContent ?? '';
      }),
    );
    return text?.match(/[\p{L}\p{N}]+/u)?.[0];
  }

  /** An option of a drop-down list, which is left open. A click also hovers, so it opens a list of either kind. */
  async option(list: SelectorName, item: SelectorName, label: string): Promise<Locator | undefined> {
    const opener = await this.find(list);
    if (!opener) return undefined;
    await opener.click();
    return appears(this.#shown(item, label));
  }

  /** Chooses from a list until the list shows that choice, since a click before its script has woken does nothing. */
  async pick(list: SelectorName, item: SelectorName, label: string): Promise<boolean> {
    const isPicked = async (): Promise<boolean> => (await this.chosen(list)) === label;
    if (!(await this.find(list))) return false;
    for (const deadline = performance.now() + this.#timeoutMs; performance.now() < deadline; ) {
      await (await this.option(list, item, label))?.click();
      if (await pollFor(this.#page, SHOW_CHOICE_MS, async () => (await isPicked()) || undefined)) return true;
    }
    return false;
  }

  /**
   * The years in the facet panel, each with its chip, once it shows more than `known` of them.
   * `whole`: the panel has been opened, or holds too few years to have been cut.
   */
  async years(known = 0): Promise<{ chips: Map<number, Locator>; whole: boolean }> {
    const candidates = this.#facets().getByText(YEAR_CHIP).filter({ visible: true });
    await appears(candidates.nth(known));
    const texts = await candidates.evaluateAll((elements) =>
      elements.map((element) => {
        // A count can look like a year. It stands second in a chip that holds only a name and itself.
        let chip = element;
        while (chip.parentElement && chip.textContent?.trim() === element.textContent?.trim())
          chip = chip.parentElement;
        const walker = document.createTreeWalker(chip, NodeFilter.SHOW_TEXT);
        const pieces: Node[] = [];
        while (walker.nextNode()) if (walker.currentNode.textContent?.trim()) pieces.push(walker.currentNode);
        const [first] = pieces;
        const isCount =
          pieces.length === 2 && first && !element.contains(first) && !first.textContent?.includes('年份');
        return isCount ? '' : (element.textContent ?? '');
      }),
    );
    const chips = new Map<number, Locator>();
    for (const [at, text] of texts.entries()) {
      const year = YEAR_CHIP.exec(text)?.[1];
      if (year) chips.set(Number(year), candidates.nth(at));
    }
    return { chips, whole: known > 0 ? chips.size > known : chips.size > 0 && chips.size < YEARS_AT_FIRST };
  }

  /** The control that lists further years: the first of its wording after a year's chip. */
  async moreYears(chip: Locator): Promise<Locator | undefined> {
    const more = chip
      .locator('xpath=following::*')
      .and(this.#facets().getByText(MORE))
      .filter({ visible: true })
      .first();
    return (await more.count()) ? more : undefined;
  }

  #facets(): Locator {
    return this.#page.locator(this.#selectors.searchFacets);
  }

  #shown(name: SelectorName, label?: string): Locator {
    // A tab's name may be given short: 会议 for 会议论文, or the other way round.
    const hasText = label && new RegExp(`^\\s*${label.replace(/论文$/, '')}(?:论文)?\\s*$`);
    return this.#page.locator(this.#selectors[name]).filter({ visible: true, hasText }).first();
  }
}
