import type { Locator } from 'playwright';
import { SkipItemError } from '../../../src/errors.ts';
import { squash } from '../../../src/paper/fold.ts';
import { say } from '../../../src/words/message.ts';
import type { BrowserSource, BrowserVisit, Controller, Hit, Reading, Results, Translation } from '../../contract.ts';
import { inferReading } from '../../infer/infer.ts';
import { findNext, findSearchBox } from '../../infer/list/controls.ts';
import type { InferredList, KnownPaper } from '../../infer/list/read-papers.ts';
import { forPlaywright } from '../../recipe/selectors.ts';
import { type Act, ask, type Look, opening, pollFor, type Site } from '../drive/ask.ts';
import { isThin, requireFiltered, titlesAgree } from '../drive/check-results.ts';
import { asServed, DRAW_MS, LAYOUT_MS } from '../drive/looks.ts';
import { EVERY_REQUEST, throwFor } from '../drive/traffic.ts';
import { rowCount, unknownLayout } from '../readings.ts';
import { loadPage } from '../text/load-page.ts';
import { readInferredDetail, readInferredList } from './read-inferred.ts';
import type { Fallback, PlainSearch, Route } from './route.ts';

/** A script draws a reply a moment after it comes. */
const SETTLE_MS = 150;
const UNANSWERED = unknownLayout(say('addressDoesNotSearch'));
const SEARCH_WORDS = /^\s*(?:[检搜]\s*索|search)\s*$/i;

/** A page that was read by inference, as the tab showed it. */
export type InferredPage = { html: string; url: string } & ({ list: InferredList } | { hit: Hit });

export interface InferenceOptions {
  source: BrowserSource;
  fallback: Fallback;
  /** The answer key for a search: papers that selectors or files gave. */
  knownPapers(text: string): Promise<KnownPaper[]>;
  onInferred(page: InferredPage): Promise<void>;
}

/** How far one of a route's searches has been read. */
interface Progress {
  search: PlainSearch;
  identify: ReturnType<Fallback['identifier']>;
  pages: number;
  rows: number;
  total?: number;
  keys: Set<string>;
  /** Its page that the tab shows. */
  shown?: Results;
}

const keyOf = ({ id, record }: Hit): string => id ?? `${record.title} ${record.authors}`;
const keysOf = (results?: Results): string => results?.hits.map(keyOf).join('\n') ?? '';

/** Works any source with none of its selectors: it goes by addresses and words, and infers what the pages show. */
export class InferringController implements Controller {
  readonly #visit: BrowserVisit;
  readonly #options: InferenceOptions;
  readonly #site: Site;
  #route: Route = { searches: [] };
  #begun: Progress[] = [];
  #nextControl: Locator | undefined;

  constructor(visit: BrowserVisit, options: InferenceOptions) {
    this.#visit = visit;
    this.#options = options;
    const shownWall: Site['shownWall'] = (page) => options.source.wall(page, visit.selectors);
    this.#site = { ...EVERY_REQUEST, wallAt: () => undefined, shownWall };
  }

  /** Whether the tab shows a whole list, which a reply that was cut short would not. */
  async showsList(): Promise<boolean> {
    const { page } = this.#visit;
    const identify = this.#options.fallback.identifier();
    const look = async (): Promise<InferredList | undefined> =>
      readInferredList(loadPage(await page.content().catch(() => '')), identify, { url: page.url() });
    return (await pollFor(page, DRAW_MS, look)) !== undefined;
  }

  async search(translation: Translation): Promise<Reading> {
    const route = this.#options.fallback.routeOf(translation);
    if (!route) return unknownLayout(say('searchNeedsControls'));
    this.#route = route;
    this.#begun = [];
    const reading = await this.#beginSearch();
    if (reading.state !== 'results' || !route.isUnsorted) return reading;
    return { ...reading, sort: say('siteDefaultOrder'), notes: [say('orderNotSet', { wanted: translation.sort })] };
  }

  async next(): Promise<Reading> {
    const progress = this.#begun.at(-1) as Progress;
    if (!this.#hasMore(progress)) return this.#beginSearch();
    const control = this.#nextControl;
    const turn = control
      ? () => control.click({ noWaitAfter: true })
      : this.#opening(progress.search.urlOfPage?.(progress.pages + 1) as string);
    return this.#take(progress, await this.#list(turn, progress));
  }

  /** Whether the tab shows a row's paper, where the source's own controller could not read it. */
  async showsPaper(hit: Hit): Promise<boolean> {
    const { page } = this.#visit;
    return readInferredDetail(await page.content(), page.url(), hit).state === 'detail';
  }

  /** A page is read as it was served where that will do, since its script may cut the abstract short. */
  async detail(hit: Hit): Promise<Reading> {
    if (!hit.link) throw new SkipItemError(say('rowHasNoLink'));
    const { page, address, selectors } = this.#visit;
    let seen = { html: '', url: '' };
    const look = asServed((html, url) => {
      seen = { html, url };
      const known = this.#options.source.parse(Buffer.from(html), { url, selectors });
      const isKnown = known.state === 'detail' && titlesAgree(hit, known.hit) && !isThin(hit, known.hit);
      return isKnown ? known : readInferredDetail(html, url, hit);
    });
    const reading = await ask(this.#visit, this.#site, opening(page, address(hit.link.url), hit.link.referer), look);
    if (reading.state === 'detail' && reading.hit.record.inferred)
      await this.#options.onInferred({ ...seen, hit: reading.hit });
    return reading;
  }

  #shown(selector: string): Locator {
    return this.#visit.page.locator(forPlaywright(selector)).filter({ visible: true }).first();
  }

  #opening(canonicalUrl: string): Act {
    return opening(this.#visit.page, this.#visit.address(canonicalUrl));
  }

  /** The first page of the next search that has any rows. */
  async #beginSearch(): Promise<Reading> {
    const search = this.#route.searches[this.#begun.length] as PlainSearch;
    const identify = this.#options.fallback.identifier();
    const progress: Progress = { search, identify, pages: 0, rows: 0, keys: new Set() };
    this.#begun.push(progress);
    let reading = await this.#byAddress(progress);
    if (reading.state === 'unknown-layout' && search.form) reading = await this.#byForm(progress, search.form);
    if (reading.state !== 'empty') return this.#take(progress, reading);
    if (this.#route.doubtsEmpty) return unknownLayout(say('noListInferred'));
    progress.total = 0;
    if (this.#begun.length < this.#route.searches.length) return this.#beginSearch();
    return this.#begun.some(({ rows }) => rows > 0) ? { state: 'results', hits: [], total: this.#total } : reading;
  }

  async #byAddress(progress: Progress): Promise<Reading> {
    const { url } = progress.search;
    if (!url) return UNANSWERED;
    return this.#list(this.#opening(url), progress).catch((error: unknown) => {
      if (error instanceof SkipItemError) return UNANSWERED;
      throw error;
    });
  }

  /** A site that no longer knows an address may show other papers. An answer repeats the words, or its rows hold them. */
  async #answers({ hits }: Results, text: string): Promise<boolean> {
    const { page } = this.#visit;
    const typed = await page
      .locator('input:visible, textarea:visible')
      .evaluateAll((boxes) => boxes.map((box) => (box as HTMLInputElement).value));
    const words = text.split(/[^\p{L}\p{N}]+/u).flatMap((word) => squash(word) || []);
    const holdsWord = (shown: string): boolean => words.some((word) => squash(shown).includes(word));
    const matching = hits.filter(({ record }) => holdsWord(Object.values(record).join()));
    return words.length === 0 || [await page.title(), ...typed].some(holdsWord) || matching.length * 3 >= hits.length;
  }

  async #byForm(progress: Progress, { url, isExpert }: NonNullable<PlainSearch['form']>): Promise<Reading> {
    const { page } = this.#visit;
    const form = await ask(this.#visit, this.#site, this.#opening(url), async (traffic, isLate) => {
      if (traffic.isRefused(isLate) || !traffic.isParsed || (traffic.isAwaiting('side') && !isLate)) return undefined;
      const found = isExpert ? { box: 'textarea', button: undefined } : findSearchBox(loadPage(await page.content()));
      if (found && (await this.#shown(found.box).count()) > 0) return found;
      return traffic.isFinished(isLate) ? unknownLayout(say('noListInferred')) : undefined;
    });
    if ('state' in form) return form;
    const box = this.#shown(form.box);
    const button = form.button
      ? this.#shown(form.button)
      : page.getByRole('button', { name: SEARCH_WORDS }).filter({ visible: true }).first();
    await box.fill(progress.search.text);
    if ((await box.inputValue()) !== progress.search.text) return unknownLayout(say('noSearchBox'));
    // A home page may list papers of its own.
    progress.shown = readInferredList(loadPage(await page.content()), progress.identify, { url: page.url() })?.reading;
    const submit = async (): Promise<void> =>
      (await button.count()) > 0 ? button.click({ noWaitAfter: true }) : box.press('Enter', { noWaitAfter: true });
    return this.#list(submit, progress);
  }

  /** Does an act, and reads the list that it brings in place of the one shown. */
  async #list(act: Act, progress: Progress): Promise<Reading> {
    const known = await this.#options.knownPapers(progress.search.text);
    const before = keysOf(progress.shown);
    let seen: { html: string; url: string; list?: InferredList } = { html: '', url: '' };
    const look: Look<Reading> = async (traffic, isLate) => {
      const { page } = traffic;
      const quietMs = isLate ? Infinity : traffic.quietMs;
      if (traffic.isRefused(isLate) || quietMs < (traffic.isAwaiting('side') ? LAYOUT_MS : SETTLE_MS)) return undefined;
      const [html, url] = [await page.content().catch(() => ''), page.url()];
      const isStill = html === seen.html;
      if (!isStill) seen = { html, url, list: readInferredList(loadPage(html), progress.identify, { url, known }) };
      const results = seen.list?.reading;
      // Rows can be drawn before the total is.
      if (results && keysOf(results) !== before)
        return (isStill && results.total !== undefined) || quietMs > DRAW_MS ? results : undefined;
      if (quietMs < DRAW_MS || (traffic.isAwaiting('side') && !isLate)) return undefined;
      for (const side of traffic.sideRequests) if (side.refusal?.status() !== 404) throwFor(side);
      const other = results ? undefined : inferReading(html, { url });
      if (other?.state === 'challenge' || other?.state === 'login' || other?.state === 'empty') return other;
      if (quietMs < LAYOUT_MS && (traffic.sideRequests.length > 0 || !traffic.isFinished(isLate))) return undefined;
      // The site was asked for a further page and gave none, which is a refusal or its cap.
      return progress.pages > 0 && traffic.events > 0 ? { state: 'empty' } : unknownLayout(say('noListInferred'));
    };
    const reading = await ask(this.#visit, this.#site, act, look);
    if (reading.state !== 'results' || !seen.list) return reading;
    if (progress.pages === 0 && !(await this.#answers(reading, progress.search.text))) return UNANSWERED;
    await this.#options.onInferred({ ...seen, list: seen.list });
    return reading;
  }

  async #take(progress: Progress, reading: Reading): Promise<Reading> {
    if (reading.state !== 'results') return reading;
    const { page } = this.#visit;
    const { filters = {}, leavesOut, searches } = this.#route;
    requireFiltered(reading, filters);
    progress.shown = reading;
    progress.pages++;
    progress.rows += rowCount(reading);
    progress.total = reading.total ?? progress.total;
    for (const hit of reading.hits) progress.keys.add(keyOf(hit));
    const next = findNext(loadPage(await page.content()));
    const control = next && !next.isDisabled && this.#shown(next.selector);
    this.#nextControl = control && (await control.count()) > 0 ? control : undefined;
    return {
      state: 'results',
      hits: reading.hits,
      unreadable: reading.unreadable,
      total: this.#total,
      hasNext: this.#hasMore(progress) || this.#begun.length < searches.length,
      shortfall: progress.total === undefined ? say('inferredNoTotal') : undefined,
      leavesOut,
    };
  }

  #hasMore({ rows, total, search }: Progress): boolean {
    if (rows >= (total ?? Infinity)) return false;
    return this.#nextControl !== undefined || (search.urlOfPage !== undefined && total !== undefined);
  }

  /** The sum of the searches' totals, less the papers that several gave. It is known once the last has begun. */
  get #total(): number | undefined {
    const stated = this.#begun.reduce((sum, { total = Number.NaN }) => sum + total, 0);
    if (this.#begun.length < this.#route.searches.length || Number.isNaN(stated)) return undefined;
    const keys = this.#begun.flatMap(({ keys }) => [...keys]);
    return stated - (keys.length - new Set(keys).size);
  }
}
