import { SkipItemError } from '../../src/errors.ts';
import { isCut } from '../../src/paper/wholeness.ts';
import { say } from '../../src/words/message.ts';
import type { BrowserVisit, Controller, Hit, Reading, Results, Translation } from '../contract.ts';
import { type Act, ask, opening, type Site, visibleWall } from '../kit/drive/ask.ts';
import { requireFiltered } from '../kit/drive/check-results.ts';
import { byView, DRAW_MS, type View } from '../kit/drive/looks.ts';
import { unknownLayout } from '../kit/readings.ts';
import { judgeDetail, judgeList } from './judge.ts';
import { readDetail } from './read-detail.ts';
import type { SelectorName, WanfangSelectors } from './selectors.ts';
import type { Plan } from './translate.ts';
import { HOME_URL, wallAt } from './urls.ts';

export const LARGEST_PAGE = 50;
const BOX_WAIT_MS = 3000;
const DATA_PATH = /SearchService\/search$|DetailService\/getDetailInFormation$/i;

export function siteOf(selectors: WanfangSelectors): Site {
  return {
    requestKind: ({ pathname }) => (DATA_PATH.test(pathname) ? 'data' : undefined),
    wallAt,
    shownWall: (page) => visibleWall(page, { challenge: selectors.wallChallenge, login: selectors.wallLogin }),
  };
}

export class WanfangController implements Controller<Plan> {
  readonly #visit: BrowserVisit<SelectorName>;
  readonly #site: Site;
  #current: Results | undefined;
  #pageSize = LARGEST_PAGE;

  constructor(visit: BrowserVisit<SelectorName>) {
    this.#visit = visit;
    this.#site = siteOf(visit.selectors);
  }

  async search({ text, plan }: Translation<Plan>): Promise<Reading> {
    // No control is known for a filter or for the page size, so those go in the address.
    const typed = plan.years || plan.types ? undefined : await this.#searchByBox(text);
    const needsLargerPages = typed?.state === 'results' && typed.hasNext && (typed.total ?? 0) > 2 * typed.hits.length;
    return typed && !needsLargerPages ? typed : this.#open(plan, 1, LARGEST_PAGE);
  }

  async next(): Promise<Reading> {
    const { page, selectors } = this.#visit;
    const before = this.#current;
    const button = page.locator(selectors.listNext).filter({ visible: true }).first();
    if (!before || !(await button.count())) return unknownLayout(say('noNextControl'));
    return this.#list(() => button.click({ noWaitAfter: true }), before);
  }

  /** Sources disagree on whether the address can name a page, so the page that opens is checked and paged up from. */
  async seek({ plan }: Translation<Plan>, cursor: string): Promise<Reading> {
    const [wanted = 1, pageSize = LARGEST_PAGE] = cursor.split('/').map(Number);
    let reading = await this.#open(plan, wanted, pageSize);
    while (reading.state === 'results' && (reading.page ?? 1) < wanted && reading.hasNext) reading = await this.next();
    return reading;
  }

  async detail(hit: Hit): Promise<Reading> {
    const { page, selectors } = this.#visit;
    if (!hit.link) throw new SkipItemError(say('rowHasNoLink'));
    const open = opening(page, this.#visit.address(hit.link.url));
    const reading = await this.#ask(open, (view) => judgeDetail(view, selectors, hit));
    const showAll = page.locator(selectors.detailWholeAbstract).filter({ visible: true }).first();
    if (reading.state !== 'detail' || !isCut(reading.hit.record.abstract ?? '') || !(await showAll.count()))
      return reading;
    return this.#ask(
      () => showAll.click(),
      ({ $, quietMs }) => {
        const abstract = readDetail($, selectors)?.record.abstract;
        if (!abstract || isCut(abstract)) return quietMs > DRAW_MS ? reading : undefined;
        return { state: 'detail', hit: { ...reading.hit, record: { ...reading.hit.record, abstract } } };
      },
    );
  }

  /** Types the search into the home page's box. Gives nothing where that box is missing or does not work as known. */
  async #searchByBox(text: string): Promise<Reading | undefined> {
    const { page, selectors } = this.#visit;
    const noBox: Reading = unknownLayout(say('noSearchBox'));
    const home = await this.#ask(opening(page, this.#visit.address(HOME_URL)), ({ $, quietMs }) =>
      $(selectors.searchBox).length || quietMs > BOX_WAIT_MS ? noBox : undefined,
    ).catch((error) => {
      if (error instanceof SkipItemError) return noBox;
      throw error;
    });
    if (home !== noBox) return home;
    const box = page.locator(selectors.searchBox).filter({ visible: true }).first();
    // The box is there before the script that gives it life.
    await page.waitForLoadState('domcontentloaded', { timeout: BOX_WAIT_MS }).catch(() => undefined);
    if (!(await box.count())) return undefined;
    await box.fill(text);
    if ((await box.inputValue()) !== text) return undefined;

    const homeUrl = page.url();
    const reading = await this.#ask(
      () => box.press('Enter', { noWaitAfter: true }),
      (view) => {
        if (view.url !== homeUrl || view.replies.length > 0) return judgeList(view, selectors);
        return view.quietMs > DRAW_MS ? noBox : undefined;
      },
    );
    if (reading !== noBox) return this.#keep(reading);
    for (const tab of page.context().pages()) if ((await tab.opener()) === page) await tab.close();
    return undefined;
  }

  async #open(plan: Plan, pageNumber: number, pageSize: number): Promise<Reading> {
    this.#pageSize = pageSize;
    const address = this.#visit.address(`${plan.url}&p=${pageNumber}&s=${pageSize}`);
    return requireFiltered(await this.#list(opening(this.#visit.page, address)), plan);
  }

  #ask(act: Act, judge: (view: View) => Reading | undefined): Promise<Reading> {
    return ask(this.#visit, this.#site, act, byView(judge));
  }

  async #list(act: Act, before?: Results): Promise<Reading> {
    return this.#keep(await this.#ask(act, (view) => judgeList(view, this.#visit.selectors, before)));
  }

  #keep(reading: Reading): Reading {
    if (reading.state !== 'results') return reading;
    this.#current = reading;
    if (reading.page === 1 && reading.hasNext) this.#pageSize = reading.hits.length + (reading.unreadable ?? 0);
    const hits = reading.hits.map((hit) => ({ ...hit, ...(hit.url && { link: { url: hit.url } }) }));
    return { ...reading, hits, ...(reading.page && { cursor: `${reading.page + 1}/${this.#pageSize}` }) };
  }
}
