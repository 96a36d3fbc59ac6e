import type { Database } from '../../../db/database.ts';
import type { PaperState } from '../../../db/papers/store.ts';
import { detailedAmong } from '../../../db/runs/crawled.ts';
import { type Failure, type Task, TaskList } from '../../../db/runs/tasks.ts';
import type { Hit, Sort } from '../../../scrapers/contract.ts';
import type { Recording } from '../../access/transport.ts';
import type { Query } from '../../paper/query.ts';
import { isWhole } from '../../paper/wholeness.ts';
import type { Bookmark } from '../listing/parts.ts';
import { isPaper, statesOf } from '../store-hits.ts';
import { Balancer } from './balancer.ts';

/** Where a row was listed, which is where a fresh link for it can be had. */
export interface ListedAt {
  listingId: number;
  within: Query[];
  sort?: Sort;
  /** Of the page before it. */
  bookmark: Bookmark;
}

/** One source's way to a paper's detail. `key` is its observation's. */
export interface Holding {
  key: string;
  source: string;
  observationId: number;
  hit: Hit;
  origin: ListedAt;
}

export interface Queued extends Holding {
  paperId: number;
  failures: number;
  /** Its link has, or may have, expired: it waits to be listed again. */
  stale?: boolean;
  failure?: Failure;
}

export const detailTasks = (runId: number): TaskList<Holding> => new TaskList(runId, 'detail');
/** Thin rows that need no detail as long as they stay merged with a whole record. */
export const coveredRows = (runId: number): TaskList<Holding> => new TaskList(runId, 'covered');

const taskOf = ({ key, source, observationId, hit, origin }: Holding): Task<Holding> => ({
  key,
  source,
  priority: 0,
  payload: { key, source, observationId, hit, origin },
});

/** The papers of a run that still lack a detail, each one task with all the sources that hold it. */
export class Details {
  readonly #tasks: TaskList<Holding>;
  readonly #balancer: Balancer<number>;
  readonly #byPaper = new Map<number, Set<Queued>>();
  /** By source, then key: those that have not failed. */
  readonly #open = new Map<string, Map<string, Queued>>();
  readonly #stale = new Set<Queued>();
  readonly #byKey = new Map<string, Queued>();
  readonly #coveredRows: TaskList<Holding>;
  readonly #covered = new Map<string, Holding>();
  readonly #recording: Recording | undefined;

  constructor(runId: number, rates: ReadonlyMap<string, number>, recording?: Recording) {
    this.#recording = recording;
    this.#tasks = detailTasks(runId);
    this.#coveredRows = coveredRows(runId);
    this.#balancer = new Balancer(rates);
    for (const source of rates.keys()) this.#open.set(source, new Map());
  }

  /** Takes up what an earlier command left. */
  async load(db: Database, linksExpire: (source: string) => boolean): Promise<void> {
    await this.#tasks.reopen(db);
    const holdings = (await this.#tasks.list(db, 'pending')).map(({ payload }) => payload);
    await this.takeUp(db, holdings, linksExpire);
    await this.takeUpCovered(db);
  }

  protected async takeUpCovered(db: Database): Promise<void> {
    for (const { key, payload } of await this.#coveredRows.list(db, 'pending')) this.#covered.set(key, payload);
  }

  /** Queues holdings that are already written down. */
  protected async takeUp(db: Database, holdings: Holding[], linksExpire: (source: string) => boolean): Promise<void> {
    const papers = await statesOf(
      db,
      holdings.map(({ observationId }) => observationId),
    );
    for (const holding of holdings) {
      this.#queue(holding, (papers.get(holding.observationId) as PaperState).paperId, linksExpire(holding.source));
    }
    await this.dropCovered(db, [...papers.values()]);
  }

  /** Writes the holdings down in the caller's transaction, and gives the step that queues them once it is committed. */
  async add(db: Database, holdings: (Holding & PaperState)[]): Promise<() => void> {
    for (const holding of holdings) this.noteRead(holding, holding.hit, isWhole(holding.hit.record));
    const linked = holdings.filter(({ hit }) => /^https?:/.test(hit.link?.url ?? ''));
    await this.#noteCovered(
      db,
      linked.filter(({ needsDetail }) => !needsDetail),
    );
    // A paper may lack what only another source's detail page has.
    const detailed = await detailedAmong(
      db,
      linked.map(({ observationId }) => observationId),
    );
    const wanted = linked.filter((one) => this.#wants(one, one.needsDetail && !detailed.has(one.observationId)));
    await this.#tasks.add(db, wanted.map(taskOf));
    return () => {
      for (const holding of wanted) this.#queue(holding, holding.paperId, false);
    };
  }

  /** A recording decides for itself which details it fetches, and a free-form record is never merged. */
  async #noteCovered(db: Database, holdings: (Holding & { paperId: number })[]): Promise<void> {
    const thin = holdings.filter((one) => !this.#recording && isPaper(one) && !isWhole(one.hit.record)).map(taskOf);
    for (const { key, payload } of thin) this.#covered.set(key, payload);
    await this.#coveredRows.add(db, thin);
  }

  /** A later record can undo a merge, and leave a thin row on its own. Queues those again; true if there were any. */
  async takeBackUncovered(database: Database, source?: string): Promise<boolean> {
    const covered = [...this.#covered.values()].filter((holding) => holding.source === (source ?? holding.source));
    const papers = await statesOf(
      database,
      covered.map(({ observationId }) => observationId),
    );
    const uncovered = covered
      .map((holding) => ({ ...holding, ...(papers.get(holding.observationId) as PaperState) }))
      .filter(({ needsDetail }) => needsDetail);
    if (uncovered.length === 0) return false;
    for (const { key } of uncovered) this.#covered.delete(key);
    const queue = await database.write((db) => this.add(db, uncovered));
    queue();
    return true;
  }

  /** Tells a recording what a row or a detail page said. */
  noteRead({ source, key, paperId }: Pick<Queued, 'source' | 'key' | 'paperId'>, hit: Hit, isWhole: boolean): void {
    const { id, url, record, data } = hit;
    this.#recording?.listener.extracted({
      source,
      key,
      fields: { id, url, ...record, data },
      paper: { id: paperId, isWhole },
    });
  }

  #wants({ key, paperId, failure }: Pick<Queued, 'key' | 'paperId' | 'failure'>, needsDetail: boolean): boolean {
    return this.#recording?.wantsDetail({ key, paperId, needsDetail, hasFailed: failure !== undefined }) ?? needsDetail;
  }

  #queue(holding: Holding, paperId: number, stale: boolean): void {
    const known = this.#byKey.get(holding.key);
    const queued: Queued = known
      ? Object.assign(known, { hit: holding.hit, origin: holding.origin })
      : { ...holding, paperId, failures: 0 };
    if (!known) {
      this.#byKey.set(queued.key, queued);
      this.#open.get(queued.source)?.set(queued.key, queued);
      this.#byPaper.set(paperId, (this.#byPaper.get(paperId) ?? new Set<Queued>()).add(queued));
    }
    this.setStale(queued, stale);
  }

  #tellBalancer(paperId: number): void {
    const ready = [...(this.#byPaper.get(paperId) ?? [])].filter(({ stale, failure }) => !stale && !failure);
    this.#balancer.setHolders(paperId, new Set(ready.map(({ source }) => source)));
  }

  setStale(queued: Queued, stale: boolean): void {
    queued.stale = stale && !queued.failure;
    if (queued.stale) this.#stale.add(queued);
    else this.#stale.delete(queued);
    this.#tellBalancer(queued.paperId);
  }

  staleIn(listingId: number): Queued[] {
    return [...this.#stale].filter(({ origin }) => origin.listingId === listingId);
  }

  heldBy(source: string): Queued[] {
    return [...(this.#open.get(source)?.values() ?? [])];
  }

  /** Whether a source may yet be needed: another that has taken one of its tasks can still fail. */
  holds(source: string): boolean {
    return Boolean(this.#open.get(source)?.size);
  }

  loadOf(source: string): { available: number; share: number } {
    return this.#balancer.load(source);
  }

  /** The best task for a free source. It is that source's alone until `release`. */
  take(source: string): Queued | undefined {
    const paperId = this.#balancer.pull(source);
    const holdings = paperId === undefined ? [] : [...(this.#byPaper.get(paperId) ?? [])];
    return holdings.find((queued) => queued.source === source && !queued.stale && !queued.failure);
  }

  /** Whether a task that was taken is to be fetched now. If not, the caller is through with it. */
  async claim(db: Database, queued: Queued): Promise<boolean> {
    if ((await this.stillWanted(db, [queued])).length > 0) return true;
    this.release(queued);
    return false;
  }

  release({ paperId }: Queued): void {
    this.#balancer.release(paperId);
  }

  /** This source cannot give it. Any other holder still may. */
  giveUp(queued: Queued, failure: Failure): void {
    queued.failure = failure;
    this.#open.get(queued.source)?.delete(queued.key);
    this.setStale(queued, false);
  }

  /** In the transaction that stores its detail. */
  markDone(db: Database, { key }: Queued): Promise<void> {
    return this.#tasks.settle(db, [key]);
  }

  forget(queued: Queued): void {
    const holdings = this.#byPaper.get(queued.paperId);
    holdings?.delete(queued);
    if (holdings?.size === 0) this.#byPaper.delete(queued.paperId);
    this.#byKey.delete(queued.key);
    this.#open.get(queued.source)?.delete(queued.key);
    this.setStale(queued, false);
  }

  /** Drops the tasks of those papers that have become whole. */
  async dropCovered(database: Database, papers: PaperState[]): Promise<void> {
    const covered = papers.flatMap(({ paperId, needsDetail }) =>
      [...(this.#byPaper.get(paperId) ?? [])].filter((queued) => !this.#wants(queued, needsDetail)),
    );
    if (covered.length === 0) return;
    for (const queued of covered) this.forget(queued);
    await database.write(async (db) => {
      await this.#noteCovered(db, covered);
      await this.#tasks.remove(
        db,
        covered.map(({ key }) => key),
      );
    });
  }

  /** Whether these still lack a detail: a merge, or another command, may have supplied it. Drops those that do not. */
  async stillWanted(db: Database, holdings: Queued[]): Promise<Queued[]> {
    const papers = await statesOf(
      db,
      holdings.map(({ observationId }) => observationId),
    );
    const lacks = ({ observationId }: Queued): boolean => papers.get(observationId)?.needsDetail ?? false;
    await this.dropCovered(
      db,
      holdings.map((queued) => ({ paperId: queued.paperId, needsDetail: lacks(queued) })),
    );
    return holdings.filter((queued) => this.#wants(queued, lacks(queued)));
  }

  /** At the end of a run: writes down why each task that is left is not done. */
  async close(database: Database): Promise<void> {
    // Their source may have finished before the merge was undone.
    await this.takeBackUncovered(database);
    const left = await this.stillWanted(database, [...this.#byKey.values()]);
    await database.write(async (db) => {
      for (const { key, failure } of left) if (failure) await this.#tasks.settle(db, [key], failure);
    });
  }
}
