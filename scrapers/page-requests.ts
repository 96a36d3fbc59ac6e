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
