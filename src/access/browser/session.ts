import { once } from 'node:events';
import type { BrowserContext, BrowserContextOptions, Page } from 'playwright';
import { RetryError } from '../../errors.ts';
import { say } from '../../words/message.ts';
import type { Browsers } from './browsers.ts';
import type { CookieJar, StorageState } from './cookie-jar.ts';
import { saveTrace } from './evidence.ts';
import { withinTime } from './within-time.ts';

const TRACE_SAVE_MS = 120_000;
const FROZEN_MS = 60_000;
const ALIVE_CHECK_MS = 1000;

export interface SessionOptions {
  /** Of the source or site. Its recording and trace bear it. */
  name?: string;
  jar?: CookieJar;
  headed?: boolean;
  /** The user works in its windows, so a site's dialogs are theirs to answer, and no spare tab is left open. */
  byHand?: boolean;
  /** A URL, which may carry a user and password. */
  proxy?: string | Promise<string | undefined>;
  timeoutMs: number;
}

function proxySettings(address: string | undefined): BrowserContextOptions['proxy'] {
  if (!address) return undefined;
  const { protocol, host, username, password } = new URL(address);
  const account = username ? { username: decodeURIComponent(username), password: decodeURIComponent(password) } : {};
  return { server: `${protocol}//${host}`, ...account };
}

/** One source's browser context and its tabs. Its cookies follow it into a window, past a crash and into the next run. */
export class Session {
  readonly #browsers: Browsers;
  readonly #options: SessionOptions;
  #headed: boolean;
  #context: Promise<BrowserContext> | undefined;
  #state: StorageState | undefined;
  #idleTabs: Page[] = [];
  /** In the user's own Chrome: the tabs that this session opened, which are all that it may touch. */
  readonly #ownTabs: Set<Page> | undefined;
  #hasPaused = false;

  constructor(browsers: Browsers, options: SessionOptions) {
    this.#browsers = browsers;
    this.#options = options;
    const { headed, pause, connect } = browsers.options;
    this.#ownTabs = connect === undefined ? undefined : new Set();
    this.#headed = Boolean(options.headed || options.byHand || headed || pause || this.#ownTabs);
  }

  get #name(): string {
    return this.#options.name ?? 'site';
  }

  get headed(): boolean {
    return this.#headed;
  }

  /** A tab of its own until it is released. Reusing one is several times faster than opening one. */
  async takeTab(): Promise<Page> {
    this.#idleTabs = this.#idleTabs.filter((tab) => !tab.isClosed());
    return this.#idleTabs.pop() ?? this.#newTab();
  }

  async #newTab(): Promise<Page> {
    const tab = await this.#newPage();
    if (this.#ownTabs) this.#adopt(tab);
    await this.#browsers.options.recording?.transport.attach(this.#name, tab);
    if (!this.#hasPaused) {
      this.#hasPaused = true;
      await this.pause(tab);
    }
    return tab;
  }

  /** Playwright waits for a new page without limit. A browser that has frozen is ended, so the next try starts another. */
  async #newPage(): Promise<Page> {
    const browser = await this.#browsers.get(this.#headed);
    const opening = this.#open().then((context) => context.newPage());
    const answered = opening.catch(() => {}).then(() => true);
    // Nor does it always give up when the browser dies.
    for (let waitedMs = 0; waitedMs < FROZEN_MS; waitedMs += ALIVE_CHECK_MS) {
      if (await withinTime(answered, ALIVE_CHECK_MS)) return opening;
      if (!browser.isConnected()) break;
    }
    await browser.close();
    throw new RetryError(say('browserFrozen'));
  }

  readonly #adopt = (tab: Page): void => {
    this.#ownTabs?.add(tab);
    tab.setDefaultTimeout(this.#options.timeoutMs);
    tab.on('popup', this.#adopt).on('close', () => this.#ownTabs?.delete(tab));
    if (this.#options.byHand) return;
    tab.on('dialog', (dialog) => withinTime(dialog.type() === 'beforeunload' ? dialog.accept() : dialog.dismiss()));
  };

  /** Waits in Playwright's inspector, if the user asked for pauses. */
  async pause(tab: Page): Promise<void> {
    const { pause, signal, onNotice } = this.#browsers.options;
    if (!pause || signal?.aborted) return;
    onNotice?.(say('pausedInInspector', { name: this.#name }));
    await Promise.race([tab.pause().catch(() => {}), ...(signal ? [once(signal, 'abort')] : [])]);
  }

  releaseTab(tab: Page): void {
    if (this.#options.byHand) void this.discardTab(tab);
    else this.#idleTabs.push(tab);
  }

  /** For a tab in an unknown state. */
  async discardTab(tab: Page | undefined): Promise<void> {
    if (tab) await withinTime(tab.close());
  }

  /** Goes on in a browser with windows, with the same cookies. Every tab taken so far is closed. */
  async moveToWindow(): Promise<void> {
    await this.#browsers.get(true);
    await this.close();
    this.#headed = true;
  }

  async saveCookies(): Promise<void> {
    if (this.#ownTabs) return;
    const context = await this.#context?.catch(() => undefined);
    const state = context && (await withinTime(context.storageState()));
    if (!state) return;
    this.#state = state;
    await this.#options.jar?.write(state);
  }

  async close(): Promise<void> {
    await this.saveCookies();
    const context = this.#context;
    this.#context = undefined;
    if (this.#ownTabs) await Promise.all([...this.#ownTabs].map((tab) => this.discardTab(tab)));
    else if (context) {
      await this.#endTrace(context);
      await withinTime(context.then((open) => open.close()));
    }
  }

  async #endTrace(context: Promise<BrowserContext>): Promise<void> {
    const { trace, onNotice } = this.#browsers.options;
    if (!trace) return;
    const path = await withinTime(
      context.then((open) => saveTrace(open, this.#name)),
      TRACE_SAVE_MS,
    );
    onNotice?.(say(path ? 'traceSaved' : 'traceNotSaved', { name: this.#name, path: path ?? '' }));
  }

  #open(): Promise<BrowserContext> {
    if (this.#context) return this.#context;
    const opening = this.#newContext();
    const forget = (): void => {
      if (this.#context === opening) this.#context = undefined;
    };
    opening.then((context) => context.on('close', forget), forget);
    this.#context = opening;
    return opening;
  }

  async #newContext(): Promise<BrowserContext> {
    const browser = await this.#browsers.get(this.#headed);
    if (this.#ownTabs) return browser.contexts()[0] as BrowserContext;
    const { recording, trace } = this.#browsers.options;
    const context = await browser.newContext({
      storageState: this.#state ?? (await this.#options.jar?.read()),
      proxy: recording?.replay ? undefined : proxySettings(await this.#options.proxy),
      // What a service worker fetches passes no tab.
      serviceWorkers: recording ? 'block' : 'allow',
      locale: 'zh-CN',
      acceptDownloads: false,
      viewport: this.#headed ? null : { width: 1366, height: 900 },
    });
    context.setDefaultTimeout(this.#options.timeoutMs);
    // Playwright dismisses every dialog that nobody listens for.
    if (this.#options.byHand) context.on('dialog', () => {});
    if (trace) await context.tracing.start({ screenshots: true, snapshots: true, title: this.#name });
    return context;
  }
}
