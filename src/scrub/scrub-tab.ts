import type { Locator, Page } from 'playwright';
import { forPlaywright } from '../../scrapers/recipe/selectors.ts';
import { withinTime } from '../access/browser/within-time.ts';
import type { Config } from '../config/schema.ts';
import { campusKindOf, isSignIn, SIGN_IN_PAGE } from './addresses.ts';
import { findInCookie, findInText } from './find-secrets.ts';
import { type Reach, Scrubber, secretsOf, sourcesOf } from './scrubber.ts';

const MAX_SHOWN_NAME = 80;

export interface ScrubbedTab {
  html: string;
  /** What to cover in a picture of the tab. */
  mask: Locator[];
  scrubber: Scrubber;
}

/** What a tab shows now, without what is private. Undefined if the tab does not answer. */
export async function scrubTab(tab: Page, config: Config, settings?: Reach): Promise<ScrubbedTab | undefined> {
  // A page can fail before the tab has quite moved to it, and then the first reading is refused.
  const raw = await withinTime(tab.content().catch(() => tab.content()));
  if (raw === undefined) return undefined;
  const scrubber = new Scrubber(secretsOf(config), settings);
  const { secrets } = scrubber;
  const url = /^https?:/.test(tab.url()) ? tab.url() : undefined;
  if (url) {
    for (const { name, value } of (await withinTime(tab.context().cookies(url))) ?? [])
      findInCookie(secrets, name, value);
    findInText(secrets, url);
    const isForeignSignIn = settings && isSignIn(url) && !scrubber.owns(url);
    if (isForeignSignIn || campusKindOf(sourcesOf([scrubber]), url)) secrets.addDomain(url);
    // An institution's own page names it in its text, its pictures and its addresses.
    if (isForeignSignIn) return { html: SIGN_IN_PAGE, mask: [tab.locator('html, body *')], scrubber };
  }
  scrubber.readPapers(Buffer.from(`\ufeff${raw}`), url);
  // It is saved as UTF-8, whatever its own markup says.
  const html = `\ufeff${scrubber.text(scrubber.readPage(raw))}`;
  const shown = ((await withinTime(tab.innerText('body'))) ?? raw).toLowerCase();
  const names = secrets.values.filter((value) => value.length <= MAX_SHOWN_NAME && shown.includes(value.toLowerCase()));
  const mask = [
    ...scrubber.omit.map((selector) => tab.locator(forPlaywright(selector))),
    ...names.map((name) => tab.getByText(name)),
  ];
  return { html, mask, scrubber };
}
