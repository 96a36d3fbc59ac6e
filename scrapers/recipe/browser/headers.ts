import type { Page } from 'playwright';
import type { BrowserVisit } from '../../contract.ts';
import type { Recipe } from '../schema.ts';
import { originsOf } from '../urls.ts';

/** A tab serves one controller after another. */
const tabsWithHeaders = new WeakSet<Page>();

/** A secret is wanted at the search's own host, and goes to another only where the user has set it for that one too. */
function headersAt({ secrets }: BrowserVisit, { headers = {} }: Recipe, url: URL, isMain: boolean): [string, string][] {
  return Object.entries(headers).flatMap(([name, given]): [string, string][] => {
    if (typeof given === 'string') return [[name, given]];
    const { secret, template = '{}' } = given;
    if (!isMain && !secrets.isSetAt(secret, url)) return [];
    return [[name, template.replace('{}', () => secrets.valueAt(secret, url))]];
  });
}

/**
 * Has a tab send a recipe's headers to the recipe's own origins. Playwright's extra headers go to every host, and those
 * of its `route` follow a redirect, while Chromium's own protocol sets them for one hop.
 */
export async function sendHeaders(visit: BrowserVisit, recipe: Recipe): Promise<void> {
  const { page, address, isReplay } = visit;
  if (!recipe.headers || isReplay || tabsWithHeaders.has(page)) return;
  const places = originsOf(recipe).map((origin, at) => ({
    base: address(`${origin}/`),
    extra: headersAt(visit, recipe, new URL(origin), at === 0),
  }));
  tabsWithHeaders.add(page);
  const cdp = await page.context().newCDPSession(page);
  cdp.on('Fetch.requestPaused', ({ requestId, request }) => {
    const { extra = [] } = places.find(({ base }) => request.url.startsWith(base)) ?? {};
    const all = new Map(
      [...Object.entries(request.headers), ...extra].map(([name, value]) => [name.toLowerCase(), { name, value }]),
    );
    // The tab may have closed or moved on.
    cdp.send('Fetch.continueRequest', { requestId, headers: [...all.values()] }).catch(() => {});
  });
  await cdp.send('Fetch.enable', { patterns: places.map(({ base }) => ({ urlPattern: `${base}*` })) });
}
