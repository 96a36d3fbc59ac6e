import type { Frame, Page } from 'playwright';
import { forPlaywright } from '../../scrapers/recipe/selectors.ts';
import { withinTime } from '../access/browser/within-time.ts';
import { MAX_QUERY_LENGTH } from '../search/query/parse-query.ts';
import { hitsIn, type ReadPage, readPage } from './read-page.ts';
import type { KnownSource } from './site-at.ts';

const MAX_FRAMES = 12;

/** What a tab shows at one moment. */
export interface Sight extends ReadPage {
  frame: Frame;
  /** What stands in a list's search box. */
  query?: string;
}

/** A frame that a script wrote has no address of its own. */
function addressOf(frame: Frame | null): string | undefined {
  if (!frame) return undefined;
  return /^https?:/.test(frame.url()) ? frame.url() : addressOf(frame.parentFrame());
}

async function isShown(frame: Frame): Promise<boolean> {
  if (!frame.parentFrame()) return true;
  const element = await frame.frameElement();
  return element.isVisible().finally(() => element.dispose());
}

function queryIn(frame: Frame, searchBox: string): Promise<string> {
  return frame
    .locator(forPlaywright(searchBox))
    .evaluateAll((boxes: HTMLInputElement[]) =>
      boxes.flatMap((box) => (box.type !== 'password' && box.value?.trim()) || []).join(' | '),
    );
}

/** Reads a tab and its frames. A frame is parsed again only when it has changed. */
export class TabReader {
  readonly tab: Page;
  readonly #sources: KnownSource[];
  readonly #read = new WeakMap<Frame, { html: string; page: ReadPage }>();

  constructor(tab: Page, sources: KnownSource[]) {
    this.tab = tab;
    this.#sources = sources;
  }

  /** The first frame that a source's parser reads, else the first with any papers. Nothing while the tab is blank or busy. */
  async look(): Promise<Sight | undefined> {
    const sights: Sight[] = [];
    for (const frame of this.tab.frames().slice(0, MAX_FRAMES)) sights.push(...(await this.#lookAt(frame)));
    const withPapers = sights.filter(({ reading }) => hitsIn(reading).length > 0);
    const sight =
      withPapers.find(({ isInferred }) => !isInferred) ??
      withPapers[0] ??
      sights.find(({ reading }) => reading.state === 'challenge') ??
      sights[0];
    if (!sight?.searchBox) return sight;
    const query = await withinTime(queryIn(sight.frame, sight.searchBox));
    return { ...sight, query: query?.slice(0, MAX_QUERY_LENGTH) || undefined };
  }

  async #lookAt(frame: Frame): Promise<Sight[]> {
    const url = addressOf(frame);
    const html = url && (await withinTime(isShown(frame))) && (await withinTime(frame.content()));
    if (!html || url !== addressOf(frame)) return [];
    const last = this.#read.get(frame);
    const page = last?.html === html && last.page.url === url ? last.page : readPage(html, url, this.#sources);
    this.#read.set(frame, { html, page });
    return [{ ...page, frame }];
  }
}
