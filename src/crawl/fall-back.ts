import type { Page } from 'playwright';
import { stringify } from 'smol-toml';
import { answerKey } from '../../db/runs/crawled.ts';
import type { BrowserSource, BrowserVisit, Controller, Hit, Reading, Translation } from '../../scrapers/contract.ts';
import { isThin } from '../../scrapers/kit/drive/check-results.ts';
import { findOverride } from '../../scrapers/kit/fallback/find-override.ts';
import { type InferredPage, InferringController } from '../../scrapers/kit/fallback/inferring-controller.ts';
import { saveFailure } from '../access/browser/evidence.ts';
import { notice } from '../access/context.ts';
import type { SourceSettings } from '../access/settings.ts';
import type { RunContext } from '../run/context.ts';
import { say } from '../words/message.ts';

/** A reply that was cut short looks like a new layout, so the selectors get a second try unless a list is on show. */
const STRIKES = 2;

/**
 * Hands one source's lists or details to inference once its selectors fail, for the rest of a run. After any trouble
 * its own controller goes first again, since that knows the site's walls and refusals best.
 */
export class FallBack {
  readonly #context: RunContext;
  readonly #settings: SourceSettings;
  readonly #told = new Set<boolean>();
  readonly #found: Record<string, string> = {};
  #strikes = 0;
  #failedPage = 0;
  #infersDetails = false;

  constructor(context: RunContext, settings: SourceSettings) {
    this.#context = context;
    this.#settings = settings;
  }

  /** A recording is evidence of how the selectors fare, and only they tell what to scrub from it, so it has none. */
  readonly controller = (source: BrowserSource, visit: BrowserVisit): Controller => {
    const { db, runId, recording } = this.#context;
    const own = source.controller(visit);
    if (!source.fallback || recording) return own;
    const inferring = new InferringController(visit, {
      source,
      fallback: source.fallback,
      knownPapers: answerKey(db, runId),
      onInferred: (page) => this.#tell(source, visit.page, page),
    });
    return {
      ...this.#lists(own, inferring),
      detail: (hit) => this.#detail(own, inferring, hit),
      exported: own.exported?.bind(own),
    };
  };

  #lists(own: Controller, inferring: InferringController): Controller {
    let isInferring = this.#strikes >= STRIKES;
    let page = 0;
    const bySelectors = async (act: Promise<Reading>): Promise<Reading> => {
      const reading = await act;
      page = (reading.state === 'results' && reading.page) || page + 1;
      if (reading.state === 'results' && page >= this.#failedPage) this.#strikes = 0;
      if (reading.state !== 'unknown-layout') return reading;
      this.#failedPage = page;
      this.#strikes += (await inferring.showsList()) ? STRIKES : 1;
      return reading;
    };
    const byInference = async (act: Promise<Reading>): Promise<Reading> => {
      isInferring = true;
      this.#strikes = STRIKES - 1;
      const reading = await act;
      if (reading.state === 'results') this.#strikes = STRIKES;
      return reading;
    };
    const search = async (translation: Translation): Promise<Reading> => {
      page = 0;
      if (translation.needsOwnControls) {
        isInferring = false;
        return own.search(translation);
      }
      const reading = isInferring ? undefined : await bySelectors(own.search(translation));
      const stands = reading && (reading.state !== 'unknown-layout' || this.#strikes < STRIKES);
      return stands ? reading : byInference(inferring.search(translation));
    };
    // Inference may get pages of another size, so it cannot take over in the middle. The engine starts the list again.
    const { seek } = own;
    return {
      search,
      next: () => (isInferring ? byInference(inferring.next()) : bySelectors(own.next())),
      seek: seek && !isInferring ? (...place) => bySelectors(seek.apply(own, place)) : undefined,
      years: async () => (isInferring ? [] : ((await own.years?.()) ?? [])),
    };
  }

  async #detail(own: Controller, inferring: InferringController, hit: Hit): Promise<Reading> {
    let reading: Reading | undefined;
    try {
      reading = this.#infersDetails ? undefined : await own.detail?.(hit);
      const isUnread = reading?.state === 'unknown-layout' || (reading?.state === 'detail' && isThin(hit, reading.hit));
      if (!reading || (isUnread && (await inferring.showsPaper(hit)))) reading = await inferring.detail(hit);
      return reading;
    } finally {
      this.#infersDetails = reading?.state === 'detail' && reading.hit.record.inferred !== undefined;
    }
  }

  /** Once for lists and once for details: saves the page, and gives the selectors that read it. */
  async #tell(source: BrowserSource, tab: Page, page: InferredPage): Promise<void> {
    const isList = 'list' in page;
    if (this.#told.has(isList)) return;
    this.#told.add(isList);
    const { config, emit } = this.#context;
    const { name } = source;
    const cause = say(isList ? 'listsInferred' : 'detailsInferred');
    // Only the selectors tell a paper's full text from the rest of its page.
    const path =
      !source.fullTextAt?.test(page.url) && (await saveFailure(tab, { name, config, settings: this.#settings }));
    emit(notice(path ? say('withSavedPage', { cause, path }) : cause, name));
    const found = findOverride(source, { ...this.#settings.selectors, ...this.#found }, page);
    if (!found || Object.keys(found).length === 0) return;
    // A config holds a source's table only once, so each override is the whole of it.
    Object.assign(this.#found, found);
    const selectors = { ...config.sources?.[name]?.selectors, ...this.#found };
    emit(notice(say('overrideFound', { override: stringify({ sources: { [name]: { selectors } } }).trim() }), name));
  }
}
