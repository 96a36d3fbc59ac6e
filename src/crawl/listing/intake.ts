import type { Database } from '../../../db/database.ts';
import { observationsBy } from '../../../db/papers/read.ts';
import { listedRecords, listedRows } from '../../../db/runs/crawled.ts';
import type { Listing } from '../../../db/runs/listings.ts';
import type { TaskList } from '../../../db/runs/tasks.ts';
import type { Hit, Source } from '../../../scrapers/contract.ts';
import type { Lane } from '../../access/lane.ts';
import { type Claimant, isStranger } from '../../paper/match/compare.ts';
import { contentKey, exactKey, observationKey } from '../../paper/observation-key.ts';
import type { Query } from '../../paper/query.ts';
import type { PaperRecord } from '../../paper/record.ts';
import type { RunContext } from '../../run/context.ts';
import { matchRecord } from '../../search/query/match-record.ts';
import type { Details, ListedAt } from '../details/details.ts';
import type { SeenFilter } from '../seen-filter.ts';
import { type HitStore, hitStoreFor, isPaper, textOfRecord } from '../store-hits.ts';
import type { Sample } from './narrow.ts';
import { filteredRows } from './sift-rows.ts';

export interface CrawlContext extends RunContext {
  seen: SeenFilter;
  details: Details;
  limit: number;
  /** Asked once of each row that passes the query. One that it turns down counts as filtered out. */
  wants?(hit: Hit, key: string): boolean;
}

interface Row {
  hit: Hit;
  key: string;
  /** Its key, unless a different work in the listing has that. */
  identity: string;
  position: number;
  isNew: boolean;
  isKept: boolean;
}

/** The distinct rows of one listing: numbers them as they come, filters them, and stores those that it keeps. */
export class Intake {
  readonly #context: CrawlContext;
  readonly #listing: Listing;
  readonly #source: Source;
  readonly #store: HitStore;
  readonly #filter: Query;
  readonly #filteredOut: TaskList<null>;
  readonly #positions = new Map<string, number>();
  readonly #works = new Map<string, Claimant>();
  readonly #kept = new Map<number, Sample>();
  readonly #queryRows: Set<string>;
  #nextPosition = 0;

  /** `unexpressed`: the conditions that the site was not asked for. `queryRows`: read for its query by any search. */
  constructor(context: CrawlContext, lane: Lane, listing: Listing, unexpressed: Query[], queryRows: Set<string>) {
    this.#queryRows = queryRows;
    this.#context = context;
    this.#listing = listing;
    this.#source = lane.source;
    this.#store = hitStoreFor(lane, context);
    this.#filter = { kind: 'and', parts: unexpressed };
    this.#filteredOut = filteredRows(listing);
  }

  async load(): Promise<void> {
    const { db } = this.#context;
    for (const { key, priority } of await this.#filteredOut.list(db, 'done')) this.#place(key, priority);
    const taken = await (this.#source.yields === 'records' ? listedRecords : listedRows)(db, this.#listing.id);
    for (const { key, position, title, year, type } of taken) {
      this.#place(key, position);
      this.#kept.set(position, { title, year, type });
    }
    if (this.#source.yields === 'records') return;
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
    if (this.#source.yields === 'records') return key;
    const row = { source: this.#listing.source, id, record, depth: 'list' as const };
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
    return hits.flatMap((hit) => {
      const record = this.#source.yields === 'records' ? { ...hit.record, abstract: textOfRecord(hit) } : hit.record;
      const key = observationKey({ source: this.#listing.source, id: hit.id, record });
      const identity = this.#identify(key, hit.id, record);
      const known = this.#positions.get(identity);
      if (known !== undefined)
        return { hit, key, identity, position: known, isNew: false, isKept: this.#kept.has(known) };
      if (this.count >= limit || (this.queryCount >= limit && !this.#queryRows.has(identity))) return [];
      const position = this.#nextPosition;
      // A record that lacks the field in question is kept, until `siftRows` has seen its detail.
      const isKept =
        matchRecord(record, this.#filter, this.#source) !== false && this.#context.wants?.(hit, key) !== false;
      if (
        isKept &&
        this.#source.yields === 'records' &&
        this.#context.recording?.replay?.leavesOut(this.#listing.source, key)
      )
        return [];
      this.#place(identity, position);
      if (this.#source.yields !== 'records') this.#works.set(identity, { depth: 'list', record });
      if (isKept) this.#kept.set(position, { title: hit.record.title, year: hit.record.year, type: hit.record.type });
      return { hit, key, identity, position, isNew: true, isKept };
    });
  }

  /** Stores rows, their tasks and whatever `alongside` writes in one transaction, so a stop at any moment loses nothing. */
  async store(rows: Row[], origin: ListedAt, alongside: (db: Database) => Promise<void>): Promise<void> {
    const { db: database, details, emit } = this.#context;
    const { source } = this.#listing;
    const kept = rows.filter(({ isKept }) => isKept);
    const dropped = rows.filter(({ isKept, isNew }) => isNew && !isKept);
    let queue = (): void => {};
    const stored = await this.#store.rows(this.#listing, kept, async (db, results) => {
      await this.#filteredOut.add(
        db,
        dropped.map(({ identity, position }) => ({ key: identity, source, priority: position, payload: null })),
        'done',
      );
      queue = await details.add(
        db,
        results.map(({ observationId, paperId, needsDetail, key: storedKey }, at) => {
          const { key, hit } = kept[at] as Row;
          return { key: storedKey ?? key, source, hit, origin, observationId, paperId, needsDetail };
        }),
      );
      await alongside(db);
    });
    queue();
    const papers = stored.filter(isPaper);
    await details.dropCovered(database, papers);
    if (papers.length > 0) emit({ type: 'papers', ids: papers.map(({ paperId }) => paperId) });
  }
}
