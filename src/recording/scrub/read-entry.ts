import { isUtf8 } from 'node:buffer';
import type { Source } from '../../../scrapers/contract.ts';
import { campusKindOf, isAtSource, isSignIn, SIGN_IN_PAGE } from '../../scrub/addresses.ts';
import {
  findInAccount,
  findInCookie,
  findInHeader,
  findInScript,
  findInText,
  findInTitle,
  telling,
} from '../../scrub/find-secrets.ts';
import { isPasswordKey, kindOfKey } from '../../scrub/key-kinds.ts';
import { plainText } from '../../scrub/plain-view.ts';
import { type Scrubber, sourcesOf } from '../../scrub/scrubber.ts';
import type { Secrets } from '../../scrub/secrets.ts';
import {
  bodyOf,
  contentOf,
  isOpaque,
  isPage,
  postDataOf,
  postedBodyOf,
  readableBodyOf,
  unzipped,
} from '../har/content.ts';
import { fieldsOf } from '../har/fields-of.ts';
import { type Content, type Entry, headerOf } from '../har/har.ts';

const READER_ADDRESS = /(^|[/._-])(\w*reader|\w*(online|kns)_?read|read(online)?|full_?text)([/._-]|$)/i;

/** Whether a reply in a visit to these sources is an online reader, or is loaded by a page that shows full text. */
function mayBeFullText(sources: readonly Source[], { request, response }: Entry): boolean {
  // A recipe says in `omit` what is not to be kept.
  const known = sources.flatMap((source) => (source.kind === 'browser' && !source.path ? source : []));
  if (known.length === 0 || /script|css/i.test(response.content.mimeType)) return false;
  const [own = '', referer = ''] = [request.url, headerOf(request.headers, 'referer') ?? ''].map((address) => {
    const url = URL.parse(address);
    return url ? url.hostname + url.pathname : '';
  });
  return (
    [own, referer].some((address) => READER_ADDRESS.test(address)) ||
    known.some(({ fullTextAt }) => fullTextAt?.test(referer) && !fullTextAt.test(own))
  );
}

/** A shorter script is likely to be data. */
const LEAST_CODE_CHARACTERS = 4_000;
/** A replay needs no request header, so only those that help a reader are kept. */
const KEPT_REQUEST_HEADER = /^(accept|accept-language|content-type|origin|referer|x-requested-with|x-grpc-web)$/i;
/** Those that tell of the user or their network, or describe bytes that scrubbing changes. */
const DROPPED_REPLY_HEADER =
  /cookie|authenticat|forwarded|^(via|etag|nel|report-to|reporting-endpoints|alt-svc|connection|keep-alive|transfer-encoding|content-(length|encoding|md5|digest|security-policy.*)|x-cache.*|:.*)$/i;
const ACCOUNT_ADDRESS = /(user|account|login|member)[/_-]?info|current[_-]?user|\/(me|whoami)$/i;
const JSONP = /^\s*(\/\*\*\/\s*)?([\w$.]*\()?\s*[{[]\s*["{]/;

/** A browser's HAR may keep text in base64 too, and Chrome has by then turned it into UTF-8. */
function decoded(content: Content): Content {
  if (content.encoding !== 'base64') return content;
  const bytes = bodyOf(content);
  const isDecoded = /html/i.test(content.mimeType) && isUtf8(bytes);
  return isDecoded ? { mimeType: content.mimeType, text: bytes.toString() } : contentOf(bytes, content.mimeType);
}

/** Learns from a reply that is no script, and gives it without the parts that are omitted. */
function readData(scrubber: Scrubber, content: Content, url: string, others: Scrubber[]): Content {
  if (isPage(content)) return { mimeType: content.mimeType, text: scrubber.readPage(content.text ?? '', others) };
  const body = readableBodyOf(content);
  const inner = unzipped(body);
  if (content.encoding && /html/i.test(content.mimeType) && !inner) {
    const page = scrubber.readPage(body.toString('latin1'), others);
    return { ...content, text: Buffer.from(page, 'latin1').toString('base64') };
  }
  const text = (inner ?? body).toString();
  findInText(scrubber.secrets, text);
  if (!ACCOUNT_ADDRESS.test(new URL(url).pathname)) return content;
  findInAccount(scrubber.secrets, plainText(text));
  // A binary reply has no keys to tell a name by.
  return content.encoding ? { mimeType: content.mimeType } : content;
}

function readContent(scrubber: Scrubber, entry: Entry, others: Scrubber[]): Content {
  const { url } = entry.request;
  const given = entry.response.content;
  const { mimeType } = given;
  if (!given.text || isOpaque(given)) return { mimeType };
  const content = decoded(given);
  const body = readableBodyOf(content);
  const { text = '' } = content;
  if (/script|css/i.test(mimeType) && text.length > LEAST_CODE_CHARACTERS && !JSONP.test(text.slice(0, 200))) {
    findInScript(scrubber.secrets, body.toString());
    return content;
  }
  const all = [scrubber, ...others];
  const hasPapers = all.filter((one) => one.readPapers(body, url)).length > 0;
  // An API has no one signed in, so the names in its results are those of publishers and authors.
  if (hasPapers && scrubber.source?.kind === 'api' && scrubber.owns(url)) return content;
  // A source's papers at an address that is not the source's have come through a proxy or a library's mirror.
  if (hasPapers && others.length > 0) scrubber.secrets.addDomain(url);
  const isCampus = campusKindOf(sourcesOf(all), url) !== undefined;
  const isOfSource = hasPapers || all.some((one) => one.source && (one.owns(url) || isAtSource(one.source, url)));
  if (isCampus && !isOfSource) findInTitle(scrubber.secrets, text);
  const read = readData(scrubber, content, url, others);
  return !hasPapers && mayBeFullText(sourcesOf(isCampus ? all : [scrubber]), entry) ? { mimeType } : read;
}

/** Learns from what was asked and sent. True if that held a password. */
function readRequest(secrets: Secrets, request: Entry['request'], sources: Source[]): boolean {
  secrets.addAccountIn(request.url);
  for (const address of [request.url, headerOf(request.headers, 'referer') ?? ''])
    if (URL.canParse(address) && campusKindOf(sources, address)) secrets.addDomain(address);
  const body = postedBodyOf(request).toString();
  for (const text of [request.url, body]) findInText(secrets, text);
  // A body may be XML, or a form that does not say so.
  const sent = [...fieldsOf(request).map(({ name, value }) => [name, value] as const), ...telling(plainText(body))];
  for (const [name, value] of sent) secrets.addSent(name, value);
  return sent.some(([name, value]) => value && isPasswordKey(name));
}

/** How much of a sign-in may stay: `none` of what the user sent, the `address` of an institution's own login page. */
function signInPart(
  scrubber: Scrubber,
  { request, _resourceType }: Entry,
  sendsPassword: boolean,
): 'none' | 'address' | undefined {
  if (sendsPassword) return 'none';
  if (!isSignIn(request.url)) return undefined;
  const isForeign = scrubber.source !== undefined && !scrubber.owns(request.url);
  const isShown = request.method === 'GET' && (_resourceType ?? 'document') === 'document';
  if (isForeign && isShown) scrubber.secrets.addDomain(request.url);
  if (isShown) return isForeign ? 'address' : undefined;
  return request.method === 'GET' && !isForeign ? undefined : 'none';
}

/**
 * The first step: learns an exchange's secrets, and drops whatever goes whole, such as cookies and full text.
 * Undefined for a sign-in request. What it gives is not yet fit to be written. `others`: those of
 * the sources that it may be from, where that is not known.
 */
export function readEntry(scrubber: Scrubber, entry: Entry, others: Scrubber[] = []): Entry | undefined {
  const { secrets } = scrubber;
  const { request, response } = entry;
  for (const { name, value } of [...request.headers, ...response.headers]) findInHeader(secrets, name, value);
  for (const { name, value } of [...request.cookies, ...response.cookies]) findInCookie(secrets, name, value);
  const sendsPassword = readRequest(secrets, request, sourcesOf([scrubber, ...others]));
  const content = readContent(scrubber, entry, others);
  const signIn = signInPart(scrubber, entry, sendsPassword);
  if (signIn === 'none') return undefined;
  const url = new URL(request.url);
  url.username = '';
  url.password = '';
  return {
    ...entry,
    request: {
      method: request.method,
      url: url.href,
      headers: request.headers.filter(({ name }) => KEPT_REQUEST_HEADER.test(name)),
      cookies: [],
      postData: postDataOf(postedBodyOf(request), request.postData?.mimeType),
    },
    response: {
      ...response,
      headers: response.headers.filter(({ name }) => !DROPPED_REPLY_HEADER.test(name) && !kindOfKey(name)),
      cookies: [],
      content: signIn ? { mimeType: 'text/html', text: SIGN_IN_PAGE } : content,
    },
  };
}
