import type { CDPSession, Page, Response } from 'playwright';
import { PAGER } from '../../../scrapers/kit/drive/pager.ts';
import { checkPageSize } from '../../../scrapers/kit/text/load-page.ts';
import { withinTime } from '../../access/browser/within-time.ts';
import { messageOf, RetryError } from '../../errors.ts';
import { type Mishap, Traffic } from './page-requests.ts';
import { type Link, type PageWatcher, type Rendering, watchPage } from './watch-page.ts';

const HANDLE = 'siku';
/** The page, and ten redirects or reloads, which wait for no turn. */
const MAX_LOADS = 11;
const MAX_SCROLLS = 100;
/** A page that keeps asking for things is taken as it stands after this many rounds of waiting. */
const MAX_ROUNDS = 25;
/** The longest that the watcher waits by itself. */
const WATCHER_MS = 16_000;

export interface TabRules {
  timeoutMs: number;
  /** How long a page waits for a request. */
  patienceMs(url: string): number;
  isEndless(url: string): boolean;
}

export interface Errand {
  url: string;
  /** Asked before a redirect is followed, whether by the server or by a script. */
  mayFollow(url: string): Promise<boolean>;
  /** Waits for the host's pace, between the loads of a page that grows. */
  turn(): Promise<void>;
}

export interface Sighting {
  status: number;
  headers: Record<string, string>;
  /** Absent after an error status, a download or a redirect that was not followed. */
  page?: Rendering;
  /** It was still growing when scrolling stopped. */
  isEndless?: boolean;
  /** A list on it keeps only the rows in sight. */
  recyclesRows?: boolean;
  /** The redirect that was not followed. */
  ledTo?: string;
  mishaps: Mishap[];
  answered: string[];
}

/** A tab that renders one page after another, knowing nothing of their layout. */
export class SiteTab {
  readonly page: Page;
  uses = 0;
  readonly #cdp: CDPSession;
  readonly #rules: TabRules;
  readonly #traffic: Traffic;
  #errand: Errand | undefined;
  #ledTo: string | undefined;
  #loads = 0;

  private constructor(page: Page, cdp: CDPSession, rules: TabRules) {
    this.page = page;
    this.#cdp = cdp;
    this.#rules = rules;
    this.#traffic = new Traffic(page, rules.isEndless);
  }

  static async open(page: Page, rules: TabRules): Promise<SiteTab> {
    // A tab that has crashed leaves every question unanswered until it is closed.
    page.on('crash', () => withinTime(page.close()));
    const cdp = await page.context().newCDPSession(page);
    const tab = new SiteTab(page, cdp, rules);
    page.on('popup', (popup) => withinTime(popup.close()));
    // Only these types stop on their way, so scripts and data still come from the cache, as they would not under route().
    const patterns = (['Document', 'Font', 'Media'] as const).map((resourceType) => ({ resourceType }));
    const [{ frameTree }] = await Promise.all([
      cdp.send('Page.getFrameTree'),
      cdp.send('Fetch.enable', { patterns }),
      page.addInitScript(watchPage, { handle: HANDLE, pager: PAGER }),
    ]);
    cdp.on('Fetch.requestPaused', async ({ requestId, request, resourceType, frameId }) => {
      // A frame of the same site is visited as a page of its own.
      const isPage = resourceType === 'Document' && frameId === frameTree.frame.id;
      const goesOn = isPage && (await tab.#mayOpen(request.url));
      await (goesOn
        ? cdp.send('Fetch.continueRequest', { requestId })
        : cdp.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' })
      ).catch(() => {});
    });
    return tab;
  }

  async #mayOpen(url: string): Promise<boolean> {
    const errand = this.#errand;
    if (!errand) return false;
    const isAsked = url === errand.url.split('#', 1)[0];
    if (++this.#loads <= MAX_LOADS && (isAsked || (await errand.mayFollow(url)))) return true;
    if (errand === this.#errand) this.#ledTo = url;
    return false;
  }

  /** Throws `RetryError`, after which the tab is not to be used again. */
  async render(errand: Errand): Promise<Sighting> {
    this.uses++;
    try {
      // Going from one hash route to another loads nothing, and could leave the earlier page's text standing.
      if (errand.url.includes('#')) await this.page.goto('about:blank');
      this.#traffic.reset();
      this.#errand = errand;
      this.#ledTo = undefined;
      this.#loads = 0;
      const read = (await this.#load(errand.url)) ? await this.#readWhole(errand) : {};
      const { document = { status: 0, headers: {} }, mishaps, answered } = this.#traffic;
      return { ...document, ...read, ledTo: this.#ledTo, mishaps, answered };
    } finally {
      this.#errand = undefined;
    }
  }

  /** Whether there is a page to read. */
  async #load(url: string): Promise<boolean> {
    try {
      const response = await new Promise<Response | null>((resolve, reject) => {
        this.#traffic.onCut = () => reject(new Error('it was cut off'));
        this.page.goto(url, { waitUntil: 'domcontentloaded', timeout: this.#rules.timeoutMs }).then(resolve, reject);
      });
      return (response?.status() ?? 200) < 400;
    } catch (error) {
      const cause = messageOf(error);
      const status = this.#traffic.document?.status ?? 0;
      if (/UNSAFE_REDIRECT/.test(cause)) this.#ledTo = 'a local file';
      if (status >= 400 || /UNSAFE_REDIRECT/.test(cause)) {
        // The browser's own error page is on its way, and would interrupt the next navigation.
        await withinTime(this.page.waitForURL(/^chrome-error:/), 1_000);
        return false;
      }
      if (this.#ledTo || status === 204 || /Download is starting/.test(cause)) return false;
      if (/interrupted by another navigation/.test(cause) && status > 0) return true;
      if (/Timeout/.test(cause)) throw new RetryError(`it did not load in ${this.#rules.timeoutMs / 1000} s`);
      throw new RetryError(
        /SOCKS/.test(cause) ? 'the host could not be reached' : (/net::\w+/.exec(cause)?.[0] ?? cause),
      );
    }
  }

  /** `undefined` when the page went away meanwhile. Playwright's own evaluate would first set up a script in each page. */
  async #ask<Name extends keyof PageWatcher>(name: Name): Promise<Awaited<ReturnType<PageWatcher[Name]>> | undefined> {
    const expression = `window[Symbol.for('${HANDLE}')].${name}()`;
    const asked = this.#cdp.send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true });
    const reply = await withinTime(
      asked.catch(() => null),
      this.#rules.timeoutMs + WATCHER_MS,
    );
    if (reply === undefined) throw new RetryError('the page stopped responding');
    if (this.page.isClosed()) throw new RetryError('its tab was closed');
    return reply?.exceptionDetails ? undefined : reply?.result.value;
  }

  get #isInert(): boolean {
    return /(^|;)\s*sandbox(?![^;]*allow-scripts)/.test(
      this.#traffic.document?.headers['content-security-policy'] ?? '',
    );
  }

  async #readAtRest(): Promise<Rendering> {
    const deadlineMs = Date.now() + this.#rules.timeoutMs;
    for (let round = 1; ; round++) {
      await this.#traffic.idle(this.#rules.patienceMs);
      const { begun } = this.#traffic;
      const page = await this.#ask(this.#isInert ? 'readNow' : 'readAtRest');
      const isLast = round === MAX_ROUNDS || Date.now() > deadlineMs;
      if (page && (begun === this.#traffic.begun || isLast)) {
        checkPageSize(page.html ?? '');
        if (page.url.startsWith('chrome-error:')) throw new RetryError('it redirects to a page that does not load');
        return page;
      }
      if (isLast) throw new RetryError('the page never came to rest');
    }
  }

  async #readWhole({ turn }: Errand): Promise<Pick<Sighting, 'page' | 'isEndless' | 'recyclesRows'>> {
    let page = await this.#readAtRest();
    // A long list may drop the rows that have scrolled away.
    const links = new Map<string, Link>();
    let scrolls = 0;
    let recyclesRows = false;
    for (let isGrowing = true; ; scrolls++) {
      for (const link of page.links) if (!links.get(link.url)?.text) links.set(link.url, link);
      if (!page.mayGrow || this.#isInert || !isGrowing || scrolls === MAX_SCROLLS) break;
      const { begun } = this.#traffic;
      const before = page;
      await this.#ask('askForMore');
      page = await this.#readAtRest();
      // The button led to another page.
      if (page.url !== before.url) page = { ...before, mayGrow: false, links: [{ url: page.url, text: '' }] };
      else if (page.hasSwappedText) recyclesRows ||= (await this.#ask('recyclesRows')) ?? false;
      isGrowing =
        page.growth > before.growth &&
        (page.links.some(({ url }) => !links.has(url)) || (page.html?.length ?? 0) > (before.html?.length ?? 0) + 20);
      if (isGrowing && this.#traffic.begun > begun) await turn();
    }
    return { page: { ...page, links: [...links.values()] }, recyclesRows, isEndless: scrolls === MAX_SCROLLS };
  }
}
