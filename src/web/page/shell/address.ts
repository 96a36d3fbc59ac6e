import { createStore } from './preferences.ts';

/** The page's state is its address. */
export const address = createStore(new URL(location.href));

export type Parameters = Record<string, string | number | string[] | null | undefined>;

/** `path` with a query string. Empty values are left out, and each takes the place of that name in `base`. */
export function link(path: string, parameters: Parameters = {}, base?: URLSearchParams): string {
  const query = new URLSearchParams(base);
  for (const [name, values] of Object.entries(parameters)) {
    query.delete(name);
    for (const value of [values ?? []].flat()) if (value !== '') query.append(name, String(value));
  }
  return String(query) ? `${path}?${query}` : path;
}

export function navigate(to: string, { replace = false } = {}): void {
  const url = new URL(to, location.href);
  const newPage = url.pathname !== location.pathname || url.searchParams.get('page') !== currentPage();
  if (replace || url.href === location.href) history.replaceState(null, '', url);
  else history.pushState(null, '', url);
  address.set(url);
  if (newPage && !replace) scrollTo(0, 0);
}

const currentPage = (): string | null => address.get().searchParams.get('page');

addEventListener('popstate', () => address.set(new URL(location.href)));

addEventListener('click', (event) => {
  const anchor = (event.target as Element).closest('a');
  const modified = event.button !== 0 || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!anchor || modified || event.defaultPrevented || anchor.target || anchor.hash) return;
  if (anchor.origin !== location.origin || anchor.pathname.startsWith('/api/')) return;
  // Zotero's connector reads a page once, as it loads, so a paper's page is entered and left by a real load.
  if ([anchor.pathname, location.pathname].some((path) => path.startsWith('/papers/'))) return;
  event.preventDefault();
  navigate(anchor.href);
});
