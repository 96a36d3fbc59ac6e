import type { Request } from 'playwright';

const COUNTER_HOST =
  /(^|[.-])(ads?|adserver|adservice|analytics|beacons?|cnzz|doubleclick|googlesyndication|googletagmanager|hm\.baidu|hotjar|matomo|pixel|plausible|sentry|stats?|telemetry|tongji|track(er|ing)?)[.-]/;
/** A whole step of a path, since an article's address may hold any of these words. */
const COUNTER_PATH =
  /\/(_?(ad|analytic|beacon|hit|page-?view|ping|pixel)s?|ad(vert\w*|s?[-_]?(server|slot|banner)s?|sbygoogle)|pagead|collect|count(er)?|gtag|gtm|matomo|piwik|rum|telemetry|tongji|track(er|ing)?|me|session|userinfo|whoami)(\.(min\.js|js|php|gif|aspx?|do))?(\/|$)/i;

/** By its address, it counts visitors, fetches an advert or asks who is signed in. No page's content hangs on that. */
export function isCounter(url: string, pageUrl: string): boolean {
  const { hostname, pathname } = new URL(url);
  return COUNTER_PATH.test(pathname) || (hostname !== new URL(pageUrl).hostname && COUNTER_HOST.test(hostname));
}

/** The same for requests that differ in their figures and values. */
export const familyOf = (url: string): string => `~${url.replace(/=[^&]*|\d+/g, '')}`;

/** An error, or the want of any data, is said in few bytes. */
const MAX_FAULT_BYTES = 4096;
const CODE_KEY = /^(err(or)?_?(code|no)|code|status(_?code)?|ret(_?code)?)$/i;
const ENVELOPE_KEY = /^(err\w*|msg|message|reason|success|ok|path|time(stamp)?|(trace|request)_?id)$/i;
const NO_MORE = /no more|no (data|results?)|没有更多|(暂无|没有|无更多)(数据|结果|内容)/i;

export const SIGN_IN_URL = /\b(log-?in|sign-?in|sso|cas|oauth2?|authserver|passport|idp)\b/i;
/** A reply that holds nothing. That is no error in itself. */
export const NO_CONTENT = 204;

const isFilled = (value: unknown): boolean =>
  typeof value === 'object' ? Object.keys(value ?? {}).length > 0 : Boolean(value);

/** The HTTP status that a body stands for, if it holds an error or nothing. An error without a status is a 400. */
export function statusInBody(body: string): number | undefined {
  if (/^\s*(null)?\s*$/.test(body)) return NO_CONTENT;
  if (body.length > MAX_FAULT_BYTES || !body.trimStart().startsWith('{') || NO_MORE.test(body)) return undefined;
  let reply: Record<string, unknown>;
  try {
    reply = JSON.parse(body);
  } catch {
    return undefined;
  }
  const entries = Object.entries(reply);
  const codes = entries.flatMap(([key, value]) => (CODE_KEY.test(key) ? String(value) : []));
  const others = entries.filter(([key]) => !CODE_KEY.test(key) && !ENVELOPE_KEY.test(key)).map(([, value]) => value);
  // An error may come with an empty list and its count of 0. Anything else is data, which may have a code of its own.
  if (others.flatMap((value) => (value instanceof Object ? Object.values(value) : value)).some(isFilled))
    return undefined;
  const status = codes.find((code) => /^[45]\d\d$/.test(code));
  if (status) return Number(status);
  const hasFailed = reply.success === false || reply.ok === false || isFilled(reply.error) || isFilled(reply.errors);
  if (hasFailed || codes.some((code) => /^(-\d+|[45]\d{3,}|err|error|fail\w*)$/i.test(code))) return 400;
  // A bare word of success answers a request that wanted no data.
  const isReceipt =
    others.length === 0 && (reply.success || reply.ok || codes.some((code) => /^(0|200|ok|success)$/i.test(code)));
  return !isReceipt && others.every((value) => value === null) ? NO_CONTENT : undefined;
}

/** The same for a script's request that has finished with a good status. One that was sent to sign in is a 401. */
export async function statusInReply(request: Request): Promise<number | undefined> {
  if (!['xhr', 'fetch'].includes(request.resourceType())) return undefined;
  try {
    const response = await request.response();
    if (response?.status() !== 200) return undefined;
    const { 'content-type': type = '', 'content-length': length } = response.headers();
    if (request.redirectedFrom() && type.includes('html') && SIGN_IN_URL.test(request.url())) return 401;
    return Number(length) > MAX_FAULT_BYTES ? undefined : statusInBody(await response.text());
  } catch {
    // The browser drops a body when the tab moves on.
    return undefined;
  }
}
