import type { Page, Request } from 'playwright';
import { statusInReply } from '../../../scrapers/kit/drive/side-requests.ts';

const AWAITED_TYPES = new Set(['document', 'script', 'xhr', 'fetch']);

/** A request for a page's script or data that went wrong. */
export interface FailedRequest {
  url: string;
  /** It is the page itself. */
  isDocument: boolean;
  /** A script asked for it. */
  isData: boolean;
  /** An HTTP status, 0 for a connection that failed, or `undefined` where no answer came in time. */
  status?: number;
  /** The reply was HTTP 200, and `status` is what its body stands for. */
  isInBody?: boolean;
  headers: Record<string, string>;
}

type Fault = Pick<FailedRequest, 'status' | 'headers' | 'isInBody'>;

function failedRequestOf(request: Request, fault: Fault): FailedRequest {
  const isData = ['xhr', 'fetch'].includes(request.resourceType());
  return { url: request.url(), isDocument: request.isNavigationRequest(), isData, ...fault };
}

/** What one tab has asked for since its page began, and is still waiting for. */
export class PageRequests {
  /** The answer to the latest navigation. */
  document: { status: number; headers: Record<string, string> } | undefined;
  #faults: FailedRequest[] = [];
  /** The addresses of those that came whole. */
  answered: string[] = [];
  /** How many requests have begun. */
  begun = 0;
  /** Called when the page's own body breaks off, after which the browser never says that it has loaded. */
  onCut: (() => void) | undefined;
  #documentRequest: Request | undefined;
  readonly #pending = new Set<Request>();
  readonly #unawaited = new Set<Request>();
  #onIdle: (() => void) | undefined;

  /** `isEndless` knows the requests that never finish, such as a long poll. */
  constructor(tab: Page, isEndless: (url: string) => boolean) {
    tab.on('request', (request) => {
      if (!AWAITED_TYPES.has(request.resourceType()) || !request.url().startsWith('http')) return;
      if (isEndless(request.url())) return void this.#unawaited.add(request);
      this.#pending.add(request);
      this.begun++;
    });
    tab.on('response', (response) => {
      const request = response.request();
      const [status, headers] = [response.status(), response.headers()];
      if (request.isNavigationRequest()) {
        // The browser does not always report the end of what the page before had asked for.
        if (status >= 200 && status < 300) for (const other of this.#pending) if (other !== request) this.#end(other);
        this.document = { status, headers };
        this.#documentRequest = status >= 300 && status < 400 ? undefined : request;
      } else if (status >= 400) this.#end(request, { status, headers });
      else if (status === 204 || headers['content-type']?.includes('event-stream')) this.#end(request);
    });
    tab.on('requestfinished', async (request) => {
      this.#unawaited.delete(request);
      const status = this.#pending.has(request) ? await statusInReply(request) : undefined;
      if (status) return this.#end(request, { status, headers: {}, isInBody: true });
      if (this.#pending.has(request)) this.answered.push(request.url());
      this.#end(request);
    });
    tab.on('close', () => {
      for (const request of this.#pending) this.#end(request);
    });
    tab.on('requestfailed', (request) => {
      const isCalledOff = /ABORTED|BLOCKED/.test(request.failure()?.errorText ?? '');
      this.#end(request, isCalledOff ? undefined : { status: 0, headers: {} });
      if (!isCalledOff && request === this.#documentRequest) this.onCut?.();
    });
  }

  /** With the requests that were not waited for, and have not finished. */
  get faults(): FailedRequest[] {
    return [...this.#faults, ...[...this.#unawaited].map((request) => failedRequestOf(request, { headers: {} }))];
  }

  #end(request: Request, fault?: Fault): void {
    if (!this.#pending.delete(request)) return;
    if (fault) this.#faults.push(failedRequestOf(request, fault));
    if (this.#pending.size === 0) this.#onIdle?.();
  }

  reset(): void {
    this.#pending.clear();
    this.#unawaited.clear();
    this.#faults = [];
    this.answered = [];
    this.document = undefined;
    this.#documentRequest = undefined;
  }

  /** Waits for every request, and gives up on each after the time that `patienceMs` allows it. */
  async idle(patienceMs: (url: string) => number): Promise<void> {
    const startMs = Date.now();
    while (this.#pending.size > 0) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, 250);
        this.#onIdle = () => {
          clearTimeout(timer);
          resolve();
        };
      });
      for (const request of this.#pending)
        if (Date.now() - startMs > patienceMs(request.url())) this.#end(request, { headers: {} });
    }
  }
}
