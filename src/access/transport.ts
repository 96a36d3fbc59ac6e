import type { Page } from 'playwright';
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

/** Stands between a run and the network, to record or replay it. */
export interface Transport {
  /** It answers every request itself, so the browser is given no network. */
  readonly isReplay: boolean;
  /** Called with each new tab of a source or site, before the tab is used. */
  attach(name: string, tab: Page): Promise<void>;
  /** The user has the source's window, or has given it back. What they do there is not the crawl's. */
  setHandedOff?(name: string, isHandedOff: boolean): void;
  /** Tells of a source's addresses, keys and private parts, before its first request. */
  introduce?(settings: SourceSettings): void;
  /** On a replay: an earlier Siku made the recording, and judged rows by the list alone. */
  readonly isEarlier?: boolean;
  /** On a replay: whether the recording can answer a request. */
  holds?(name: string, request: HttpRequest): boolean;
  /** A request made without a browser. `send` is what makes it, and a replay never calls it. */
  exchange(name: string, request: HttpRequest, send: () => Promise<HttpReply>): Promise<HttpReply>;
  /** On a replay: the request that a source has made, since this was last asked, which the recording lacks. */
  takeLack(name: string): string | undefined;
  /** The user passed a source's wall. */
  noteWallPassed?(name: string): void;
  /** On a replay: whether the user passed the wall that the source has now met. */
  passesWall?(name: string): boolean;
}
