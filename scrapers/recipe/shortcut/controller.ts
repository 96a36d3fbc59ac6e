import type { BrowserVisit, Hit, Reading } from '../../contract.ts';
import { loadPage } from '../../kit/text/load-page.ts';
import { RecipeController } from '../controller.ts';
import { readDetail, resolverFor, scopeOf } from '../parser.ts';
import { jsonIn } from '../read-field.ts';
import { detailOf } from '../read-hit.ts';
import type { Requests } from '../requests.ts';
import type { Recipe } from '../schema.ts';
import { withSelectors } from '../selectors.ts';
import { Addresses } from '../urls.ts';
import type { Shortcut } from './shortcut.ts';

/** Drives a recipe whose details come from an Ajax reply, and renders only the pages that need it. */
export class ShortcutController extends RecipeController {
  readonly #visit: BrowserVisit;
  readonly #recipe: Recipe;
  readonly #addresses: Addresses;
  readonly #shortcut: Shortcut;

  constructor(visit: BrowserVisit, recipe: Recipe, requests: Requests, shortcut: Shortcut) {
    super(visit, recipe, requests);
    this.#visit = visit;
    this.#recipe = withSelectors(recipe, visit.selectors);
    this.#addresses = new Addresses(recipe, visit.address);
    this.#shortcut = shortcut;
  }

  override detail(row: Hit): Promise<Reading> {
    const visit = this.#visit;
    const pageUrl = row.link && visit.address(row.link.url);
    if (!pageUrl) return super.detail(row);
    return this.#shortcut.detail({
      visit,
      row,
      render: () => super.detail(row),
      read: (reply) => this.#read(row, pageUrl, reply),
      mayAsk: async (url) => (await this.#isAllowed(pageUrl)) && this.#isAllowed(url),
    });
  }

  #read(row: Hit, pageUrl: string, reply: string): Hit | undefined {
    const { format, fields = {} } = this.#recipe.detail ?? {};
    const $ = loadPage(format === 'json' ? '<p>' : reply);
    const scope = format === 'json' ? { json: jsonIn(reply) } : scopeOf($);
    const read = readDetail(this.#recipe, scope, resolverFor(this.#addresses, $, pageUrl));
    return 'hit' in read ? detailOf(row, read.hit, fields) : undefined;
  }

  async #isAllowed(address: string): Promise<boolean> {
    const url = new URL(address);
    if (!this.#addresses.isOfSite(url)) return false;
    return !this.#recipe.robots || this.#visit.robotsAllow(this.#addresses.canonical(url)).catch(() => false);
  }
}
