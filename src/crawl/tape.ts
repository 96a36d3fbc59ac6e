import type { Search, Source } from '../../scrapers/contract.ts';
import type { Tap } from '../browser/tap.ts';
import type { Config } from '../config/schema.ts';
import type { SourceSettings } from './settings.ts';

export interface PlainRequest {
  url: string;
  method?: string;
  headers?: Record<string, string>;
  body?: string;
}

export interface PlainReply {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
}

/** One thing that a run extracted: what a source said of a paper, a page, or a free-form record. */
export interface Extract {
  source: string;
  /** The same on every run. A later extract with the same key adds to the earlier. */
  key: string;
  /** Only what a replay must give again: no time of day, no id in the library. */
  fields: object;
  /** For a paper: which it is in the library, and whether these fields leave a detail page nothing to add. */
  paper?: { id: number; isWhole: boolean };
}

export interface DetailChoice {
  key: string;
  paperId: number;
  /** What the library says. */
  needsDetail: boolean;
  hasFailed?: boolean;
}

/** What the engine tells and asks a recording that is being made or replayed. It knows nothing of how one is kept. */
export interface Tape extends Tap {
  /** On a replay: a source's settings, with its hosts where the recording has them. */
  replaySettings?(source: Source, config: Config): SourceSettings;
  /** Tells of a source's addresses, keys and private parts, before its first request. */
  introduce?(settings: SourceSettings): void;
  /** The searches that answer `wanted` at a source. `plan` gives today's, and a replay runs those of its recording. */
  searchesFor?(source: Source, wanted: Search, plan: () => Search[]): Search[];
  /** On a replay: an earlier Siku made the recording, and judged rows by the list alone. */
  readonly isEarlier?: boolean;
  /** On a replay: whether the recording can answer a request. */
  holds?(name: string, request: PlainRequest): boolean;
  /** On a replay: whether a page or free-form record is one that the recording's Siku did not keep, though today's may. */
  leavesOut?(name: string, key: string): boolean;
  /** A request made without a browser. `send` is what makes it, and a replay never calls it. */
  exchange(name: string, request: PlainRequest, send: () => Promise<PlainReply>): Promise<PlainReply>;
  keep(extract: Extract): void;
  /** Overrules the library: a recording is whole whatever that holds, and a replay fetches what was fetched then. */
  wantsDetail(choice: DetailChoice): boolean;
  noteDetailTried?(key: string): void;
  /** On a replay: the request that a source has made, since this was last asked, which the recording lacks. */
  takeLack(name: string): string | undefined;
  /** The user passed a source's wall. */
  noteWallPassed?(name: string): void;
  /** On a replay: whether the user passed the wall that the source has now met. */
  passesWall?(name: string): boolean;
}
