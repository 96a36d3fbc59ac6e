import type { CDPSession, Page, Response } from 'playwright';
import { PAGER } from '../../../scrapers/kit/drive/pager.ts';
import { RecycledList } from '../../../scrapers/kit/recycled/recycled-list.ts';
import { checkPageSize } from '../../../scrapers/kit/text/load-page.ts';
import { withinTime } from '../../access/browser/within-time.ts';
import { messageOf, netErrorOf, RetryError } from '../../errors.ts';
import { say } from '../../words/message.ts';
import { type FailedRequest, PageRequests } from './page-requests.ts';
import { type Link, type PageWatcher, type Rendering, watchPage } from './watch-page.ts';

const HANDLE = 'siku';
/** Where a redirect led that the browser will not follow, or name. */
export const LOCAL_FILE = 'file:';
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
  /** It replays a recording of an earlier Siku, which read only the rows in sight. */
  isEarlierReplay?: boolean;
}

export interface Navigation {
  url: string;
  /** Asked before a redirect is followed, whether by the server or by a script. */
  mayFollow(url: string): Promise<boolean>;
  /** Waits for the host's pace, between the loads of a page that grows. */
  turn(): Promise<void>;
}

export interface LoadResult {
  status: number;
  headers: Record<string, string>;
  /** Absent after an error status, a download or a redirect that was not followed. */
  page?: Rendering;
  /** It was still growing when scrolling stopped. */
  isEndless?: boolean;
  /** A list on it keeps only the rows in sight, and not all of them were read. */
  recyclesRows?: boolean;
  /** The redirect that was not followed. */
  ledTo?: string;
  faults: FailedRequest[];
  answered: string[];
}

type WholePage = Pick<LoadResult, 'page' | 'isEndless' | 'recyclesRows'>;

function noteLinks(links: Map<string, Link>, page: Rendering): void {
  for (const link of page.links) if (!links.get(link.url)?.text) links.set(link.url, link);
}

/** A tab that renders one page after another, knowing nothing of their layout. */
export class SiteTab {
  readonly page: Page;
  uses = 0;
  readonly #cdp: CDPSession;
  readonly #rules: TabRules;
  readonly #requests: PageRequests;
  #navigation: Navigation | undefined;
  #ledTo: string | undefined;
  #loads = 0;

  private constructor(page: Page, cdp: CDPSession, rules: TabRules) {
    this.page = page;
    this.#cdp = cdp;
    this.#rules = rules;
    this.#requests = new PageRequests(page, rules.isEndless);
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
    const navigation = this.#navigation;
    if (!navigation) return false;
    const isAsked = url === navigation.url.split('#', 1)[0];
    if (++this.#loads <= MAX_LOADS && (isAsked || (await navigation.mayFollow(url)))) return true;
    if (navigation === this.#navigation) this.#ledTo = url;
    return false;
  }

  /** Once it has thrown, the tab is not to be used again. */
  async render(navigation: Navigation): Promise<LoadResult> {
    this.uses++;
    try {
      // Going from one hash route to another loads nothing, and could leave the earlier page's text standing.
      if (navigation.url.includes('#')) await this.page.goto('about:blank');
      this.#requests.reset();
      this.#navigation = navigation;
      this.#ledTo = undefined;
      this.#loads = 0;
      const read = (await this.#load(navigation.url)) ? await this.#readWhole(navigation) : {};
      const { document = { status: 0, headers: {} }, faults, answered } = this.#requests;
      return { ...document, ...read, ledTo: this.#ledTo, faults, answered };
    } finally {
      this.#navigation = undefined;
    }
  }

  /** Whether there is a page to read. */
  async #load(url: string): Promise<boolean> {
    try {
      const response = await new Promise<Response | null>((resolve, reject) => {
        this.#requests.onCut = () => reject(new RetryError(say('pageCutOff')));
        this.page.goto(url, { waitUntil: 'domcontentloaded', timeout: this.#rules.timeoutMs }).then(resolve, reject);
      });
      return (response?.status() ?? 200) < 400;
    } catch (error) {
      const [cause, kind] = [messageOf(error), netErrorOf(error)];
      const status = this.#requests.document?.status ?? 0;
      const isUnsafe = kind === 'ERR_UNSAFE_REDIRECT';
      if (isUnsafe) this.#ledTo = LOCAL_FILE;
      if (status >= 400 || isUnsafe) {
        // The browser's own error page is on its way, and would interrupt the next navigation.
        await withinTime(this.page.waitForURL(/^chrome-error:/), 1_000);
        return false;
      }
      if (this.#ledTo || status === 204 || /Download is starting/.test(cause)) return false;
      if (/interrupted by another navigation/.test(cause) && status > 0) return true;
      if (error instanceof Error && error.name === 'TimeoutError')
        throw new RetryError(say('pageLoadTimedOut', { seconds: this.#rules.timeoutMs / 1000 }));
      if (!kind) throw error;
      throw new RetryError(kind.includes('SOCKS') ? say('hostUnreachable') : `net::${kind}`, { kind });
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
    if (reply === undefined) throw new RetryError(say('pageFrozen'));
    if (this.page.isClosed()) throw new RetryError(say('pageTabClosed'));
    return reply?.exceptionDetails ? undefined : reply?.result.value;
  }

  get #isInert(): boolean {
    return /(^|;)\s*sandbox(?![^;]*allow-scripts)/.test(
      this.#requests.document?.headers['content-security-policy'] ?? '',
    );
  }

  async #readAtRest(): Promise<Rendering> {
    const deadlineMs = Date.now() + this.#rules.timeoutMs;
    for (let round = 1; ; round++) {
      await this.#requests.idle(this.#rules.patienceMs);
      const { begun } = this.#requests;
      const page = await this.#ask(this.#isInert ? 'readNow' : 'readAtRest');
      const isLast = round === MAX_ROUNDS || Date.now() > deadlineMs;
      if (page && (begun === this.#requests.begun || isLast)) {
        checkPageSize(page.html ?? '');
        if (page.url.startsWith('chrome-error:')) throw new RetryError(say('pageLeadsNowhere'));
        return page;
      }
      if (isLast) throw new RetryError(say('pageRestless'));
    }
  }

  async #readWhole({ turn }: Navigation): Promise<WholePage> {
    let page = await this.#readAtRest();
    // A long list may drop the rows that have scrolled away.
    const links = new Map<string, Link>();
    let scrolls = 0;
    let recyclesRows = false;
    for (let isGrowing = true; ; scrolls++) {
      noteLinks(links, page);
      if (!page.mayGrow || this.#isInert || !isGrowing || scrolls === MAX_SCROLLS) break;
      const { begun } = this.#requests;
      const before = page;
      await this.#ask('askForMore');
      page = await this.#readAtRest();
      // The button led to another page.
      if (page.url !== before.url) page = { ...before, mayGrow: false, links: [{ url: page.url, text: '' }] };
      else if (page.hasSwappedText && !recyclesRows) {
        const fate = await this.#ask('fateOfRows');
        const isReadable = fate === 'recycled' && !this.#rules.isEarlierReplay;
        const list = isReadable && (await RecycledList.find(this.page.mainFrame()));
        if (list) return this.#readRecycled(list, links, turn);
        recyclesRows = fate !== undefined;
      }
      isGrowing =
        page.growth > before.growth &&
        (page.links.some(({ url }) => !links.has(url)) || (page.html?.length ?? 0) > (before.html?.length ?? 0) + 20);
      if (isGrowing && this.#requests.begun > begun) await turn();
    }
    return { page: { ...page, links: [...links.values()] }, recyclesRows, isEndless: scrolls === MAX_SCROLLS };
  }

  /** The page with every row of a list that keeps only those in sight, through all that it loads and all its pages. */
  async #readRecycled(list: RecycledList, links: Map<string, Link>, turn: Navigation['turn']): Promise<WholePage> {
    let page = await this.#readAtRest();
    let { begun } = this.#requests;
    const rest = async (): Promise<boolean> => {
      page = await this.#readAtRest();
      noteLinks(links, page);
      const hasAsked = this.#requests.begun > begun;
      begun = this.#requests.begun;
      if (hasAsked) await turn();
      return hasAsked;
    };
    let read: Awaited<ReturnType<RecycledList['markup']>> | undefined;
    for (let rounds = 0; rounds < MAX_SCROLLS && (await list.readOn(rest)); rounds++) {
      const heightPx = await list.heightPx();
      await this.#ask('askForMore');
      await rest();
      if ((await list.heightPx()) > heightPx) continue;
      read = await list.markup();
      await rest();
      if (!page.hasScriptedPager) break;
      const before = page;
      await this.#ask('pressNext');
      await rest();
      if (page.html === before.html || !(await list.isOnShow())) {
        page = before;
        break;
      }
      await list.beginPage({ keepsRows: true });
      read = undefined;
    }
    const isEndless = read === undefined;
    read ??= await list.markup();
    const html = read.html.replace(/<(\/?)template\b/g, '<$1div');
    checkPageSize(html);
    return { page: { ...page, html, links: [...links.values()] }, recyclesRows: !read.isWhole, isEndless };
  }
}
