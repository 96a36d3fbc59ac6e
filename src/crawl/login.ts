import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright';
import type { Source } from '../../scrapers/contract.ts';
import { readStartUrl, siteOf } from '../access/addresses.ts';
import { ownChromeAdvice } from '../access/ask-user.ts';
import { Browsers } from '../access/browser/browsers.ts';
import { CookieJar } from '../access/browser/cookie-jar.ts';
import { Session } from '../access/browser/session.ts';
import { withinTime } from '../access/browser/within-time.ts';
import { settingsFor } from '../access/settings.ts';
import type { Config } from '../config/schema.ts';
import { InputError, messageOf, SikuError } from '../errors.ts';
import { say } from '../words/message.ts';
import { findSource } from './plan/choose-sources.ts';
import type { CrawlRequest } from './plan/request.ts';

const POLL_MS = 500;
const CLEAR_POLLS = 4;
const SITE_TIMEOUT_MS = 30_000;

export interface LoginOptions extends Pick<CrawlRequest, 'baseUrls'> {
  config?: Config;
  /** The user says that they are done. */
  signal?: AbortSignal;
  onOpen?(): void;
}

/** Waits until a wall has come and gone, the window is closed, or the user is done. False if a wall is still up. */
async function waitForUser(page: Page, isWalled: () => Promise<boolean>, signal?: AbortSignal): Promise<boolean> {
  let clearPolls: number | undefined;
  while (!page.isClosed() && !signal?.aborted && (clearPolls ?? 0) < CLEAR_POLLS) {
    const walled = await withinTime(isWalled());
    if (walled) clearPolls = 0;
    else if (walled === false && clearPolls !== undefined) clearPolls += 1;
    await sleep(POLL_MS);
  }
  return clearPolls !== 0;
}

/** Where the user signs in, and the name that the cookies are kept under. */
interface Entrance {
  name: string;
  label: string;
  url: string;
  loopback?: boolean;
  proxy?: string;
  timeoutMs: number;
  choiceCookies?: readonly string[];
  isWalled(page: Page): Promise<boolean>;
}

function sourceEntrance(source: Source, { config = {}, baseUrls }: LoginOptions): Entrance {
  if (source.kind !== 'browser') throw new InputError(say('sourceHasNoLogin', { source: source.label }));
  const { address, loopback, proxy, timeoutMs, selectors } = settingsFor(source, config, { baseUrls });
  const isWalled = async (page: Page): Promise<boolean> => (await source.wall(page, selectors)) !== undefined;
  return {
    name: source.name,
    label: source.label,
    url: address(source.loginUrl),
    loopback,
    proxy,
    timeoutMs,
    choiceCookies: source.choiceCookies,
    isWalled,
  };
}

/** Nothing is known of how such a site signs people in, so only the user can say when it is done. */
function siteEntrance(address: string): Entrance {
  const url = readStartUrl(address);
  return {
    name: siteOf(url),
    label: url,
    url,
    timeoutMs: SITE_TIMEOUT_MS,
    isWalled: async () => false,
  };
}

/** Opens a source or an address in a window, for the user to sign in or pass its challenge, and keeps the cookies. */
export async function login(target: string, options: LoginOptions = {}): Promise<void> {
  const { config = {}, signal, onOpen } = options;
  const isAddress = /[.:]/.test(target) && !/\.toml$/i.test(target);
  const entrance = isAddress ? siteEntrance(target) : sourceEntrance(await findSource(target, config), options);
  const { name, label, url, loopback, proxy, timeoutMs } = entrance;
  const browsers = new Browsers({ path: config.browser?.path, loopbackOnly: loopback });
  const jar = new CookieJar(name, { leftOut: entrance.choiceCookies });
  const session = new Session(browsers, { jar, headed: true, proxy, timeoutMs });
  try {
    const page = await session.takeTab();
    await page.goto(url, { waitUntil: 'domcontentloaded' }).catch((error: unknown) => {
      throw new SikuError(say('loginPageFailed', { source: label, cause: messageOf(error) }));
    });
    onOpen?.();
    const isWalled = async (): Promise<boolean> => {
      // Quitting the browser takes its cookies with it, so they are saved as they come.
      const [cookies, [origin, entries]] = await Promise.all([
        page.context().cookies(),
        page.evaluate(() => [location.origin, Object.entries(localStorage)] as const).catch(() => ['', []] as const),
      ]);
      const origins = ((await jar.read())?.origins ?? []).filter((kept) => kept.origin !== origin);
      if (entries.length > 0) origins.push({ origin, localStorage: entries.map(([name, value]) => ({ name, value })) });
      await jar.write({ origins, cookies });
      return entrance.isWalled(page);
    };
    if (!(await waitForUser(page, isWalled, signal)))
      throw new SikuError(say('loginNotPassed', { source: label, advice: ownChromeAdvice('crawl') }));
    await jar.noteSignIn();
  } finally {
    await session.close();
    await browsers.close();
  }
}
