import { RetryError } from '../../../src/errors.ts';
import { say } from '../../../src/words/message.ts';
import type { ApiVisit, Controller, Reading, Translation } from '../../contract.ts';

/** Where a page begins: the rows before it, and the API's own cursor for it, if there is one. */
export interface Place {
  shown: number;
  token?: string;
}

/** A page, and where the one after it begins. Without `next` it is the last. */
export interface Turned {
  reading: Reading;
  next?: Place;
}

/** A controller for an API whose every page can be asked for by its place. */
export abstract class Pager<Plan> implements Controller<Plan> {
  protected readonly visit: ApiVisit;
  #coming: { plan: Plan; place: Place } | undefined;

  constructor(visit: ApiVisit) {
    this.visit = visit;
  }

  /** `isSought`: it does not follow the page that this controller gave last. */
  protected abstract pageAt(plan: Plan, place: Place, isSought: boolean): Promise<Turned>;

  search({ plan }: Translation<Plan>): Promise<Reading> {
    return this.#turnTo(plan, { shown: 0 }, true);
  }

  seek({ plan }: Translation<Plan>, cursor: string): Promise<Reading> {
    return this.#turnTo(plan, JSON.parse(cursor), true);
  }

  next(): Promise<Reading> {
    if (!this.#coming) throw new RetryError(say('noFurtherPage'));
    return this.#turnTo(this.#coming.plan, this.#coming.place, false);
  }

  async #turnTo(plan: Plan, place: Place, isSought: boolean): Promise<Reading> {
    const { reading, next } = await this.pageAt(plan, place, isSought);
    this.#coming = next && { plan, place: next };
    if (reading.state !== 'results') return reading;
    return { ...reading, hasNext: next !== undefined, cursor: next && JSON.stringify(next) };
  }
}
