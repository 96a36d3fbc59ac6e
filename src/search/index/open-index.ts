import pLimit from 'p-limit';
import type { Database } from '../../../db/database.ts';
import { listSegments } from '../../../db/papers/search-segments.ts';
import { listRuns } from '../../../db/runs/runs.ts';
import { SikuError } from '../../errors.ts';
import { say } from '../../words/message.ts';
import { buildSegment } from './build-segment.ts';
import { type Collection, PAGES, PAPERS } from './collections.ts';
import { loadFacets } from './count-facets.ts';
import { loadSegment, type Segment, SegmentReplacedError } from './segment.ts';
import { Snapshot } from './snapshot.ts';
import { mergePoint, updateCollection } from './update-index.ts';

/** These count in segments. A search indexes a backlog in memory, where it needs no lock, unless one of them says otherwise. */
const WORTH_STORING = 0.05;
const MOST_IN_MEMORY = 3;
const LARGEST_MERGE_IN_MEMORY = 0.05;

/** Keeps a snapshot of one collection up to date: the stored segments, and after them what it has indexed itself. */
class Follower {
  readonly #db: Database;
  readonly #collection: Collection;
  readonly #inTurn = pLimit(1);
  #stored = new Map<number, Segment>();
  #unstored: Segment[] = [];
  #snapshot: Snapshot | undefined;

  constructor(db: Database, collection: Collection) {
    this.#db = db;
    this.#collection = collection;
  }

  /** It holds everything that was stored before the call. */
  snapshot(): Promise<Snapshot> {
    return this.#inTurn(async () => {
      const newest = await this.#collection.revision(this.#db);
      await this.#loadStored(newest);
      await this.#indexInMemory(newest);
      const segments = [...this.#stored.values(), ...this.#unstored];
      const known = this.#snapshot;
      if (known?.parts.length === segments.length && known.parts.every((part, at) => part.segment === segments[at])) {
        return known;
      }
      this.#snapshot = new Snapshot(this.#db, segments);
      return this.#snapshot;
    });
  }

  /** A run that is going will store its own index, and holds the lock too often to be waited for. */
  async #shouldStore(storedTo: number, newest: number): Promise<boolean> {
    // A moment would not see what it stored.
    if (this.#db.isMoment) return false;
    const { segmentSize } = this.#collection;
    if (newest - storedTo > MOST_IN_MEMORY * segmentSize) return true;
    if (newest - Math.max(storedTo, this.#unstored.at(-1)?.to ?? 0) < WORTH_STORING * segmentSize) return false;
    return !(await listRuns(this.#db)).some(({ state }) => state === 'running');
  }

  async #loadStored(newest: number): Promise<void> {
    const [db, collection] = [this.#db, this.#collection];
    let listed = await listSegments(db, collection.name);
    if (await this.#shouldStore(listed.at(-1)?.to ?? 0, newest)) {
      await updateCollection(db, collection);
      listed = await listSegments(db, collection.name);
    }
    const stored = new Map<number, Segment>();
    for (const source of listed) stored.set(source.id, this.#stored.get(source.id) ?? (await loadSegment(db, source)));
    this.#stored = stored;
  }

  async #indexInMemory(newest: number): Promise<void> {
    const storedTo = [...this.#stored.values()].at(-1)?.to ?? 0;
    const largest = this.#collection.segmentSize * LARGEST_MERGE_IN_MEMORY;
    this.#unstored = this.#unstored.filter(({ to }) => to > storedTo);
    for (let reached = this.#unstored.at(-1)?.to ?? storedTo; reached < newest; ) {
      const mayMerge = this.#unstored.length > 0 && newest - reached < largest;
      const from = mayMerge ? mergePoint(this.#unstored, newest - reached, largest) : reached;
      const segment = await loadSegment(this.#db, await buildSegment(this.#db, this.#collection, from));
      if (segment.to === from) return;
      this.#unstored = [...this.#unstored.filter(({ to }) => to <= from), segment];
      reached = segment.to;
    }
  }
}

const ATTEMPTS = 10;

export type Index = Record<'papers' | 'pages', Snapshot>;

const followers = new WeakMap<Database, Record<keyof Index, Follower>>();

/** Runs `read` on an index that holds everything stored so far. It may run again, if segments merge beneath it. */
export async function withIndex<Result>(db: Database, read: (index: Index) => Promise<Result>): Promise<Result> {
  const known = followers.get(db) ?? { papers: new Follower(db, PAPERS), pages: new Follower(db, PAGES) };
  followers.set(db, known);
  for (let attempt = 1; ; attempt++) {
    try {
      return await read({ papers: await known.papers.snapshot(), pages: await known.pages.snapshot() });
    } catch (error) {
      if (!(error instanceof SegmentReplacedError)) throw error;
      if (attempt === ATTEMPTS) throw new SikuError(say('indexDamaged'));
    }
  }
}

/** Loads the index and catches up, so that the next search on this `db` need not. It costs little if nothing has changed. */
export function openIndex(db: Database): Promise<void> {
  return withIndex(db, async ({ papers }) => void (await loadFacets(papers)));
}
