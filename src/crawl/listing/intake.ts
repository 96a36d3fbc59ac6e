import { observationsBy } from '../../../db/papers/read.ts';
import { listedItems, listedRows } from '../../../db/runs/crawled.ts';
import { filteredRows } from '../../../db/runs/hits.ts';
import type { Hit } from '../../../scrapers/contract.ts';
import { type Claimant, isStranger } from '../../paper/match/compare.ts';
import { contentKey, exactKey, observationKey } from '../../paper/observation-key.ts';
import type { PaperRecord } from '../../paper/record.ts';
import { matchRecord } from '../../search/query/match-record.ts';
import type { KeyedHit } from '../blank-fields.ts';
import type { SearchPlan } from '../plan/search-plan.ts';
import type { SourceContext } from '../run-sources.ts';
import { textOfItem } from '../store-items.ts';
import type { Sample } from './narrow.ts';

export interface Row extends KeyedHit {
  /** Its key, unless a different work in the listing has that. */
  identity: string;
  position: number;
  /** The listing has not read it before. */
  isNew: boolean;
  isKept: boolean;
}

/** The distinct rows of one listing: numbers them as they come, and filters them. */
export class Intake {
  readonly #context: SourceContext;
  readonly #plan: SearchPlan;
  readonly #areItems: boolean;
  readonly #positions = new Map<string, number>();
  readonly #works = new Map<string, Claimant>();
  readonly #kept = new Map<number, Sample>();
  readonly #queryRows: Set<string>;
  #nextPosition = 0;

  /** `queryRows`: the rows read for its query by any search. */
  constructor(context: SourceContext, plan: SearchPlan, queryRows: Set<string>) {
    this.#context = context;
    this.#plan = plan;
    this.#areItems = plan.source.yields === 'records';
    this.#queryRows = queryRows;
  }

  async load(listingId: number): Promise<void> {
    const { db } = this.#context;
    for (const { key, position } of await filteredRows(db, listingId)) this.#place(key, position);
    const taken = await (this.#areItems ? listedItems : listedRows)(db, listingId);
    for (const { key, position, title, year, type } of taken) {
      this.#place(key, position);
      this.#kept.set(position, { title, year, type });
    }
    if (this.#areItems) return;
    const keys = taken.map(({ key }) => key);
    for (const { key, depth, record } of await observationsBy(db, 'key', keys)) this.#works.set(key, { depth, record });
  }

  #place(identity: string, position: number): void {
    this.#positions.set(identity, position);
    this.#queryRows.add(identity);
    this.#nextPosition = Math.max(this.#nextPosition, position + 1);
  }

  /** Rows that share a key are told apart as the library tells them. */
  #identify(key: string, id: Hit['id'], record: PaperRecord): string {
    if (this.#areItems) return key;
    const row = { source: this.#plan.source.name, id, record, depth: 'list' as const };
    const exact = exactKey(row);
    const keys = [key, contentKey(row), exact];
    const isSameWork = (one: string): boolean => {
      const work = this.#works.get(one);
      return this.#positions.has(one) && !(work && isStranger(row, work));
    };
    return keys.find(isSameWork) ?? keys.find((one) => !this.#positions.has(one)) ?? exact;
  }

  /** The distinct rows read for its query. The limit counts these, however many are filtered out. */
  get queryCount(): number {
    return this.#queryRows.size;
  }

  /** Rows read, kept or not. */
  get count(): number {
    return this.#positions.size;
  }

  get filtered(): number {
    return this.count - this.#kept.size;
  }

  get positions(): Iterable<number> {
    return this.#positions.values();
  }

  sampleOf = (positions: Set<number>): Sample[] => [...positions].flatMap((position) => this.#kept.get(position) ?? []);

  /** Numbers a page's rows. New rows are taken only while its query has fewer than `limit`, or has them already. */
  number(hits: Hit[], limit: number): Row[] {
    const { source, filter } = this.#plan;
    const { wants, recording } = this.#context;
    return hits.flatMap((hit) => {
      const record = this.#areItems ? { ...hit.record, abstract: textOfItem(hit) } : hit.record;
      const key = observationKey({ source: source.name, id: hit.id, record });
      const identity = this.#identify(key, hit.id, record);
      const known = this.#positions.get(identity);
      if (known !== undefined)
        return { hit, key, identity, position: known, isNew: false, isKept: this.#kept.has(known) };
      if (this.count >= limit || (this.queryCount >= limit && !this.#queryRows.has(identity))) return [];
      const position = this.#nextPosition;
      // A record that lacks the field in question is kept, until `siftRows` has seen its detail.
      const isKept = matchRecord(record, filter, source) !== false && wants?.(source.name, hit, key) !== false;
      if (isKept && this.#areItems && recording?.replay?.leavesOut(source.name, key)) return [];
      this.#place(identity, position);
      if (!this.#areItems) this.#works.set(identity, { depth: 'list', record });
      if (isKept) this.#kept.set(position, { title: hit.record.title, year: hit.record.year, type: hit.record.type });
      return { hit, key, identity, position, isNew: true, isKept };
    });
  }
}
