import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright';
import type { ListingState } from '../../db/schema/runs.ts';
import { labelsOf } from '../../scrapers/facts.ts';
import { Bar, type BarView } from '../access/browser/bar.ts';
import { withinTime } from '../access/browser/within-time.ts';
import { notice } from '../access/context.ts';
import { Halt } from '../access/recover.ts';
import { RetryError } from '../errors.ts';
import type { RunContext } from '../run/context.ts';
import { type Message, say, type Value, word } from '../words/message.ts';
import type { Language } from '../words/template.ts';
import type { Manners } from './manners.ts';
import { type Obstacle, PageTurner } from './page-turner.ts';
import { hitsIn } from './read-page.ts';
import type { KnownSource } from './site-at.ts';
import { type Sight, TabReader } from './tab-reader.ts';
import type { TakenSearch, Takings } from './takings.ts';

const LOOK_EVERY_MS = 500;
const TITLES_SHOWN = 2;
const MAX_TITLE_LENGTH = 200;

/** What the tabs of one run share. */
export interface Browsing extends Pick<RunContext, 'emit' | 'signal'> {
  sources: KnownSource[];
  takings: Takings;
  manners: Manners;
  language: Language;
  /** The queries that an earlier run could not finish here. */
  toPaste: string[];
  finish(): void;
}

type Line = [text: Value, tone?: BarView['lines'][number]['tone']];
type Ending = { state: ListingState; reason: Message | string | null };

function sightLines(sight: Sight | undefined, toPaste: string[]): Line[] {
  const hits = sight ? hitsIn(sight.reading) : [];
  if (!sight || hits.length === 0) {
    const state = sight?.reading.state;
    if (state === 'challenge' || state === 'login') return [[say(`bar.${state}`), 'strong']];
    const queries = toPaste.map((query): Line => [query, 'quote']);
    return [[say('bar.nothing'), 'strong'], ...(queries.length > 0 ? [[say('bar.paste')] as Line] : []), ...queries];
  }
  const { site, reading, isInferred } = sight;
  const values = { site: labelsOf(site.name), count: hits.length };
  const total = reading.state === 'results' ? reading.total : undefined;
  const list = total === undefined ? say('bar.list', values) : say('bar.listOf', { ...values, total });
  const titles = hits.slice(0, TITLES_SHOWN).map(({ record: { title, authors = [], year } }): Line => {
    return [[title.slice(0, MAX_TITLE_LENGTH), authors[0], year].filter(Boolean).join(' · '), 'muted'];
  });
  const heading: Line = [reading.state === 'detail' ? say('bar.paper', values) : list, 'strong'];
  return [heading, ...titles, ...(isInferred ? [[say('bar.inferred')] as Line] : [])];
}

const paperIn = (sight: Sight | undefined): string | undefined =>
  sight?.reading.state === 'detail' ? sight.reading.hit.record.title : undefined;

function takenLine({ taken: { size: count }, total, isComplete }: TakenSearch): Message {
  if (isComplete) return say('bar.takenAll', { count });
  return total === undefined ? say('bar.taken', { count }) : say('bar.takenOf', { count, total });
}

/** One tab of the user's: keeps its bar up to date, and does what the buttons say. */
export class BrowsedTab {
  readonly #browsing: Browsing;
  readonly #reader: TabReader;
  /** What a press has met that ends the run, such as a full disk. */
  #fault: unknown;
  #sight: Sight | undefined;
  /** The page that was last taken here, its search, and why that was not taken whole. */
  #last: { sight: Sight; search: TakenSearch; reason?: Ending['reason'] } | undefined;
  #work: Promise<void> | undefined;
  #turning: AbortController | undefined;
  #awaited: Obstacle | undefined;

  constructor(browsing: Browsing, tab: Page) {
    this.#browsing = browsing;
    this.#reader = new TabReader(tab, browsing.sources);
  }

  /** Resolves once the tab is closed or the run ends, and all that was taken is stored. */
  async attend(): Promise<void> {
    const { tab } = this.#reader;
    const { signal } = this.#browsing;
    const bar = await Bar.attach(tab, (name) => this.#press(name)).catch((error: unknown) => {
      if (!tab.isClosed()) throw error;
    });
    try {
      while (bar && !tab.isClosed() && !signal.aborted && !this.#fault) {
        if (!(await withinTime(tab.evaluate(() => document.hidden)))) this.#sight = await this.#reader.look();
        await bar.show(this.#view());
        await sleep(LOOK_EVERY_MS);
      }
    } finally {
      this.#turning?.abort();
      await this.#work;
    }
    if (this.#fault) throw this.#fault;
  }

  #view(): BarView {
    const { language, toPaste, takings } = this.#browsing;
    const [sight, last, isTurning] = [this.#sight, this.#last, this.#turning !== undefined];
    const isList = sight?.reading.state === 'results';
    const paper = paperIn(sight);
    // A refusal leaves a page with no list, and the user must still learn why Siku stopped.
    const isLast = isTurning || (!isList && !paper && last?.reason);
    const search = isLast ? last?.search : isList ? takings.searchOf(sight) : undefined;
    const lines = sightLines(sight, toPaste);
    if (search) lines.push([takenLine(search), 'strong']);
    else if (paper && paper === paperIn(last?.sight)) lines.push([say('bar.paperTaken'), 'strong']);
    if (isTurning) lines.push(this.#awaited ? [say(`bar.awaits.${this.#awaited}`), 'warn'] : [say('bar.turning')]);
    else if (last?.reason && search === last.search && !search.isComplete)
      lines.push([say('bar.stopped', { reason: last.reason }), 'warn']);
    const button = (name: 'page' | 'all' | 'stop' | 'finish', isOff = false): BarView['buttons'][number] => {
      return { name, label: word(say(`bar.button.${name}`), language), isOff };
    };
    return {
      lines: lines.map(([text, tone]) => ({ text: word(text, language), tone })),
      buttons: [
        button('page', isTurning || !(isList || paper)),
        button('all', isTurning || !isList),
        button(isTurning ? 'stop' : 'finish'),
      ],
      moveLabel: word(say('bar.move'), language),
    };
  }

  #press(name: unknown): void {
    if (name === 'finish') this.#browsing.finish();
    else if (name === 'stop') this.#turning?.abort('user');
    else if (!this.#turning) {
      if (name === 'all') this.#turning = new AbortController();
      const turning = this.#turning;
      this.#work = Promise.resolve(this.#work)
        .then(() => this.#take(turning?.signal))
        .catch((error: unknown) => {
          this.#fault = error;
        })
        .finally(() => {
          if (turning) this.#turning = this.#awaited = undefined;
        });
    }
  }

  /** Takes the page as it is now and, given the signal that stops that, all those after it. */
  async #take(signal: AbortSignal | undefined): Promise<void> {
    const { takings, emit } = this.#browsing;
    const sight = await this.#reader.look();
    if (!sight || hitsIn(sight.reading).length === 0) return;
    const search = await takings.take(sight);
    this.#last = { sight, search };
    if (!signal || sight.reading.state !== 'results') return;
    // If Siku is killed now, the search must not read as one that the user ended.
    await takings.end(search, { state: 'pending', reason: null });
    const ending = await this.#turnPages(sight, search, signal);
    await takings.end(search, ending);
    this.#last.reason = ending.reason;
    if (ending.reason && !search.isComplete) emit(notice(ending.reason, search.source));
  }

  async #turnPages(sight: Sight, search: TakenSearch, signal: AbortSignal): Promise<Ending> {
    const { takings, manners, emit } = this.#browsing;
    const onWait = (cause?: Obstacle): void => {
      this.#awaited = cause;
      if (cause) emit(notice(say(`bar.awaits.${cause}`), search.source));
    };
    try {
      await new PageTurner({ reader: this.#reader, takings, manners, signal, onWait }, sight.site, search).turnFrom(
        sight,
      );
      const { total, taken } = search;
      if (total === undefined) return { state: 'limit', reason: say('noTotalToMeet') };
      const beganLate = sight.reading.state === 'results' && (sight.reading.page ?? 1) > 1;
      return {
        state: beganLate ? 'interrupted' : 'capped',
        reason: say('pagesEndedShort', { count: taken.size, total }),
      };
    } catch (error) {
      if (error instanceof Halt) return { state: error.state, reason: error.said };
      const awaited = this.#awaited;
      if (awaited && signal.aborted)
        return { state: awaited, reason: say(awaited === 'failed' ? 'pageNotTurned' : `${awaited}Wall`) };
      if (signal.reason === 'user') return { state: 'limit', reason: null };
      if (signal.aborted || this.#reader.tab.isClosed()) return { state: 'interrupted', reason: say('runStopped') };
      if (error instanceof RetryError) return { state: 'failed', reason: error.said };
      throw error;
    }
  }
}
