/**
 * Hands each task to one of the sources that hold it. A free source pulls the task whose other holders have the
 * least combined rate, so its own exclusive tasks come first, and a source that stops leaves its shared tasks to
 * the rest. Tasks are grouped by their holders, so a pull costs the same however many are waiting.
 */
export class Balancer<Task> {
  readonly #rates: ReadonlyMap<string, number>;
  readonly #holders = new Map<Task, readonly string[]>();
  readonly #groups = new Map<string, { holders: readonly string[]; waiting: Set<Task> }>();
  readonly #taken = new Set<Task>();

  /** `rates`: each source's requests a second. */
  constructor(rates: ReadonlyMap<string, number>) {
    this.#rates = rates;
  }

  /** Says which sources hold a task now. With none, it is forgotten. */
  setHolders(task: Task, holders: Iterable<string>): void {
    const sorted = [...holders].sort();
    const before = this.#holders.get(task);
    if (before?.join() === sorted.join()) return;
    if (before) this.#waitingFor(before).delete(task);
    if (sorted.length === 0) {
      this.#holders.delete(task);
      return;
    }
    this.#holders.set(task, sorted);
    if (!this.#taken.has(task)) this.#waitingFor(sorted).add(task);
  }

  /** The best task for a source that is free. No other source gets it until it is released. */
  pull(source: string): Task | undefined {
    let best: { waiting: Set<Task>; othersRate: number } | undefined;
    for (const { holders, waiting } of this.#groups.values()) {
      if (waiting.size === 0 || !holders.includes(source)) continue;
      const othersRate = holders.reduce(
        (sum, holder) => sum + (holder === source ? 0 : (this.#rates.get(holder) ?? 0)),
        0,
      );
      if (!best || othersRate < best.othersRate) best = { waiting, othersRate };
    }
    if (!best) return undefined;
    const [task] = best.waiting as Iterable<Task>;
    best.waiting.delete(task as Task);
    this.#taken.add(task as Task);
    return task;
  }

  /** The source is through with a task. It waits again if anyone still holds it. */
  release(task: Task): void {
    this.#taken.delete(task);
    const holders = this.#holders.get(task);
    if (holders) this.#waitingFor(holders).add(task);
  }

  /** How many waiting tasks a source could pull, and how many of them should fall to it at its rate. */
  load(source: string): { available: number; share: number } {
    const load = { available: 0, share: 0 };
    for (const { holders, waiting } of this.#groups.values()) {
      if (!holders.includes(source)) continue;
      const combinedRate = holders.reduce((sum, holder) => sum + (this.#rates.get(holder) ?? 0), 0);
      load.available += waiting.size;
      load.share += (waiting.size * (this.#rates.get(source) ?? 0)) / combinedRate;
    }
    return load;
  }

  #waitingFor(holders: readonly string[]): Set<Task> {
    const name = holders.join();
    const group = this.#groups.get(name) ?? { holders, waiting: new Set<Task>() };
    this.#groups.set(name, group);
    return group.waiting;
  }
}
