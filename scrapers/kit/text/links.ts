/** Where a link in a page leads, if it leads to a web page at all: not `javascript:`, `file:` or a bare `#`. */
export function webAddress(href: string | null | undefined, pageUrl?: string): URL | undefined {
  const link = href?.trim();
  if (!link || link.startsWith('#') || !URL.canParse(link, pageUrl)) return undefined;
  const url = new URL(link, pageUrl);
  return url.protocol === 'https:' || url.protocol === 'http:' ? url : undefined;
}

const HEAD_BYTES = 4096;
const MARK = /<!-- saved from url=\(\d{4}\)(\S+) -->/;

/** The address that Chrome and Edge note at the top of a page when they save it. */
export function savedFrom(body: Uint8Array): string | undefined {
  return webAddress(MARK.exec(new TextDecoder().decode(body.subarray(0, HEAD_BYTES)))?.[1])?.href;
}
