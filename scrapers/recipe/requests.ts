import { RetryError } from '../../src/errors.ts';
import { type Message, say } from '../../src/words/message.ts';
import { familyOf, isCounter, NO_CONTENT } from '../kit/drive/side-requests.ts';
import { type SideRequest, throwFor } from '../kit/drive/traffic.ts';
import type { View } from './page-watcher.ts';
import type { Addresses } from './urls.ts';

const MAX_FAMILIES = 5000;

export const isError = (status: number | undefined): boolean => status !== undefined && status >= 400 && status !== 404;
const hasFailed = ({ refusal, failure, statusInBody }: SideRequest): boolean =>
  Boolean(refusal ?? failure) || isError(statusInBody);

/** A request of the page's own that brought nothing at all, not even an empty list. */
export const hollowAmong = ({ requests, url: pageUrl }: View): SideRequest | undefined =>
  requests.find(({ url, statusInBody }) => statusInBody === NO_CONTENT && !isCounter(url.href, pageUrl));

export function lackOf({ url, refusal, statusInBody }: SideRequest): Message {
  const answer = refusal ? `HTTP ${refusal.status()}` : say(statusInBody ? 'gaveNoData' : 'gaveNoAnswer');
  return say('neededRequest', { address: url.origin + url.pathname, answer });
}

/** Learns which failed requests explain why a page lacks something, and which fail on healthy pages too. */
export class Requests {
  readonly #worked = new Set<string>();
  readonly #spared = new Set<string>();

  /** Takes note of the requests of a page that gave all that was looked for. */
  noteWhole(requests: SideRequest[]): void {
    if (this.#worked.size + this.#spared.size > MAX_FAMILIES) return;
    for (const one of requests)
      if (!one.isOpen) (hasFailed(one) ? this.#spared : this.#worked).add(familyOf(one.url.href));
  }

  /** The first that failed, was not made good by a second try, and may have held something. */
  failedAmong({ requests, url: pageUrl }: View, addresses: Addresses): SideRequest | undefined {
    const answered = new Set(requests.filter((one) => !one.isOpen && !hasFailed(one)).map(({ url }) => url.href));
    return requests.filter(hasFailed).find(({ url, refusal }) => {
      // Healthy pages ask for things that are not there, such as the page after the last.
      if (refusal?.status() === 404 || isCounter(url.href, pageUrl)) return false;
      // One address may serve every kind of data.
      if (answered.has(url.href) && refusal?.request().method() !== 'POST') return false;
      const family = familyOf(url.href);
      if (!addresses.isOfSite(url) && url.pathname.endsWith('.js')) return false;
      return this.#worked.has(family) || !this.#spared.has(family);
    });
  }

  /** Throws if one failed that matters. From `leastPushBack` up, a status of the site's own may slow the pace. */
  check(view: View, addresses: Addresses, leastPushBack: number): void {
    const failed = this.failedAmong(view, addresses);
    if (!failed) return;
    const status = failed.refusal?.status() ?? 0;
    if (addresses.isOfSite(failed.url) && status >= leastPushBack && status !== 401) throwFor(failed);
    throw new RetryError(lackOf(failed));
  }
}
