import type { Search, Source } from '../../scrapers/contract.ts';
import type { SourceSettings } from '../access/settings.ts';
import type { Transport } from '../access/transport.ts';
import type { Config } from '../config/schema.ts';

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
export interface Tape extends Transport {
  /** On a replay: a source's settings, with its hosts where the recording has them. */
  replaySettings?(source: Source, config: Config): SourceSettings;
  /** The searches that answer `wanted` at a source. `plan` gives today's, and a replay runs those of its recording. */
  searchesFor?(source: Source, wanted: Search, plan: () => Search[]): Search[];
  /** On a replay: whether a page or free-form record is one that the recording's Siku did not keep, though today's may. */
  leavesOut?(name: string, key: string): boolean;
  keep(extract: Extract): void;
  /** Overrules the library: a recording is whole whatever that holds, and a replay fetches what was fetched then. */
  wantsDetail(choice: DetailChoice): boolean;
  noteDetailTried?(key: string): void;
}
