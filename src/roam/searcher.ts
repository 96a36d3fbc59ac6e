import type { Listing } from '../../db/runs/listings.ts';
import type { Source } from '../../scrapers/contract.ts';
import type { SourceSettings } from '../access/settings.ts';
import { Details } from '../crawl/details/details.ts';
import { type Engine, openEngine, ratesOf, type SourceContext, workerFor } from '../crawl/run-sources.ts';
import type { RunContext } from '../run/context.ts';
import { updateIndex } from '../search/index/update-index.ts';
import { ROWS_A_LEAD } from './leads.ts';

/** These are faults of one search. Any other ending means that the source is shut for now. */
const PASSING = ['failed', 'unknown-layout', 'capped'];
const MOST_FAULTS_IN_A_ROW = 3;

/** The crawl engine, kept open from one search to the next: each source keeps its pace, its tabs and any window. */
export class Searcher {
  readonly #run: RunContext;
  readonly #engine: Engine;
  readonly #faults = new Map<string, number>();

  private constructor(run: RunContext, engine: Engine) {
    this.#run = run;
    this.#engine = engine;
  }

  static async open(run: RunContext, settings: SourceSettings[], areNamed: boolean): Promise<Searcher> {
    const details = new Details(run.runId, ratesOf(settings));
    return new Searcher(run, await openEngine(run, settings, { details, limit: ROWS_A_LEAD, isNamed: () => areNamed }));
  }

  get #answering(): SourceContext[] {
    return this.#engine.sources.filter(({ lane }) => (this.#faults.get(lane.source.name) ?? 0) < MOST_FAULTS_IN_A_ROW);
  }

  /** Those that still answer. */
  get sources(): Source[] {
    return this.#answering.map(({ lane }) => lane.source);
  }

  /** Lists these searches at all their sources at once, and fetches the details that the wanted rows lack. */
  async search(listings: Listing[], wants: NonNullable<SourceContext['wants']>): Promise<void> {
    const workers = [];
    for (const context of this.#answering) {
      const queries = listings.filter(({ source }) => source === context.lane.source.name).map((listing) => [listing]);
      if (queries.length > 0) workers.push(await workerFor({ ...context, wants }, queries));
    }
    await this.#engine.work(workers, workers, { keepsLane: true });
    for (const { name, progress } of workers) {
      const faults = PASSING.includes(progress.state) ? (this.#faults.get(name) ?? 0) + 1 : Infinity;
      this.#faults.set(name, progress.state === 'complete' || progress.state === 'limit' ? 0 : faults);
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.#engine.sources.map(({ lane }) => lane.close()));
    await this.#engine.close();
    await updateIndex(this.#run.db);
  }
}
