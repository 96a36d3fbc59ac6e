import { storedReadingOf } from '../../db/pages/pages.ts';
import type { Failure } from '../../db/runs/tasks.ts';
import type { Outcome } from '../../db/schema/pages.ts';
import { checkStatus } from '../../scrapers/kit/check-status.ts';
import { NO_CONTENT, SIGN_IN_URL } from '../../scrapers/kit/drive/side-requests.ts';
import { cleanUrl } from '../access/addresses.ts';
import { PrivateAddressError } from '../access/guard.ts';
import { UnreadRobotsError } from '../access/robots.ts';
import { messageOf, RetryError, SikuError } from '../errors.ts';
import type { RunContext } from '../run/context.ts';
import { type Message, say } from '../words/message.ts';
import { type Article, readArticle } from './article/read-article.ts';
import type { PageToVisit } from './frontier.ts';
import type { Hosts } from './hosts.ts';
import type { Scope } from './links/scope.ts';
import { isStandIn, lackOf, losesText, PageNeeds, THIN_TEXT_LENGTH } from './render/page-needs.ts';
import type { FailedRequest } from './render/page-requests.ts';
import { LOCAL_FILE, type LoadResult, SiteTab } from './render/site-tab.ts';
import type { Link } from './render/watch-page.ts';

/** A tab holds on to a little of each page that it has shown. */
const PAGES_A_TAB = 200;
const OTHER_SITES_PATIENCE_MS = 8_000;
const BLANK = /^(loading|(正在)?加载中?)?[.…]*$/i;
const NOT_FOUND = /^\W*404\b|\bnot found\W*$|页面(不存在|未找到)/i;

function needs({ url, status, isInBody }: FailedRequest): Message {
  const inBody = say(status === NO_CONTENT ? 'gaveEmptyReply' : 'gaveErrorAsData');
  const answer = isInBody ? inBody : status ? `HTTP ${status}` : say('gaveNoAnswer');
  // A request's query may hold a key or a signature.
  return say('pageNeedsRequest', { url: url.replace(/\?.*/, ''), answer });
}

function unreadRowsOf({ recyclesRows, page }: LoadResult): Message | undefined {
  if (recyclesRows) return say('pageRecyclesRows');
  return page?.hasScriptedPager ? say('pageHasPagerButton') : undefined;
}

/** A page's text, and how it falls short of the whole. */
export interface PageText {
  article: Article;
  isEndless: boolean;
  /** Why some of its content is missing. */
  shortfall?: Message;
  /** The requests that failed, as `lackOf` notes them. */
  lacks: number[];
}

/** What asking for one address gave. A page that failed may still have given its links. */
export type PageResult = { url: string; links: Link[] } & (
  | { outcome: Outcome; article?: undefined; failure?: undefined }
  | (PageText & { failure?: undefined })
  | { failure: Failure; article?: undefined }
);

function failed(url: string, state: Failure['state'], said: Message | string, links: Link[] = []): PageResult {
  return { url, links, failure: { state, said } };
}

/** Asks for pages politely, renders them, and says what each turned out to be. It stores nothing. */
export class PageReader {
  readonly #context: RunContext;
  readonly #scope: Scope;
  readonly #hosts: Hosts;
  readonly #idleTabs: SiteTab[] = [];
  readonly #needs: PageNeeds;

  constructor(context: RunContext, scope: Scope, hosts: Hosts) {
    this.#context = context;
    this.#scope = scope;
    this.#hosts = hosts;
    this.#needs = new PageNeeds(scope);
  }

  async #takeTab(): Promise<SiteTab> {
    const { session, timeoutMs } = this.#hosts;
    const idle = this.#idleTabs.pop();
    if (idle && !idle.page.isClosed()) return idle;
    return SiteTab.open(await session.takeTab(), {
      timeoutMs,
      patienceMs: (url) => (this.#scope.isKin(url) ? timeoutMs : Math.min(timeoutMs, OTHER_SITES_PATIENCE_MS)),
      isEndless: (url) => this.#needs.isEndless(url),
      isEarlierReplay: this.#context.recording?.replay?.isFormat1,
    });
  }

  /** Throws `Halt` when the host must be left alone. */
  async read({ url, depth }: PageToVisit): Promise<PageResult> {
    const context = this.#context;
    const { name, session, recovery, paceOf } = this.#hosts;
    const pace = paceOf(url);
    const turn = (): Promise<void> => pace.turn(context.signal);
    let tab: SiteTab | undefined;
    let startMs = Date.now();
    try {
      if (!(await this.#hosts.robotsOf(url)).allows(url)) return { url, links: [], outcome: 'robots' };
      tab = await this.#takeTab();
      await turn();
      startMs = Date.now();
      const mayFollow = async (next: string): Promise<boolean> => !(await this.#objection(next, depth));
      const loaded = await tab.render({ url, turn, mayFollow });
      const lack = context.recording?.replay?.takeLack(name);
      if (lack) throw new RetryError(lack);
      // Its recording holds no second try for an error that was not seen then.
      if (context.recording?.replay?.isFormat1) loaded.faults = loaded.faults.filter(({ isInBody }) => !isInBody);
      this.#needs.noteAnswered(loaded);
      const result = await this.#judge(loaded, url, depth);
      if (!result.failure) pace.succeeded();
      if (tab.uses < PAGES_A_TAB) this.#idleTabs.push(tab);
      else await session.discardTab(tab.page);
      return result;
    } catch (error) {
      try {
        if (error instanceof PrivateAddressError) return { url, links: [], outcome: 'private' };
        const own = error instanceof SikuError ? error : new RetryError(messageOf(error));
        const cause = own instanceof RetryError ? context.recording?.replay?.takeLack(name) : undefined;
        const { state, said } = await recovery.from(own, { pace, tab: tab?.page, cause, startMs });
        return failed(url, state, own instanceof UnreadRobotsError ? said : say('atPage', { url, cause: said }));
      } finally {
        await session.discardTab(tab?.page);
      }
    }
  }

  /** Why a redirect is not to be followed. The start page may move within its domain. */
  async #objection(address: string, depth: number): Promise<Outcome | Error | undefined> {
    const scope = this.#scope;
    const url = cleanUrl(address);
    const isHome = url && (scope.hasHost(url) || (depth === 0 && scope.isKin(url) && new URL(url).port === ''));
    if (!isHome || scope.isExcluded(url)) return 'away';
    return this.#hosts.robotsOf(url).then(
      (robots) => (robots.allows(url) ? undefined : 'robots'),
      (error: Error) => (error instanceof PrivateAddressError ? 'private' : error),
    );
  }

  async #judge(loaded: LoadResult, asked: string, depth: number): Promise<PageResult> {
    const { status, headers, page, ledTo, faults } = loaded;
    const without = (outcome: Outcome, url = asked): PageResult => ({ url, links: [], outcome });
    const walled = (cause: Message): PageResult =>
      failed(asked, 'login', say('pageNeedsAccount', { url: asked, cause, origin: new URL(asked).origin }));
    if (status === 404 || status === 410) return without('broken');
    // One page that is closed to visitors is no reason to leave the whole site alone.
    if (status === 401 || (status === 403 && !headers['retry-after'])) return walled(say('httpStatus', { status }));
    checkStatus(status, headers);
    if (!page && ledTo) {
      if (SIGN_IN_URL.test(ledTo) && !SIGN_IN_URL.test(asked)) return walled(say('pageLeadsToSignIn'));
      // With nothing against it, the redirect was one too many.
      const objection = (await this.#objection(ledTo, depth)) ?? 'broken';
      if (objection instanceof Error) throw objection;
      if (depth > 0 || objection !== 'away') return without(objection);
      const target = ledTo === LOCAL_FILE ? say('aLocalFile') : ledTo;
      return failed(asked, 'skipped', say('startLeadsAway', { url: asked, target }));
    }
    if (page?.html === undefined) return without('file');

    const stated = cleanUrl(page.url);
    // Its scripts could give any address, and so replace another site's page.
    const url = stated && (this.#scope.hasHost(stated) || this.#scope.isKin(stated)) ? stated : asked;
    if (page.asksForPassword && SIGN_IN_URL.test(page.shownUrl) && !SIGN_IN_URL.test(asked))
      return walled(say('pageLeadsToSignIn'));
    const article = readArticle(page.html, url);
    const isThin = article.text.length < THIN_TEXT_LENGTH;
    if (isThin && NOT_FOUND.test(article.text) && faults.some((fault) => fault.status === 404))
      return without('broken', url);
    const refused = BLANK.test(article.text) && faults.find((one) => one.status === 401 || one.status === 403);
    if (refused) return walled(needs(refused));
    const read = await this.#weigh(loaded, url, article);
    if ('article' in read) return { url, links: page.links, ...read };
    return failed(asked, 'failed', say('atPage', { url: asked, cause: read }), page.links);
  }

  /** How whole a page's text is, or else why it is not to be stored. */
  async #weigh(loaded: LoadResult, url: string, article: Article): Promise<PageText | Message> {
    const { guard } = this.#hosts;
    const { faults, isEndless = false } = loaded;
    const { text } = article;
    const unread = unreadRowsOf(loaded);
    const stored = await storedReadingOf(this.#context.db, url);
    const importances = faults.map((one) => {
      const importance = this.#needs.importanceOf(one, { url, text, stored });
      // Another try would be refused too.
      const isBarred = importance === 'needed' && guard.hasRefused(new URL(one.url).hostname) && !BLANK.test(text);
      return isBarred ? 'doubtful' : importance;
    });
    const needed = faults.filter((_, at) => importances[at] === 'needed' || importances[at] === 'harmful');
    const fault = needed.find((one) => one.status === 429 || one.headers['retry-after']) ?? needed[0];
    if (fault?.status === 429 || fault?.headers['retry-after']) checkStatus(429, fault.headers);
    if (fault) return fault.isDocument ? say('pageCutOff') : needs(fault);
    if (unread && stored && losesText(stored.text, text)) return unread;
    if (stored && isStandIn(article, stored)) return say('pageShowsNotice');
    const doubtful = faults.filter((_, at) => importances[at] === 'doubtful');
    // One that is still open may be a long poll.
    const ended = doubtful.find(({ status }) => status !== undefined);
    const shortfall = unread ?? (ended && needs(ended));
    return { article, shortfall, isEndless: isEndless || (doubtful.length > 0 && !ended), lacks: faults.map(lackOf) };
  }
}
