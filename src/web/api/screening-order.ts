import { setTimeout as sleep } from 'node:timers/promises';
import type { Progress } from '../../screening/decisions.ts';
import type { Jobs } from '../jobs/jobs.ts';

/** How long a reviewer is kept waiting for an order, when there is none to go on with. */
const MOST_WAIT_MS = 10_000;
const MOST_DECISIONS_BETWEEN = 25;

interface Order {
  ids: number[];
  /** How things stood when it was asked for. */
  counts: number[];
  making?: Promise<void>;
}

/** Keeps each project's undecided papers in the order of their likelihood, which a job renews as decisions gather. */
export class ScreeningOrder {
  readonly #jobs: Jobs;
  readonly #orders = new Map<string | undefined, Order>();

  constructor(jobs: Jobs) {
    this.#jobs = jobs;
  }

  /** The likeliest undecided papers. There are none until there are decisions of both kinds. */
  async likeliest(project: string | undefined, { included, excluded, undecided }: Progress['ids']): Promise<number[]> {
    if (included.length === 0 || excluded.length === 0 || undecided.length === 0) return [];
    const order = this.#orders.get(project) ?? { ids: [], counts: [] };
    this.#orders.set(project, order);
    const open = new Set(undecided);
    const left = (): number[] => order.ids.filter((id) => open.has(id));
    const decided = included.length + excluded.length;
    const counts = [included.length, excluded.length, decided + undecided.length];
    const changes = counts.reduce((sum, count, at) => sum + Math.abs(count - (order.counts[at] ?? 0)), 0);
    if (!order.making && (left().length === 0 || changes > Math.min(MOST_DECISIONS_BETWEEN, decided / 10))) {
      order.counts = counts;
      order.making = this.#jobs
        .run('screening', project ?? 'library', { project })
        // The job list shows a failure. Screening goes on without an order, and the page says so.
        .catch(() => order.ids)
        .then((ids) => void Object.assign(order, { ids, making: undefined }));
    }
    if (left().length === 0) await Promise.race([order.making, sleep(MOST_WAIT_MS, undefined, { ref: false })]);
    return left();
  }
}
