/** A source's controller on a tab, with no pace. `base` is where its hosts are: an address, or one for each host. */
export function controllerOn(source, page, base, { timeoutMs = 20_000 } = {}) {
  page.setDefaultTimeout(timeoutMs);
  const visit = {
    page,
    selectors: source.selectors,
    timeoutMs,
    turns: 0,
    isRecorded: () => false,
    turn: async () => void visit.turns++,
    address(canonicalUrl) {
      const { host, pathname, search } = new URL(canonicalUrl);
      return source.hosts.includes(host) ? (base[host] ?? base) + pathname + search : canonicalUrl;
    },
  };
  const controller = source.controller(visit);
  const searchFor = (terms, rest) => controller.search(source.translate({ terms, ...rest }));
  return {
    visit,
    controller,
    search: (keyword, { field = 'subject', ...rest } = {}) =>
      searchFor({ kind: 'keywords', keywords: [keyword], field }, rest),
    query: (query, rest) => searchFor({ kind: 'query', query }, rest),
  };
}

/** A first page and all that follow it. */
export async function allPages(controller, first) {
  const pages = [first];
  while (pages.at(-1).hasNext) pages.push(await controller.next());
  return pages;
}
