import { setMaxListeners } from 'node:events';
import type { Listing } from '../../db/runs/listings.ts';
import type { Hit, Source } from '../../scrapers/contract.ts';
import { Lane } from '../access/lane.ts';
import type { SourceSettings } from '../access/settings.ts';
import { Details } from '../crawl/details/details.ts';
import type { CrawlContext } from '../crawl/listing/intake.ts';
import { Lister } from '../crawl/listing/lister.ts';
import { openStores, ratesOf } from '../crawl/run-sources.ts';
import { SourceWorker } from '../crawl/source-worker.ts';
import type { RunContext } from '../run/context.ts';
import { updateIndex } from '../search/index/update-index.ts';
import { ROWS_A_LEAD } from './leads.ts';

/** These are faults of one search. Any other ending means that the source is shut for now. */
const PASSING = ['failed', 'unknown-layout', 'capped'];
const MOST_FAULTS_IN_A_ROW = 3;

/** The crawl engine, kept open from one search to the next: each source keeps its pace, its tabs and any window. */
export class Searcher {
  readonly #context: CrawlContext;
  readonly #lanes: Lane[];
  readonly #faults = new Map<Lane, number>();
  readonly #failure = new AbortController();

  private constructor(context: CrawlContext, settings: SourceSettings[], areNamed: boolean) {
    const signal = AbortSignal.any([context.signal, this.#failure.signal]);
    setMaxListeners(0, signal);
    this.#context = { ...context, signal };
    this.#lanes = settings.map((one) => new Lane(this.#context, one, areNamed));
  }

  static async open(run: RunContext, settings: SourceSettings[], areNamed: boolean): Promise<Searcher> {
    const details = new Details(run.runId, ratesOf(settings));
    const seen = await openStores(run, settings, details);
    return new Searcher({ ...run, details, seen, limit: ROWS_A_LEAD }, settings, areNamed);
  }

  get #openLanes(): Lane[] {
    return this.#lanes.filter((lane) => (this.#faults.get(lane) ?? 0) < MOST_FAULTS_IN_A_ROW);
  }

  /** Those that still answer. */
  get sources(): Source[] {
    return this.#openLanes.map(({ source }) => source);
  }

  /** Lists these searches at all their sources at once, and fetches the details that the wanted rows lack. */
  async search(listings: Listing[], wants: (source: string, hit: Hit, key: string) => boolean): Promise<void> {
    const workers = new Map<Lane, SourceWorker>();
    for (const lane of this.#openLanes) {
      const context = { ...this.#context, wants: wants.bind(undefined, lane.source.name) };
      const own = listings.filter(({ source }) => source === lane.source.name);
      const listers = own.map((listing) => new Lister(context, lane, listing));
      for (const lister of listers) await lister.load();
      if (own.length > 0) workers.set(lane, new SourceWorker(context, lane, listers, 0));
    }
    const all = [...workers.values()];
    await Promise.all(
      all.map((worker) => worker.run(all, { keepsLane: true }).catch((error: unknown) => this.#failure.abort(error))),
    );
    this.#failure.signal.throwIfAborted();
    for (const [lane, { progress }] of workers) {
      const faults = PASSING.includes(progress.state) ? (this.#faults.get(lane) ?? 0) + 1 : Infinity;
      this.#faults.set(lane, progress.state === 'complete' || progress.state === 'limit' ? 0 : faults);
    }
  }

  async close(): Promise<void> {
    const { db, details, seen } = this.#context;
    await Promise.all(this.#lanes.map((lane) => lane.close()));
    await details.close(db);
    // It is rebuilt when it is missing, so it must not fail a roam whose finds are stored.
    await seen.save().catch(() => {});
    await updateIndex(db);
  }
}
