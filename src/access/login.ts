import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright';
import { z } from 'zod';
import type { Source } from '../../scrapers/contract.ts';
import { readJson } from '../../scrapers/kit/text/values.ts';
import type { Config } from '../config/schema.ts';
import { InputError, messageOf, SikuError } from '../errors.ts';
import { readText } from '../read-text.ts';
import { say } from '../words/message.ts';
import type { Labels } from '../words/template.ts';
import { readStartUrl, siteOf } from './addresses.ts';
import { CLEAR_POLLS, ownChromeAdvice } from './ask-user.ts';
import { Browsers } from './browser/browsers.ts';
import { CookieJar } from './browser/cookie-jar.ts';
import { Session } from './browser/session.ts';
import { withinTime } from './browser/within-time.ts';
import { type SourceSettings, settingsFor } from './settings.ts';

const POLL_MS = 500;

const SITE_TIMEOUT_MS = 30_000;

export interface LoginOptions {
  config?: Config;
  baseUrls?: Record<string, string>;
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

/** Where the user signs in, and where the cookies are kept. */
interface Entrance extends Partial<Pick<SourceSettings, 'loopback' | 'proxy' | 'timeoutMs'>> {
  label: Labels | string;
  url: string;
  jar: CookieJar;
  /** Nothing is known of how a site that is no source signs people in, so only the user can say when it is done. */
  wallOn?(page: Page): Promise<unknown>;
}

function entranceOf(target: Source | string, { config = {}, baseUrls }: LoginOptions): Entrance {
  if (typeof target === 'string') {
    const url = readStartUrl(target);
    return { label: url, url, jar: new CookieJar(siteOf(url)) };
  }
  const label = target.labels ?? target.label;
  if (target.kind !== 'browser') throw new InputError(say('sourceHasNoLogin', { source: label }));
  const settings = settingsFor(target, config, { baseUrls });
  const jar = new CookieJar(target.name, { leftOut: target.choiceCookies });
  const wallOn = (page: Page): Promise<unknown> => target.wall(page, settings.selectors);
  return { ...settings, label, url: settings.address(target.loginUrl), jar, wallOn };
}

const MAX_STATE_BYTES = 20_000_000;
const pair = z.object({ name: z.string(), value: z.string() });
const storageState = z.object({
  cookies: z.array(
    pair.extend({
      domain: z.string().min(1),
      path: z.string().default('/'),
      expires: z.number().default(-1),
      httpOnly: z.boolean().default(false),
      secure: z.boolean().default(false),
      sameSite: z.enum(['Strict', 'Lax', 'None']).default('Lax'),
    }),
  ),
  origins: z.array(z.looseObject({ origin: z.url(), localStorage: z.array(pair) })).default([]),
});

/** Keeps a file of Playwright's `storageState` as the sign-in of a source or an address. */
export async function loginWithState(target: Source | string, file: string, options: LoginOptions = {}): Promise<void> {
  const { jar } = entranceOf(target, options);
  const state = readJson(await readText(file, MAX_STATE_BYTES), storageState);
  if (!state) throw new InputError(say('notStorageState', { file }));
  await jar.write(state);
  await jar.noteSignIn();
}

/** Opens a source or an address in a window, for the user to sign in or pass its challenge, and keeps the cookies. */
export async function login(target: Source | string, options: LoginOptions = {}): Promise<void> {
  const { config = {}, signal, onOpen } = options;
  const { label, url, jar, wallOn, loopback, proxy, timeoutMs = SITE_TIMEOUT_MS } = entranceOf(target, options);
  const browsers = new Browsers({ path: config.browser?.path, loopbackOnly: loopback });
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
      return (await wallOn?.(page)) !== undefined;
    };
    if (!(await waitForUser(page, isWalled, signal)))
      throw new SikuError(say('loginNotPassed', { source: label, advice: ownChromeAdvice('crawl') }));
    await jar.noteSignIn();
  } finally {
    await session.close();
    await browsers.close();
  }
}
