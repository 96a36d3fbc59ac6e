import type { Page } from 'playwright';
import type { Search, Source } from '../../scrapers/contract.ts';
import type { Config } from '../config/schema.ts';
import type { SourceSettings } from './settings.ts';

export interface HttpRequest {
  url: string;
  method?: string;
  headers?: Record<string, string>;
  body?: string;
}

export interface HttpReply {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
}

/** The stage between a run and the network. `name` is a source's or a site's. */
export interface Transport {
  /** Called with each new tab, before the tab is used. */
  attach(name: string, tab: Page): Promise<void>;
  /** A request made without a browser. `send` is what makes it, and a replay never calls it. */
  exchange(name: string, request: HttpRequest, send: () => Promise<HttpReply>): Promise<HttpReply>;
}

/** One thing that a run extracted: what a source said of a paper, a page, or a free-form item. */
export interface Extract {
  source: string;
  /** The same on every run. A later extract with the same key adds to the earlier. */
  key: string;
  /** Only what a replay must give again: no time of day, no id in the library. */
  fields: object;
  /** For a paper or item: which it is in the library, and whether these fields leave a detail page nothing to add. */
  paper?: { subject: string; isWhole: boolean };
}

/** Is told what a run does, and changes none of it. */
export interface RecordingListener {
  extracted(extract: Extract): void;
  /** Before a source's first request: its addresses, keys and private parts. */
  sourceOpened?(settings: SourceSettings): void;
  searchesPlanned?(name: string, wanted: Search, asked: Search[]): void;
  detailTried?(key: string): void;
  exportTried?(key: string): void;
  /** The user has the source's window, or has given it back. What they do there is not the crawl's. */
  handedOff?(name: string, isHandedOff: boolean): void;
  wallPassed?(name: string): void;
}

/** Holds a replay to the choices of the recorded run, since nothing else can be answered. */
export interface ReplayPolicy {
  /** Siku 0.1.0 made the recording. It asked for less, and judged rows by the list alone. */
  readonly isFormat1: boolean;
  /** A source's settings, with its hosts where the recording has them. */
  settingsFor(source: Source, config: Config): SourceSettings;
  /** The searches that were asked for `wanted`, if it was. */
  searchesFor(source: Source, wanted: Search): Search[] | undefined;
  /** Whether the recording can answer a request. */
  holds(name: string, request: HttpRequest): boolean;
  /** Whether a page or item is one that the recording's Siku did not keep, though today's may. */
  leavesOut(name: string, key: string): boolean;
  /** Whether the site's export was asked for a row. */
  wasExported(key: string): boolean;
  /** Whether the user passed the wall that the source has now met. */
  passesWall(name: string): boolean;
  /** The request that a source has made, since this was last asked, which the recording lacks. */
  takeLack(name: string): string | undefined;
}

export interface DetailChoice {
  key: string;
  subject: string;
  /** What the library says. */
  needsDetail: boolean;
  hasFailed?: boolean;
}

/** All that the engine knows of a recording that is being made or replayed. `withRecording` gives one. */
export interface Recording {
  readonly transport: Transport;
  readonly listener: RecordingListener;
  /** Only on a replay, which is given no network. */
  readonly replay?: ReplayPolicy;
  /** Overrules the library: a recording is whole whatever that holds, and a replay fetches what was fetched then. */
  wantsDetail(choice: DetailChoice): boolean;
}
