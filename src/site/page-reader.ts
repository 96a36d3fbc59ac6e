import { storedReadingOf } from '../../db/pages/pages.ts';
import type { Failure } from '../../db/runs/tasks.ts';
import type { Outcome } from '../../db/schema/pages.ts';
import { checkStatus } from '../../scrapers/kit/check-status.ts';
import { NO_CONTENT, SIGN_IN_URL } from '../../scrapers/kit/drive/side-requests.ts';
import { cleanUrl } from '../access/addresses.ts';
import { CookieJar } from '../access/browser/cookie-jar.ts';
import { saveFailure } from '../access/browser/evidence.ts';
import { Session } from '../access/browser/session.ts';
import { pauseNotice } from '../access/context.ts';
import { type AddressGuard, PrivateAddressError } from '../access/guard.ts';
import { messageOf, PushBackError, RetryError, SikuError } from '../errors.ts';
import type { RunContext } from '../run/context.ts';
import { type Article, readArticle } from './article/read-article.ts';
import type { PageErrand } from './frontier.ts';
import type { Hosts } from './hosts.ts';
import type { Scope } from './links/scope.ts';
import { isStandIn, lackOf, losesText, PageNeeds, THIN_TEXT_LENGTH } from './render/page-needs.ts';
import type { Mishap } from './render/page-requests.ts';
import { type Sighting, SiteTab } from './render/site-tab.ts';
import type { Link } from './render/watch-page.ts';

/** A tab holds on to a little of each page that it has shown. */
const PAGES_A_TAB = 200;
const MAX_SNAPSHOTS = 10;
const OTHER_SITES_PATIENCE_MS = 8_000;
const BLANK = /^(loading|(正在)?加载中?)?[.…]*$/i;
const NOT_FOUND = /^\W*404\b|\bnot found\W*$|页面(不存在|未找到)/i;

/** A request's query may hold a key or a signature. */
const withoutQuery = (url: string): string => url.split('?', 1)[0] as string;

function needs({ url, status, isInBody }: Mishap): string {
  const inBody = status === NO_CONTENT ? 'an empty reply' : 'an error in place of data';
  return `it needs ${withoutQuery(url)}, which gave ${isInBody ? inBody : status ? `HTTP ${status}` : 'no answer'}`;
}

function unreadRowsOf({ recyclesRows, page }: Sighting): string | undefined {
  if (recyclesRows) return 'its list keeps only the rows in sight, so the others were not read';
  return page?.hasScriptedPager ? 'its list has further pages behind a button, which a recipe can read' : undefined;
}

/** A page's text, and how it falls short of the whole. */
export interface PageText {
  article: Article;
  isEndless: boolean;
  /** Why some of its content is missing. */
  shortfall?: string;
  /** The requests that failed, as `lackOf` notes them. */
  lacks: number[];
}

/** What asking for one address gave. A page that failed may still have given its links. */
export type Reading = { url: string; links: Link[] } & (
  | { outcome: Outcome; article?: undefined; failure?: undefined }
  | (PageText & { failure?: undefined })
  | { failure: Failure; article?: undefined }
);

export interface ReaderParts {
  context: RunContext;
  /** The site's name, which its cookies and recording bear. */
  name: string;
  timeoutMs: number;
  proxy: string | undefined;
  scope: Scope;
  hosts: Hosts;
  guard: AddressGuard;
}

/** Asks for pages politely, renders them, and says what each turned out to be. It stores nothing. */
export class PageReader {
  readonly #parts: ReaderParts;
  readonly #session: Session;
  readonly #idleTabs: SiteTab[] = [];
  readonly #needs: PageNeeds;
  #snapshots = 0;
  #pushedBackMs = 0;

  constructor(parts: ReaderParts) {
    const { context, name, proxy, timeoutMs } = parts;
    const jar = new CookieJar(name);
    this.#parts = parts;
    this.#needs = new PageNeeds(parts.scope);
    const kept = jar.signedIn && !context.leaveNoTrace ? jar : undefined;
    this.#session = new Session(context.browsers, { name, jar: kept, headed: context.headed, proxy, timeoutMs });
  }

  async #takeTab(): Promise<SiteTab> {
    const { timeoutMs, scope } = this.#parts;
    const idle = this.#idleTabs.pop();
    if (idle && !idle.page.isClosed()) return idle;
    return SiteTab.open(await this.#session.takeTab(), {
      timeoutMs,
      patienceMs: (url) => (scope.isKin(url) ? timeoutMs : Math.min(timeoutMs, OTHER_SITES_PATIENCE_MS)),
      isEndless: (url) => this.#needs.isEndless(url),
    });
  }

  /** Throws `Halt` when the host must be left alone. */
  async read({ url, depth }: PageErrand): Promise<Reading> {
    const { context, hosts, name } = this.#parts;
    const pace = hosts.paceOf(url);
    const turn = (): Promise<void> => pace.turn(context.signal);
    let tab: SiteTab | undefined;
    let startMs = Date.now();
    try {
      if (!(await hosts.robotsOf(url)).allows(url)) return { url, links: [], outcome: 'robots' };
      tab = await this.#takeTab();
      await turn();
      startMs = Date.now();
      const sighting = await tab.render({
        url,
        turn,
        mayFollow: async (next) => !(await this.#objection(next, depth)),
      });
      const lack = context.recording?.replay?.takeLack(name);
      if (lack) throw new RetryError(lack);
      // Its recording holds no second try for an error that was not seen then.
      if (context.recording?.replay?.isFormat1) sighting.mishaps = sighting.mishaps.filter(({ isInBody }) => !isInBody);
      this.#needs.noteAnswered(sighting);
      const reading = await this.#judge(sighting, url, depth);
      if (!reading.failure) pace.succeeded();
      if (tab.uses < PAGES_A_TAB) this.#idleTabs.push(tab);
      else await this.#session.discardTab(tab.page);
      return reading;
    } catch (error) {
      context.signal.throwIfAborted();
      try {
        return await this.#recover(error, url, startMs, tab);
      } finally {
        if (tab) await this.#session.discardTab(tab.page);
      }
    }
  }

  async #recover(error: unknown, url: string, startMs: number, tab: SiteTab | undefined): Promise<Reading> {
    const { context, hosts, name } = this.#parts;
    if (error instanceof PrivateAddressError) return { url, links: [], outcome: 'private' };
    if (error instanceof PushBackError) {
      // Tabs that were under way together have met one refusal, not several.
      if (startMs >= this.#pushedBackMs) {
        this.#pushedBackMs = Date.now();
        const waitMs = await hosts.paceOf(url).pushedBack(error.message, error.retryAfterMs);
        context.emit(pauseNotice(name, waitMs, error.message));
      }
      return { url, links: [], failure: { state: 'throttled', reason: `${url}: ${error.message}` } };
    }
    if (error instanceof SikuError && !(error instanceof RetryError)) throw error;
    const path =
      tab && ++this.#snapshots <= MAX_SNAPSHOTS && (await saveFailure(tab.page, { name, config: context.config }));
    if (tab) await this.#session.pause(tab.page);
    const cause = context.recording?.replay?.takeLack(name) ?? messageOf(error);
    return {
      url,
      links: [],
      failure: {
        state: 'failed',
        reason: `${cause.startsWith('http') ? '' : `${url}: `}${cause}${path ? `; the page is saved as ${path}` : ''}`,
      },
    };
  }

  /** Why a redirect is not to be followed. The start page may move within its domain. */
  async #objection(address: string, depth: number): Promise<Outcome | Error | undefined> {
    const { scope, hosts } = this.#parts;
    const url = cleanUrl(address);
    const isHome = url && (scope.hasHost(url) || (depth === 0 && scope.isKin(url) && new URL(url).port === ''));
    if (!isHome || scope.isExcluded(url)) return 'away';
    return hosts.robotsOf(url).then(
      (robots) => (robots.allows(url) ? undefined : 'robots'),
      (error: Error) => (error instanceof PrivateAddressError ? 'private' : error),
    );
  }

  async #judge(sighting: Sighting, asked: string, depth: number): Promise<Reading> {
    const { status, headers, page, ledTo, mishaps } = sighting;
    const without = (outcome: Outcome, url = asked): Reading => ({ url, links: [], outcome });
    const walled = (cause: string): Reading => {
      const reason = `${asked}: ${cause}; if it needs an account, sign in with "siku login ${new URL(asked).origin}"`;
      return { url: asked, links: [], failure: { state: 'login', reason } };
    };
    if (status === 404 || status === 410) return without('broken');
    // One page that is closed to visitors is no reason to leave the whole site alone.
    if (status === 401 || (status === 403 && !headers['retry-after']))
      return walled(`the site answered HTTP ${status}`);
    checkStatus(status, headers);
    if (!page && ledTo) {
      if (SIGN_IN_URL.test(ledTo) && !SIGN_IN_URL.test(asked)) return walled('it redirects to a sign-in page');
      // With nothing against it, the redirect was one too many.
      const objection = (await this.#objection(ledTo, depth)) ?? 'broken';
      if (objection instanceof Error) throw objection;
      if (depth === 0 && objection === 'away')
        return {
          url: asked,
          links: [],
          failure: { state: 'skipped', reason: `${asked} redirects to another site; start from ${ledTo}` },
        };
      return without(objection);
    }
    if (page?.html === undefined) return without('file');

    const { scope } = this.#parts;
    const stated = cleanUrl(page.url);
    // Its scripts could give any address, and so replace another site's page.
    const url = stated && (scope.hasHost(stated) || scope.isKin(stated)) ? stated : asked;
    if (page.asksForPassword && SIGN_IN_URL.test(page.shownUrl) && !SIGN_IN_URL.test(asked))
      return walled('it redirects to a sign-in page');
    const article = readArticle(page.html, url);
    const isThin = article.text.length < THIN_TEXT_LENGTH;
    if (isThin && NOT_FOUND.test(article.text) && mishaps.some((mishap) => mishap.status === 404))
      return without('broken', url);
    const refused = BLANK.test(article.text) && mishaps.find((one) => one.status === 401 || one.status === 403);
    if (refused) return walled(needs(refused));
    const read = await this.#weigh(sighting, url, article);
    if (typeof read !== 'string') return { url, links: page.links, ...read };
    return { url: asked, links: page.links, failure: { state: 'failed', reason: `${asked}: ${read}` } };
  }

  /** How whole a page's text is, or else why it is not to be stored. */
  async #weigh(sighting: Sighting, url: string, article: Article): Promise<PageText | string> {
    const { context, guard } = this.#parts;
    const { mishaps, isEndless = false } = sighting;
    const { text } = article;
    const unread = unreadRowsOf(sighting);
    const stored = await storedReadingOf(context.db, url);
    const bearings = mishaps.map((one) => {
      const bearing = this.#needs.bearingOf(one, { url, text, stored });
      // Another try would be refused too.
      const isBarred = bearing === 'needed' && guard.hasRefused(new URL(one.url).hostname) && !BLANK.test(text);
      return isBarred ? 'doubtful' : bearing;
    });
    const needed = mishaps.filter((_, at) => bearings[at] === 'needed' || bearings[at] === 'harmful');
    const mishap = needed.find((one) => one.status === 429 || one.headers['retry-after']) ?? needed[0];
    if (mishap?.status === 429 || mishap?.headers['retry-after']) checkStatus(429, mishap.headers);
    if (mishap) return mishap.isDocument ? 'it was cut off' : needs(mishap);
    if (unread && stored && losesText(stored.text, text)) return unread;
    if (stored && isStandIn(article, stored)) return 'it shows a notice or nothing in place of its text, which is kept';
    const doubtful = mishaps.filter((_, at) => bearings[at] === 'doubtful');
    // One that is still open may be a long poll.
    const failed = doubtful.find(({ status }) => status !== undefined);
    const shortfall = unread ?? (failed && needs(failed));
    return { article, shortfall, isEndless: isEndless || (doubtful.length > 0 && !failed), lacks: mishaps.map(lackOf) };
  }

  close(): Promise<void> {
    return this.#session.close();
  }
}
