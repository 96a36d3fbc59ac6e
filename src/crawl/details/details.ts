import type { Database } from '../../../db/database.ts';
import { detailedAmong, exportedAmong } from '../../../db/runs/crawled.ts';
import type { Failure, Task, TaskList } from '../../../db/runs/tasks.ts';
import type { Hit } from '../../../scrapers/contract.ts';
import type { Recording } from '../../access/transport.ts';
import { isWhole } from '../../paper/wholeness.ts';
import { Balancer } from './balancer.ts';
import { coveredRows, type DetailTask, detailTasks, observationIdsOf, type Standing, standingsOf } from './tasks.ts';

export type Queued = DetailTask & {
  subject: string;
  failures: number;
  /** Its link has, or may have, expired: it waits to be listed again. */
  stale?: boolean;
  failure?: Failure;
};

function toStore(task: DetailTask): Task<DetailTask> {
  const { key, source, hit, origin } = task;
  const target = 'pageId' in task ? { pageId: task.pageId } : { observationId: task.observationId };
  return { key, source, priority: 0, payload: { key, source, ...target, hit, origin } };
}

/** The papers of a run that still lack a detail, each one task with all the sources that hold it. */
export class Details {
  readonly #tasks: TaskList<DetailTask>;
  readonly #balancer: Balancer<string>;
  readonly #bySubject = new Map<string, Set<Queued>>();
  /** By source, then key: those that have not failed. */
  readonly #open = new Map<string, Map<string, Queued>>();
  readonly #stale = new Set<Queued>();
  readonly #byKey = new Map<string, Queued>();
  readonly #coveredRows: TaskList<DetailTask>;
  readonly #covered = new Map<string, DetailTask>();
  readonly #recording: Recording | undefined;
  /** A paper that has a record from a site's export then needs no detail page. */
  acceptsExports = false;

  constructor(runId: number, rates: ReadonlyMap<string, number>, recording?: Recording) {
    this.#recording = recording;
    this.#tasks = detailTasks(runId);
    this.#coveredRows = coveredRows(runId);
    this.#balancer = new Balancer(rates);
    for (const source of rates.keys()) this.#open.set(source, new Map());
  }

  /** Takes up what an earlier command left. */
  async load(db: Database, linksExpire: (source: string) => boolean): Promise<void> {
    await this.takeUp(db, await this.tasksLeft(db), linksExpire);
    for (const { key, payload } of await this.#coveredRows.list(db, 'pending')) this.#covered.set(key, payload);
  }

  protected async tasksLeft(db: Database): Promise<DetailTask[]> {
    await this.#tasks.reopen(db);
    return this.#tasks.unfinished(db);
  }

  /** Queues tasks that are already written down. */
  protected async takeUp(db: Database, tasks: DetailTask[], linksExpire: (source: string) => boolean): Promise<void> {
    const standingOf = await this.#standingsOf(db, tasks);
    for (const task of tasks) this.queue({ ...task, ...standingOf(task) }, linksExpire(task.source));
    await this.dropCovered(db, tasks.map(standingOf));
  }

  async #standingsOf(db: Database, tasks: DetailTask[]): Promise<(task: DetailTask) => Standing> {
    const [standingOf, isExported] = [await standingsOf(db, tasks), await this.#exportedAmong(db, tasks)];
    return (task) => ({ ...standingOf(task), ...(isExported(task) && { needsDetail: false }) });
  }

  async #exportedAmong(db: Database, tasks: DetailTask[]): Promise<(task: DetailTask) => boolean> {
    const exported = await exportedAmong(db, this.acceptsExports ? observationIdsOf(tasks) : []);
    return (task) => 'observationId' in task && exported.has(task.observationId);
  }

  /** Writes down the tasks of stored rows in the caller's transaction. It gives those to `queue` once that is committed. */
  async add(db: Database, rows: (DetailTask & Standing)[]): Promise<(DetailTask & Standing)[]> {
    for (const row of rows) this.noteRead(row, row.hit, isWhole(row.hit.record));
    const isExported = await this.#exportedAmong(db, rows);
    const linked = rows
      .filter(({ hit }) => /^https?:/.test(hit.link?.url ?? ''))
      .map((row) => (isExported(row) ? { ...row, needsDetail: false } : row));
    await this.#noteCovered(
      db,
      linked.filter(({ needsDetail }) => !needsDetail),
    );
    // A paper may lack what only another source's detail page has.
    const detailed = await detailedAmong(db, observationIdsOf(linked));
    const isUnread = (row: DetailTask): boolean => 'pageId' in row || !detailed.has(row.observationId);
    const wanted = linked.filter((row) => this.#wants(row, row.needsDetail && isUnread(row)));
    await this.#tasks.add(db, wanted.map(toStore));
    return wanted;
  }

  /** A recording decides for itself which details it fetches, and an item is never merged. */
  async #noteCovered(db: Database, rows: DetailTask[]): Promise<void> {
    const thin = rows
      .filter((row) => !this.#recording && 'observationId' in row && !isWhole(row.hit.record))
      .map(toStore);
    for (const { key, payload } of thin) this.#covered.set(key, payload);
    await this.#coveredRows.add(db, thin);
  }

  /** A later record can undo a merge, and leave a thin row on its own. Queues those again; true if there were any. */
  async takeBackUncovered(database: Database, source?: string): Promise<boolean> {
    const covered = [...this.#covered.values()].filter((row) => row.source === (source ?? row.source));
    const standingOf = await this.#standingsOf(database, covered);
    const uncovered = covered.map((row) => ({ ...row, ...standingOf(row) })).filter(({ needsDetail }) => needsDetail);
    if (uncovered.length === 0) return false;
    for (const { key } of uncovered) this.#covered.delete(key);
    for (const task of await database.write((db) => this.add(db, uncovered))) this.queue(task);
    return true;
  }

  /** Tells a recording what a row or a detail page said. */
  noteRead({ source, key, subject }: Pick<Queued, 'source' | 'key' | 'subject'>, hit: Hit, isWhole: boolean): void {
    const fields = { id: hit.id, url: hit.url, ...hit.record, data: hit.data };
    this.#recording?.listener.extracted({ source, key, fields, paper: { subject, isWhole } });
  }

  #wants({ key, subject, failure }: Pick<Queued, 'key' | 'subject' | 'failure'>, needsDetail: boolean): boolean {
    return this.#recording?.wantsDetail({ key, subject, needsDetail, hasFailed: failure !== undefined }) ?? needsDetail;
  }

  queue(task: DetailTask & Standing, stale = false): void {
    const known = this.#byKey.get(task.key);
    const queued: Queued = known
      ? Object.assign(known, { hit: task.hit, origin: task.origin })
      : { ...task, failures: 0 };
    if (!known) {
      this.#byKey.set(queued.key, queued);
      this.#open.get(queued.source)?.set(queued.key, queued);
      this.#bySubject.set(task.subject, (this.#bySubject.get(task.subject) ?? new Set<Queued>()).add(queued));
    }
    this.setStale(queued, stale);
  }

  #tellBalancer(subject: string): void {
    const ready = [...(this.#bySubject.get(subject) ?? [])].filter(({ stale, failure }) => !stale && !failure);
    this.#balancer.setHolders(subject, new Set(ready.map(({ source }) => source)));
  }

  setStale(queued: Queued, stale: boolean): void {
    queued.stale = stale && !queued.failure;
    if (queued.stale) this.#stale.add(queued);
    else this.#stale.delete(queued);
    this.#tellBalancer(queued.subject);
  }

  staleIn(listingId: number): Queued[] {
    return [...this.#stale].filter(({ origin }) => origin.listingId === listingId);
  }

  tasksOf(source: string): Queued[] {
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
    const subject = this.#balancer.pull(source);
    const tasks = subject === undefined ? [] : [...(this.#bySubject.get(subject) ?? [])];
    return tasks.find((queued) => queued.source === source && !queued.stale && !queued.failure);
  }

  /** Whether a task that was taken is to be fetched now. If not, the caller is through with it. */
  async claim(db: Database, queued: Queued): Promise<boolean> {
    if ((await this.stillWanted(db, [queued])).length > 0) return true;
    this.release(queued);
    return false;
  }

  release({ subject }: Queued): void {
    this.#balancer.release(subject);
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
    const tasks = this.#bySubject.get(queued.subject);
    tasks?.delete(queued);
    if (tasks?.size === 0) this.#bySubject.delete(queued.subject);
    this.#byKey.delete(queued.key);
    this.#open.get(queued.source)?.delete(queued.key);
    this.setStale(queued, false);
  }

  /** Drops the tasks of those papers that have become whole. */
  async dropCovered(database: Database, standings: Standing[]): Promise<void> {
    const covered = standings.flatMap(({ subject, needsDetail }) =>
      [...(this.#bySubject.get(subject) ?? [])].filter((queued) => !this.#wants(queued, needsDetail)),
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
  async stillWanted(db: Database, tasks: Queued[]): Promise<Queued[]> {
    const standingOf = await this.#standingsOf(db, tasks);
    await this.dropCovered(
      db,
      tasks.map((queued) => ({ ...standingOf(queued), subject: queued.subject })),
    );
    return tasks.filter((queued) => this.#wants(queued, standingOf(queued).needsDetail));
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
