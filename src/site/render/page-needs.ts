import { crc32 } from 'node:zlib';
import type { StoredReading } from '../../../db/pages/pages.ts';
import { familyOf, isCounter, NO_CONTENT } from '../../../scrapers/kit/drive/side-requests.ts';
import type { Scope } from '../links/scope.ts';
import type { FailedRequest } from './page-requests.ts';
import type { LoadResult } from './site-tab.ts';

export const THIN_TEXT_LENGTH = 40;
/** A text this short may be no more than a footer and a word of apology. */
const SHELL_TEXT_LENGTH = 200;
/** The requests that a site's pages share are among its first. */
const MAX_ANSWERS_KEPT = 20_000;
/** A long figure elsewhere in an address is an id, and tells one page's data from another's. */
const CACHE_BUSTER = /0?\.\d{8,}|(?<=[?&](_\w*|r|t|ts|v|r\w*nd\w*|time\w*|nocache)?=?|jQuery|jsonp)\d{10,}(_\d+)?/gi;

/** The same for each use of a request whose address carries the time or a random number. */
const requestKey = (url: string): string => url.replace(CACHE_BUSTER, '');
/** How a failed request is noted beside a stored page. Its address may hold a key. */
export const lackOf = ({ url }: FailedRequest): number => crc32(requestKey(url));

function linesOutside(some: string, other: string): string[] {
  const lines = new Set(other.split('\n'));
  return some.split('\n').filter((line) => !lines.has(line));
}
const lengthOutside = (some: string, other: string): number => linesOutside(some, other).join('').length;

/** Whether a text lacks some of the stored one, with next to nothing in its place. */
export function losesText(stored: string, text: string): boolean {
  return lengthOutside(text, stored) < Math.min(SHELL_TEXT_LENGTH, lengthOutside(stored, text) * 0.75);
}

const OUTAGE =
  /\b(down for|under(going)?|scheduled) maintenance|(temporarily|service) unavailable|be (right )?back (soon|shortly)|(系统|网站|站点)(正在)?(维护|升级)中/i;
const APOLOGY =
  /^\W*(404|50[0234]|error)\b|\b(not (be )?found|does(n.t| not) exist|no longer available|went wrong|error occurred|(failed|unable) to load|could not (be )?load|try again|access denied|please (log|sign) ?in)|^(loading|(正在)?加载中?)[.…]*$|不存在|未找到|找不到|已被?删除|加载失败|出错了|系统繁忙|稍后[再重]试|请先?登录/im;

/**
 * Whether a page that was served without a fault shows a notice in place of its stored text: it has lost most of that,
 * and is blank, apologises, or has shrunk to a few words under another title.
 */
export function isStandIn({ title, text }: { title: string; text: string }, stored: StoredReading): boolean {
  const lost = lengthOutside(stored.text, text);
  const added = linesOutside(text, stored.text).join('\n');
  if (lost === 0 || added.length > SHELL_TEXT_LENGTH * 2) return false;
  const says = (words: RegExp): boolean =>
    words.test(`${title}\n${added}`) && !words.test(`${stored.title}\n${stored.text.slice(0, SHELL_TEXT_LENGTH)}`);
  if (!text || (lost * 3 > stored.text.length && (says(OUTAGE) || says(APOLOGY)))) return true;
  return title !== stored.title && lost > SHELL_TEXT_LENGTH && added.length * 4 < lost && text.length < lost;
}

/** Whether a request's path ends as the page's address does, as `/api/posts/17` does for `/news/17.html`. */
function namesPage(url: string, pageUrl: string): boolean {
  const lastName = (address: string): string | undefined => /([^/=#]+?)(\.[a-z]+)?\/?$/.exec(address.slice(-300))?.[1];
  return lastName(new URL(url).pathname) === lastName(pageUrl);
}

interface ShownPage {
  url: string;
  text: string;
  stored?: StoredReading;
}

/**
 * `harmful`: it has cost the page some of its stored text. `needed`: the page failed.
 * `doubtful`: it is kept, but not as a whole one.
 */
export type Importance = 'harmful' | 'needed' | 'doubtful' | 'incidental';

/** Learns which of the requests that go wrong leave a page unfinished, and which are a counter's or a widget's. */
export class PageNeeds {
  readonly #scope: Scope;
  /** These two hold requests and their families alike. */
  readonly #answered = new Set<string>();
  readonly #firstFailedOn = new Map<string, { url: string; textHash: number } | 'several'>();
  /** For a family and a text: the first request of that family to fail on a page with that text. */
  readonly #failedWithText = new Map<number, string>();
  /** Families that have hung, and not worked since. */
  readonly #hung = new Set<string>();
  /** Requests that are no longer waited for. */
  readonly #endless = new Set<string>();

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /** Takes note of the requests that worked for one page. */
  noteAnswered({ answered, faults }: Pick<LoadResult, 'answered' | 'faults'>): void {
    const troubled = new Set(faults.map(({ url }) => familyOf(url)));
    for (const url of answered) {
      const family = familyOf(url);
      if (this.#answered.size < MAX_ANSWERS_KEPT) this.#answered.add(requestKey(url)).add(family);
      if (!troubled.has(family)) this.#hung.delete(family);
    }
  }

  /** It is known never to finish, and not to matter. */
  isEndless(url: string): boolean {
    return this.#endless.has(requestKey(url));
  }

  importanceOf(fault: FailedRequest, page: ShownPage): Importance {
    const importance = this.#weigh(fault, page);
    if (importance === 'incidental' && fault.status === undefined) this.#endless.add(requestKey(fault.url));
    return importance;
  }

  #weigh(fault: FailedRequest, page: ShownPage): Importance {
    const { url, status, isDocument } = fault;
    const { text, stored } = page;
    const isThin = text.length < THIN_TEXT_LENGTH;
    // Where the stored text was read without it too, the page itself has changed.
    const isHarmful = stored !== undefined && !stored.lacks.includes(lackOf(fault)) && losesText(stored.text, text);
    if (!isDocument && isCounter(url, page.url) && !((isHarmful || isThin) && namesPage(url, page.url)))
      return 'incidental';
    if (isHarmful) return 'harmful';
    if (status === NO_CONTENT) return namesPage(url, page.url) ? 'needed' : 'incidental';
    // Healthy pages ask for things that are not there.
    if (status === 404 || status === 410 || this.isEndless(url)) return 'incidental';
    const isRefused = Boolean(status && status < 500 && status !== 429);
    const isOwn = this.#scope.isKin(url);
    if (isDocument || (isThin && !isRefused) || (isOwn && status === 429)) return 'needed';
    const [key, family] = [requestKey(url), familyOf(url)];
    if (this.#alwaysFails(key, page)) return 'incidental';
    if ((isRefused || !isOwn) && !this.#mayBringText(fault, page)) return 'incidental';
    // Each page has a text of its own, and may have had more.
    if (status !== undefined) return this.#alwaysFails(family, page) ? 'doubtful' : 'needed';
    // It may be a long poll.
    if (this.#hung.has(family)) return 'doubtful';
    this.#hung.add(family);
    return 'needed';
  }

  /** For a request that was refused or went to another site, as those of a healthy page's widgets often do. */
  #mayBringText({ url, isData }: FailedRequest, page: ShownPage): boolean {
    if (page.text.length < SHELL_TEXT_LENGTH) return true;
    if (!isData) return false;
    const [key, family] = [requestKey(url), familyOf(url)];
    const shell = crc32(family + page.text);
    const first = this.#failedWithText.get(shell) ?? key;
    if (this.#failedWithText.size < MAX_ANSWERS_KEPT) this.#failedWithText.set(shell, first);
    // Pages that ask for different data and then say the same are empty shells.
    return first !== key || this.#answered.has(family) || namesPage(url, page.url);
  }

  /** It has never worked, and two pages had a text of their own without it. Empty shells all say the same. */
  #alwaysFails(name: string, { url, text }: ShownPage): boolean {
    if (this.#answered.has(name)) return false;
    const textHash = crc32(text);
    const first = this.#firstFailedOn.get(name) ?? { url, textHash };
    const isSeveral = first === 'several' || (first.url !== url && first.textHash !== textHash);
    this.#firstFailedOn.set(name, isSeveral ? 'several' : first);
    return isSeveral;
  }
}
