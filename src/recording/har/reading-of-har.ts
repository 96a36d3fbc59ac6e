import type { Hit, Reading, Results, Selectors, Source } from '../../../scrapers/contract.ts';
import { printedReading } from '../../../scrapers/kit/readings.ts';
import { InputError, messageOf, SikuError } from '../../errors.ts';
import { isAtSource } from '../../scrub/addresses.ts';
import { isPage, readableBodyOf } from './content.ts';
import type { Entry } from './har.ts';

const ASSET_TYPE = /css|javascript|^(image|font|audio|video)\//i;
/** Which reading speaks for a file that has several: the first of these. */
const BY_WEIGHT: Reading['state'][] = ['results', 'detail', 'challenge', 'login', 'empty', 'unknown-layout'];

type Parser = Pick<Source, 'hosts' | 'parse'>;

interface Read {
  url: string;
  reading: Reading;
}

/** The pages and data replies that were saved with their content; with `url`, only those at that address. */
function repliesIn(entries: Entry[], name: string, url?: string): Entry[] {
  const replies = entries.filter(
    ({ request, response: { content } }) =>
      content.text && !ASSET_TYPE.test(content.mimeType) && request.url.startsWith(url ? new URL(url).href : ''),
  );
  if (replies.length > 0) return replies;
  if (url) throw new InputError(`${name} has no reply from ${url}.`);
  throw new InputError(
    `${name} has no reply with its content; reload the page with DevTools open, and export the HAR again.`,
  );
}

/** The first web page in a HAR. */
export function pageInHar(entries: Entry[], name: string, url?: string): { body: Buffer; url: string } {
  const page = repliesIn(entries, name, url).find(
    ({ response }) => response.status < 300 && /html/.test(response.content.mimeType),
  );
  if (!page) throw new InputError(`${name} has no web page in it.`);
  return { body: readableBodyOf(page.response.content), url: page.request.url };
}

function readingOf(source: Parser, { request, response: { content } }: Entry, selectors: Selectors): Reading {
  try {
    return source.parse(readableBodyOf(content), { url: request.url, selectors });
  } catch (error) {
    if (!(error instanceof SikuError)) throw error;
    return { state: 'unknown-layout', reason: messageOf(error) };
  }
}

/** Each paper once. A total is given only where all the lists state the same, as the pages of one search do. */
function joined(lists: Results[]): Results {
  if (lists.length === 1) return lists[0] as Results;
  const hits = new Map<string, Hit>();
  for (const hit of lists.flatMap((list) => list.hits)) {
    const key = hit.id ?? JSON.stringify(hit.record);
    if (Object.keys(hit.record).length >= Object.keys(hits.get(key)?.record ?? {}).length) hits.set(key, hit);
  }
  const [total, ...others] = new Set(lists.map((list) => list.total));
  return { state: 'results', total: others.length === 0 ? total : undefined, hits: [...hits.values()] };
}

/**
 * What a source's parser makes of a HAR, shaped as for one saved page. Where several replies held something,
 * `replies` lists each.
 */
export function readingOfHar(
  source: Parser,
  entries: Entry[],
  { name, url, selectors }: { name: string; url?: string; selectors: Selectors },
): object {
  const replies = repliesIn(entries, name, url);
  const own = replies.filter(({ request }) => isAtSource(source, request.url));
  const all = (own.length > 0 ? own : replies).flatMap((entry): Read | [] => {
    const reading = readingOf(source, entry, selectors);
    // Healthy pages call their login service in the background.
    const isAside = reading.state === 'login' && !isPage(entry.response.content);
    return isAside ? [] : { url: entry.request.url.replace(/[?#].*/, ''), reading };
  });
  const [main] = BY_WEIGHT.flatMap((state) => all.filter(({ reading }) => reading.state === state).reverse());
  if (!main) return { state: 'unknown-layout', reason: 'no reply is a page of this source' };
  const lists = all.flatMap(({ reading }) => (reading.state === 'results' ? reading : []));
  const known = all.filter(({ reading }) => reading.state !== 'unknown-layout');
  return {
    ...printedReading(lists.length > 0 ? joined(lists) : main.reading),
    ...(known.length > 1 && { replies: known.map((read) => ({ from: read.url, ...printedReading(read.reading) })) }),
  };
}
