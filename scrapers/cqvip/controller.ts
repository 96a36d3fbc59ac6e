import type { Locator } from 'playwright';
import { SkipItemError } from '../../src/errors.ts';
import { say } from '../../src/words/message.ts';
import type { BrowserVisit, Controller, Hit, Reading, Results, Translation } from '../contract.ts';
import { type Act, ask, opening, type Site, visibleWall } from '../kit/drive/ask.ts';
import { requireFiltered } from '../kit/drive/check-results.ts';
import { byView, DRAW_MS, type View } from '../kit/drive/looks.ts';
import { unknownLayout } from '../kit/readings.ts';
import { Controls } from './controls.ts';
import { judgeList } from './judge.ts';
import { readDetail } from './read-detail.ts';
import type { CqvipSelectors, SelectorName } from './selectors.ts';
import { ANY_FIELD, type Plan } from './translate.ts';
import { searchUrl, wallAt } from './urls.ts';

const LARGEST_PAGE = '50条/页';
export const USUAL_ORDER = '相关度';
const MOST_EXPANSIONS = 10;

type Step = () => Promise<Reading | undefined>;

export function siteOf(selectors: CqvipSelectors): Site {
  return {
    // The path has changed before, so it is matched loosely and the reply's shape decides.
    requestKind: ({ pathname }) => {
      if (/search-ag/i.test(pathname)) return 'side';
      return /\/(?:advanceSearch|\w*site\/search)\/?$/i.test(pathname) ? 'data' : undefined;
    },
    wallAt,
    shownWall: (page) => visibleWall(page, { challenge: selectors.wallChallenge, login: selectors.wallLogin }),
  };
}

/** Only the words of a search are in its address. Its field, filters, order and page are all reached by clicking. */
export class CqvipController implements Controller<Plan> {
  readonly #visit: BrowserVisit<SelectorName>;
  readonly #site: Site;
  readonly #controls: Controls;
  #current: Results | undefined;
  #tickedYears: number[] | undefined;

  constructor(visit: BrowserVisit<SelectorName>) {
    this.#visit = visit;
    this.#site = siteOf(visit.selectors);
    this.#controls = new Controls(visit);
  }

  async search(translation: Translation<Plan>): Promise<Reading> {
    const { text, plan } = translation;
    const { field, tab, refinements, years, sort } = plan;
    const address = this.#visit.address(searchUrl(text));
    // A new search or tab may clear what was ticked, so the years come after them.
    const steps: (Step | undefined)[] = [
      field === ANY_FIELD ? undefined : () => this.#searchField(text, field),
      tab && (() => this.#choose('searchTypeTab', tab.name)),
      ...refinements.map((refinement) => () => this.#refine(refinement)),
      years && (() => this.#tick(years, translation)),
      sort === undefined ? undefined : () => this.#sort(sort),
      () => this.#enlarge(),
    ];
    this.#current = undefined;
    this.#tickedYears = undefined;
    let reading = await this.#list(opening(this.#visit.page, address));
    for (const step of steps) {
      if (reading.state !== 'results') return reading;
      reading = (await step?.()) ?? reading;
    }
    if (reading.state === 'results') reading = { ...reading, ...(await this.#orderShown(sort)) };
    return requireFiltered(reading, { years: years?.required ? years.list : undefined, types: tab && [tab.type] });
  }

  async next(): Promise<Reading> {
    await this.#controls.awaken();
    const button = await this.#controls.find('listNext');
    if (!button || !this.#current) return unknownLayout(say('noNextControl'));
    return this.#click(button, (this.#current.page ?? 1) + 1);
  }

  async years(): Promise<number[]> {
    // The panel goes on listing the years that are not ticked.
    return this.#tickedYears ?? [...(await this.#yearChips([])).chips.keys()];
  }

  /** Only for a hit read from its row alone. Its link is signed, and works only for a while. */
  async detail(hit: Hit): Promise<Reading> {
    const { page, selectors } = this.#visit;
    const { link } = hit;
    if (!link) throw new SkipItemError(say('needsIssuedLink'));
    const open = opening(page, this.#visit.address(link.url), link.referer);
    return this.#ask(open, ({ $, quietMs }) => {
      const record = readDetail($, selectors)?.record;
      if (!record) return quietMs === Infinity ? unknownLayout(say('noDetailTitle')) : undefined;
      if (!record.authors && quietMs < DRAW_MS) return undefined;
      const { authorsCut: _cut, ...row } = hit.record;
      return {
        state: 'detail',
        hit: { id: hit.id, url: hit.url, record: { ...(record.authors ? row : hit.record), ...record } },
      };
    });
  }

  async #searchField(text: string, field: string): Promise<Reading> {
    await this.#controls.awaken();
    const isPicked = await this.#controls.pick('searchFieldList', 'searchField', field);
    const [box, button] = [await this.#controls.find('searchBox'), await this.#controls.find('searchButton')];
    if (!isPicked || !box || !button) return unknownLayout(say('noBoxWithField', { field }));
    await box.fill(text);
    return this.#click(button);
  }

  async #choose(name: SelectorName, label: string): Promise<Reading> {
    await this.#controls.awaken();
    const control = await this.#controls.find(name, label);
    if (!control) throw new SkipItemError(say('notOffered', { choice: label }));
    return this.#click(control);
  }

  async #sort(label: string): Promise<Reading | undefined> {
    const shown = await this.#controls.chosen('searchSortChosen');
    // Where no order is marked, the list is in the site's usual one.
    return (shown ?? USUAL_ORDER) === label ? undefined : this.#choose('searchSort', label);
  }

  async #orderShown(wanted: string | undefined): Promise<Pick<Results, 'sort' | 'notes'>> {
    const sort = await this.#controls.chosen('searchSortChosen');
    if (!sort || !wanted || sort === wanted) return { sort };
    return { sort, notes: [say('notSorted', { wanted, shown: sort })] };
  }

  async #refine({ field, text, remove }: Plan['refinements'][number]): Promise<Reading> {
    await this.#controls.awaken();
    const button = await this.#controls.find(remove ? 'searchWithinRemove' : 'searchWithinKeep');
    const box = button && (await this.#controls.find('searchWithinBox'));
    const isPicked = box && (await this.#controls.pick('searchWithinFieldList', 'searchWithinField', field));
    if (!button || !box || !isPicked) throw new SkipItemError(say('refiningNotOffered', { field }));
    await box.fill(text);
    return this.#click(button);
  }

  /** Ticks the years one at a time, since each tick redraws the panel. Ticking only some would lose papers. */
  async #tick(
    { list: years, required, skipUpTo = 0 }: NonNullable<Plan['years']>,
    translation: Translation<Plan>,
  ): Promise<Reading | undefined> {
    if ((this.#current?.total ?? Infinity) <= skipUpTo) return undefined;
    const { chips, whole } = await this.#yearChips(years);
    const offered = years.filter((year) => chips.has(year));
    const listed = [...chips.keys()];
    // Where the newest come first, a year that is missing above the oldest one listed has no papers.
    const isNewestFirst = listed.length > 0 && listed.every((year, at) => at === 0 || year < (listed[at - 1] ?? 0));
    const isKnown = (year: number): boolean =>
      whole || chips.has(year) || (isNewestFirst && year > Math.min(...listed));
    if (!years.every(isKnown)) {
      if (required) throw new SkipItemError(say('yearNotOffered', { year: years }));
      return undefined;
    }
    if (offered.length === 0) return { state: 'empty', certain: true };
    let reading: Reading | undefined;
    for (const year of offered) {
      const chip = (await this.#yearChips([year])).chips.get(year);
      if (!chip && required) throw new SkipItemError(say('yearNotOffered', { year }));
      if (!chip) return this.search({ ...translation, plan: { ...translation.plan, years: undefined } });
      reading = await this.#click(chip);
      if (reading.state !== 'results') break;
    }
    this.#tickedYears = offered;
    return reading;
  }

  /** The panel's years, opened further until it shows those that are `wanted`, or all of them if none is named. */
  async #yearChips(wanted: number[]): ReturnType<Controls['years']> {
    await this.#controls.awaken();
    let panel = await this.#controls.years();
    for (let round = 0; round < MOST_EXPANSIONS; round++) {
      const { chips } = panel;
      const [chip] = chips.values();
      const more = chip && (await this.#controls.moreYears(chip));
      if (!more) return panel;
      if (wanted.length > 0 && wanted.every((year) => chips.has(year))) break;
      await this.#visit.turn();
      await more.click();
      panel = await this.#controls.years(chips.size);
      if (panel.chips.size <= chips.size) return panel;
    }
    return { ...panel, whole: false };
  }

  async #enlarge(): Promise<Reading | undefined> {
    const { hasNext, hits = [] } = this.#current ?? {};
    if (!hasNext || hits.length >= Number.parseInt(LARGEST_PAGE, 10)) return undefined;
    await this.#controls.awaken();
    const option = await this.#controls.option('listPageSizes', 'listPageSize', LARGEST_PAGE);
    return option && this.#click(option);
  }

  #click(control: Locator, wantedPage = 1): Promise<Reading> {
    return this.#list(() => control.click({ noWaitAfter: true }), wantedPage);
  }

  #ask(act: Act, judge: (view: View) => Reading | undefined): Promise<Reading> {
    return ask(this.#visit, this.#site, act, byView(judge));
  }

  async #list(act: Act, wantedPage = 1): Promise<Reading> {
    const before = this.#current;
    const reading = await this.#ask(act, (view) => judgeList(view, this.#visit.selectors, before, wantedPage));
    if (reading.state === 'results') this.#current = { ...reading, page: reading.page ?? wantedPage };
    return reading;
  }
}
