import type { html } from 'hono/html';

export type Markup = ReturnType<typeof html>;

/** What the pages' scripts, and the templates that they share with the server, may use. */
export interface Kit {
  html: typeof html;
  highlight: typeof highlight;
  nearbyPages: typeof nearbyPages;
}

export interface BrowserKit extends Kit {
  find<Found extends HTMLElement = HTMLInputElement>(selector: string): Found;
  findAll(selector: string): HTMLElement[];
  redesigned: typeof redesigned;
  /** Handles clicks on whatever matches the selector, now or later. */
  onClick(selector: string, handle: (element: HTMLElement) => void): void;
  onEnter(selector: string, handle: () => void): void;
  toggle(element: HTMLElement): void;
}

/** The text in parts, with each search term in it wrapped. */
export function highlight<Wrapped>(
  text: string,
  terms: string[],
  wrap: (hit: string) => Wrapped,
): (string | Wrapped)[] {
  const patterns = terms
    .filter((term) => term && term !== '*')
    .map((term) => term.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  if (patterns.length === 0) return [text];
  return text.split(new RegExp(`(${patterns.join('|')})`, 'i')).map((part, index) => (index % 2 ? wrap(part) : part));
}

/** The run of page numbers that a pager links to. */
export function nearbyPages(current: number, last: number, width: number): number[] {
  const first = Math.max(1, Math.min(current - Math.floor(width / 2), last - width + 1));
  return Array.from({ length: Math.min(width, last) }, (_, index) => first + index);
}

/** The same markup with every class and id renamed. */
export function redesigned(markup: string): string {
  const inHex = (name: string): string => name.replace(/./g, (letter) => letter.charCodeAt(0).toString(16));
  return markup.replace(
    / (class|id)="([^"]*)"/g,
    (_, attribute: string, names: string) => ` ${attribute}="${names.replace(/\S+/g, (name) => `v2${inHex(name)}`)}"`,
  );
}

function browserKit(shared: Omit<Kit, 'html'> & Pick<BrowserKit, 'redesigned'>): BrowserKit {
  // A site's own script goes on working after its redesign.
  const inEitherDesign = (selector: string): string =>
    selector.replace(
      /([.#])([a-z][\w-]*)(?![^[]*\])/gi,
      (old, mark: string, name: string) => `:is(${old}, ${mark}${shared.redesigned(` id="${name}"`).split('"')[1]})`,
    );
  const written = (value: unknown): string => {
    if (Array.isArray(value)) return value.map(written).join('');
    if (value instanceof String) return String(value);
    if (value == null || typeof value === 'boolean') return '';
    return String(value).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
  };
  return {
    ...shared,
    // As in Hono, a String object is markup that is already escaped.
    html: (strings, ...values) => Object(String.raw({ raw: strings }, ...values.map(written))),
    find: (selector) => document.querySelector(inEitherDesign(selector)) as never,
    findAll: (selector) => [...document.querySelectorAll<HTMLElement>(inEitherDesign(selector))],
    onClick: (selector, handle) =>
      document.addEventListener('click', (event) => {
        const element = (event.target as HTMLElement).closest<HTMLElement>(inEitherDesign(selector));
        if (element) handle(element);
      }),
    onEnter: (selector, handle) =>
      document.addEventListener('keydown', (event) => {
        if (event.key === 'Enter' && (event.target as HTMLElement).matches(inEitherDesign(selector))) handle();
      }),
    toggle: (element) => {
      element.style.display = element.style.display === 'none' ? '' : 'none';
    },
  };
}

/**
 * The source of a script that calls `main` in the page. Functions travel as their text, so they may use only their
 * arguments and the browser's globals. Other arguments travel as JSON.
 */
export function pageScript<Rest extends unknown[]>(
  main: (kit: BrowserKit, ...rest: Rest) => unknown,
  ...rest: Rest
): string {
  const sources = rest.map((argument) =>
    typeof argument === 'function' ? String(argument) : JSON.stringify(argument),
  );
  const kit = `(${browserKit})({ highlight: ${highlight}, nearbyPages: ${nearbyPages}, redesigned: ${redesigned} })`;
  // tsx wraps inner functions in calls to __name.
  return `{ const __name = (named) => named; (${main})(${[kit, ...sources].join(', ')}); }`;
}
