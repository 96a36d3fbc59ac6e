import type { CDPSession, Page } from 'playwright';
import { harRequestOf } from './content.ts';
import type { Entry, Header } from './har.ts';

/** What a page needs in order to draw its content. Pictures, fonts and beacons are neither recorded nor missed. */
const NEEDED_TYPES = new Set(['document', 'stylesheet', 'script', 'xhr', 'fetch', 'preflight', 'other']);

/** A request that Chromium holds, before it is sent or once its reply has begun. */
export interface PausedRequest {
  cdp: CDPSession;
  requestId: string;
  request: Entry['request'];
  type: string;
  isNeeded: boolean;
  /** It is for the tab's own page, not a frame's. */
  isPage: boolean;
  reply?: { status: number; headers: Header[]; error?: string };
}

/**
 * Holds a tab's requests through Chromium's own protocol. Playwright's `route` lets the second step of a redirect
 * through to the network, and its `response.body()` is lost once the page moves on.
 */
export async function intercept(
  tab: Page,
  stages: ('Request' | 'Response')[],
  handle: (paused: PausedRequest) => Promise<unknown>,
): Promise<void> {
  const cdp = await tab.context().newCDPSession(tab);
  const { frameTree } = await cdp.send('Page.getFrameTree');
  cdp.on('Fetch.requestPaused', (event) => {
    const { requestId, frameId, responseStatusCode: status, responseErrorReason: error, responseHeaders = [] } = event;
    const { url, postDataEntries = [] } = event.request;
    const body = Buffer.concat(postDataEntries.map(({ bytes = '' }) => Buffer.from(bytes, 'base64')));
    const type = event.resourceType.toLowerCase();
    const paused = {
      cdp,
      requestId,
      request: harRequestOf({ ...event.request, body }),
      type,
      isNeeded: NEEDED_TYPES.has(type) && /^https?:/.test(url) && !/\/favicon\.ico$/.test(url),
      isPage: type === 'document' && frameId === frameTree.frame.id,
      reply: status || error ? { status: status ?? 0, headers: responseHeaders, error } : undefined,
    };
    // The tab may have closed or moved on, and then nothing waits for the request.
    handle(paused).catch(() => cdp.send('Fetch.failRequest', { requestId, errorReason: 'Failed' }).catch(() => {}));
  });
  await cdp.send('Fetch.enable', { patterns: stages.map((requestStage) => ({ urlPattern: '*', requestStage })) });
}
