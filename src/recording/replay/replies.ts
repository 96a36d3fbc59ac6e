import { groupBy } from '../../paper/group-by.ts';
import { kindOfKey } from '../../scrub/key-kinds.ts';
import { plainText } from '../../scrub/plain-view.ts';
import { isPlaceholder } from '../../scrub/secrets.ts';
import { bodyOf } from '../har/content.ts';
import { type Field, fieldsOf } from '../har/fields-of.ts';
import { type Entry, headerOf, STATIC_TYPES } from '../har/har.ts';

const DAY_MS = 86_400_000;
/** A replay has no key and no contact address, or has other ones. */
const CALLER = /^(api[-_]?key|mailto|e?mail|contact)$/i;
const NONCE_NAME =
  /nonce|stamp$|random$|^(_+\w{0,2}|r|t|ts|rnd|rand|salt|cb|callback|jsonp\w*|(no)?cache\w*|(request|req|trace|correlation)[-_]?id|uuid|guid)$/i;
const NONCE_SHAPE = /^(0\.\d{8,}|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{32,64}|jQuery\d+_\d+)$/i;
/** These say what is asked for, whatever their values look like. */
const SUBJECT_NAME =
  /^(q|k|s|kw|sw|wd|query\w*|keywords?|search\w*|term|text|content|value|ids?|doi|cursor|page\w*|offset|after|before|since|until)$/i;

interface Asked {
  /** Method, origin and path. */
  endpoint: string;
  fields: Map<string, Field>;
  timeMs: number;
}

interface Recorded extends Asked {
  entry: Entry;
  position: number;
  isServed: boolean;
}

/** Whether a value is the time at which its request was sent. */
function isClock(value: string, timeMs: number): boolean {
  const isDate = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d|^\w{3},? .* GMT/.test(value);
  const ms = /^\d{10}(\.\d+)?$/.test(value) ? Number(value) * 1000 : isDate ? Date.parse(value) : Number(value);
  return Math.abs(ms - timeMs) < DAY_MS;
}

function askedOf(request: Entry['request'], timeMs: number): Asked {
  const { origin, pathname } = new URL(request.url);
  const path = plainText(pathname)
    .replace(/;jsessionid=[^/]*/i, '')
    .replace(/(?<=\/)\d{13}(?=\/|$)/g, (number) => (isClock(number, timeMs) ? 'now' : number));
  const fields = fieldsOf(request).filter(({ name }) => !CALLER.test(name));
  return {
    endpoint: `${request.method} ${origin}${path}`,
    fields: new Map(fields.map((field) => [field.path, field])),
    timeMs,
  };
}

const signatureOf = ({ endpoint, fields }: Asked): string =>
  JSON.stringify([endpoint, [...fields.values()].map(({ path, value }) => `${path}=${value}`).sort()]);

/** A broken connection is part of what a run met. A request that the page gave up says nothing of the site. */
function isOutcome({ response: { status, _error = 'no answer' }, _resourceType = '' }: Entry): boolean {
  return status > 0 || !(STATIC_TYPES.includes(_resourceType) || /^no answer$|abort|cut short/i.test(_error));
}

/**
 * Finds the recorded reply to a request. Two requests are the same if they differ only in what the page made up on
 * the spot: the time, a nonce, a signature. Any other difference may be another query or page, and is no match.
 */
export class Replies {
  readonly #all: Recorded[];
  readonly #bySignature: Map<string, Recorded[]>;
  readonly #byEndpoint: Map<string, Recorded[]>;
  readonly #replyTexts: string[] = [];
  readonly #firstGiven = new Map<string, number>();

  constructor(entries: Entry[]) {
    this.#all = entries.map((entry, position) => {
      const asked = askedOf(entry.request, Date.parse(entry.startedDateTime));
      return { ...asked, entry, position, isServed: false };
    });
    this.#bySignature = groupBy(this.#all, signatureOf);
    this.#byEndpoint = groupBy(this.#all, ({ endpoint }) => endpoint);
  }

  #sameAs(request: Entry['request']): Recorded[] {
    const asked = askedOf(request, Date.now());
    return (
      this.#bySignature.get(signatureOf(asked)) ??
      (this.#byEndpoint.get(asked.endpoint) ?? []).filter((recorded) => this.#differsByChance(asked, recorded))
    );
  }

  has(request: Entry['request']): boolean {
    return this.#sameAs(request).length > 0;
  }

  /** The same request fares as it did each time, in order, and then gets its last reply. */
  take(request: Entry['request']): Entry | undefined {
    const same = this.#sameAs(request);
    const next =
      same.find(({ entry, isServed }) => !isServed && isOutcome(entry)) ??
      same.findLast(({ entry }) => entry.response.status > 0) ??
      same[0];
    if (next) next.isServed = true;
    return next?.entry;
  }

  /** The position of the first reply that holds a value. What a site gave out is an id or a cursor, and no nonce. */
  #givenAt(value: string): number {
    const known = this.#firstGiven.get(value);
    if (known !== undefined) return known;
    const found = this.#all.findIndex(({ entry: { response } }, at) => {
      this.#replyTexts[at] ??= plainText(`${headerOf(response.headers, 'location')} ${bodyOf(response.content)}`);
      return this.#replyTexts[at].includes(value);
    });
    this.#firstGiven.set(value, found < 0 ? Infinity : found);
    return found < 0 ? Infinity : found;
  }

  #differsByChance(asked: Asked, recorded: Recorded): boolean {
    const pairs = [...new Set([...asked.fields.keys(), ...recorded.fields.keys()])].flatMap((path) => {
      const [live, old] = [asked.fields.get(path), recorded.fields.get(path)];
      return live?.value === old?.value
        ? []
        : { name: (live ?? old)?.name ?? '', live: live?.value ?? '', old: old?.value ?? '' };
    });
    const looksMadeUp = ({ name, live, old }: (typeof pairs)[number]): boolean => {
      if (SUBJECT_NAME.test(name)) return false;
      const isNamedSo = NONCE_NAME.test(name) || /^(credential|account|token-like)$/.test(kindOfKey(name) ?? '');
      const isChance = (value: string, timeMs: number): boolean =>
        isClock(value, timeMs) ||
        NONCE_SHAPE.test(value) ||
        (isNamedSo && /^[!-~]{6,}$/.test(value)) ||
        /nonce|rand/i.test(name);
      // A script may have copied the scrubbed value from a cookie, and a replay has none.
      if (isPlaceholder(old)) return /^(|undefined|null)$/.test(live) || isChance(live, asked.timeMs);
      return isChance(live, asked.timeMs) && isChance(old, recorded.timeMs);
    };
    const isOwn = (value: string, before: number): boolean =>
      value.length < 6 || value === 'undefined' || this.#givenAt(value) >= before;
    return (
      pairs.every(looksMadeUp) && pairs.every(({ live, old }) => isOwn(live, Infinity) && isOwn(old, recorded.position))
    );
  }
}
