import type { PAGER } from '../../../scrapers/kit/drive/pager.ts';

export interface Link {
  url: string;
  text: string;
}

/** A page at rest. It comes from the site's own scripts, so nothing in it is to be trusted. */
export interface Rendering {
  /** The address that was loaded, and the one that its scripts have since put in its place. */
  url: string;
  shownUrl: string;
  /** `undefined` for a page that is not HTML. */
  html?: string;
  links: Link[];
  asksForPassword: boolean;
  /** It watches for scrolling, or has a button that loads more. */
  mayGrow: boolean;
  /** Rises whenever elements are added. */
  growth: number;
  /** Since it was last asked for more, some of its text has given way to other text. */
  hasSwappedText: boolean;
  /** It offers a next page that has no address to follow. */
  hasScriptedPager: boolean;
}

export interface PageWatcher {
  readAtRest(): Promise<Rendering>;
  /** For a page that may run no script, where no timer would ever fire. */
  readNow(): Rendering;
  /** Scrolls, and presses what loads more. */
  askForMore(): Promise<void>;
  /** What became of the text that was swapped, if it was the scrolling that did it, and no ticker or slide show. */
  fateOfRows(): Promise<'recycled' | 'dropped' | undefined>;
  pressNext(): void;
}

/**
 * Runs in each page before its own scripts, so it can refer to nothing outside itself. It notes what the page is still
 * waiting for: with its timers known, a very short quiet spell is enough to tell that it has finished.
 */
export function watchPage({ handle, pager }: { handle: string; pager: typeof PAGER }): void {
  const QUIET_MS = 20;
  /** For a page that is blank or says that it is loading. */
  const UNFINISHED_QUIET_MS = 1_000;
  const PATIENCE_MS = 3_000;
  const UNFINISHED_PATIENCE_MS = 10_000;
  const LOADING = /^(loading|please wait|(正在|努力|数据|页面)?(加载|载入)中?)[\s.…]*$/i;
  const MORE = /^(((load|show|view|see) more)( \w+)?|(点击)?(加载|查看|显示)更多|展开全文|阅读全文)[\s.…>»]*$/i;
  const NEXT = /^(next page|下一?页)[\s>›»]*$/i;
  const SCRIPTED = 'button, [role=button], a:not([href]), a[href="#"], a[href^="javascript:"]';
  const LEAST_SWAPPED_TEXTS = 3;
  const LEAST_DROPPED_TEXTS = 10;

  // Pages declare globals of their own under these names.
  const { setTimeout: later, requestAnimationFrame: nextFrame, URL, Element, scrollTo, performance } = window;
  const sleep = (ms: number): Promise<void> => new Promise((resolve) => later(resolve, ms));
  const loadedUrl = location.href;
  let changedMs = 0;
  let growth = 0;
  const changes = new MutationObserver((records) => {
    changedMs = performance.now();
    if (records.some(({ addedNodes }) => [...addedNodes].some((node) => node instanceof Element))) growth++;
  });
  const watch = (root: Node): void => changes.observe(root, { subtree: true, childList: true, characterData: true });
  watch(document);

  // biome-ignore lint/suspicious/noExplicitAny: it wraps functions of every signature.
  function wrap(owner: any, name: string, around: (call: () => any, args: any[], self: any) => unknown): void {
    owner[name] = new Proxy(owner[name], {
      apply: (original, self, args) => around(() => Reflect.apply(original, self, args), args, self),
    });
  }

  /** When each timer is due. A callback that keeps coming back and adds nothing is a clock, and is not waited for. */
  const timers = new Map<string, number>();
  const idleTurns = new Map<string, { turns: number; growth: number }>();
  for (const [set, clear, kind] of [
    ['setTimeout', 'clearTimeout', 'timer'],
    ['setInterval', 'clearInterval', 'timer'],
    ['requestAnimationFrame', 'cancelAnimationFrame', 'frame'],
    ['requestIdleCallback', 'cancelIdleCallback', 'idle'],
  ] as const) {
    wrap(window, clear, (call, [id]) => {
      timers.delete(kind + id);
      return call();
    });
    wrap(window, set, (call, args) => {
      const [callback, delay] = args;
      if (typeof callback !== 'function') return call();
      const source = `${delay} ${String(callback).slice(0, 200)}`;
      const expect = (): void => {
        const before = idleTurns.get(source);
        if (before?.growth !== growth || before.turns < 2)
          timers.set(kind + id, performance.now() + (Number(delay) || 0));
      };
      args[0] = function (this: unknown, ...given: unknown[]): unknown {
        timers.delete(kind + id);
        const before = idleTurns.get(source);
        idleTurns.set(source, { turns: before?.growth === growth ? before.turns + 1 : 1, growth });
        if (set === 'setInterval') expect();
        return callback.apply(this, given);
      };
      const id = call();
      expect();
      return id;
    });
  }

  const scrollers = new Set<EventTarget>();
  const awaitedInView = new Set<Element>();
  const shadowRoots: ShadowRoot[] = [];
  const opened: string[] = [];
  let routesByHash = false;
  wrap(EventTarget.prototype, 'addEventListener', (call, [type], self) => {
    if (type === 'scroll') scrollers.add(self ?? window);
    routesByHash ||= type === 'hashchange';
    return call();
  });
  wrap(IntersectionObserver.prototype, 'observe', (call, [target]) => {
    if (!(target instanceof HTMLImageElement)) awaitedInView.add(target);
    return call();
  });
  wrap(Element.prototype, 'attachShadow', (call) => {
    const root = call();
    shadowRoots.push(root);
    watch(root);
    return root;
  });
  wrap(window, 'open', (_call, [url]) => {
    opened.push(String(url));
    return null;
  });

  function looksUnfinished(): boolean {
    const texts = document.createTreeWalker(document.body ?? document, NodeFilter.SHOW_TEXT);
    let isBlank = shadowRoots.length === 0 && !document.querySelector('frame, iframe, img');
    while (texts.nextNode()) {
      const { parentElement, nodeValue } = texts.currentNode;
      const text = nodeValue?.trim();
      if (!text || !parentElement || /^(NO)?SCRIPT|STYLE$/.test(parentElement.tagName)) continue;
      if (text.length < 20 && LOADING.test(text) && parentElement.checkVisibility()) return true;
      isBlank = false;
    }
    return isBlank;
  }

  async function settle(quietMs: number, patienceMs: number): Promise<void> {
    const startMs = performance.now();
    const deadlineMs = startMs + patienceMs;
    changedMs = startMs;
    for (let waitMs = quietMs; waitMs > 0 && performance.now() < deadlineMs; ) {
      await sleep(Math.min(waitMs, 50));
      if ([...timers.values()].some((dueMs) => dueMs <= deadlineMs)) changedMs = performance.now();
      if (quietMs > QUIET_MS && !looksUnfinished()) return settle(QUIET_MS, PATIENCE_MS);
      waitMs = changedMs + quietMs - performance.now();
    }
  }

  const everywhere = <Found extends Element>(selector: string): Found[] =>
    [document, ...shadowRoots].flatMap((root) => [...root.querySelectorAll<Found>(selector)]);

  /** Keeps a fragment only where it names a page. */
  function pageAddress(address: string): string {
    const url = URL.parse(address, document.baseURI);
    if (!url) return '';
    // docsify writes a place in a page as `?id=`.
    const href = '$docsify' in window ? url.href.replace(/\?id=[^&#]*$/, '') : url.href;
    const name = url.hash.slice(1);
    const isHere = url.pathname === location.pathname && url.search === location.search;
    const isPlace = (): boolean =>
      name === 'top' || document.getElementById(name) !== null || document.getElementsByName(name).length > 0;
    const isRoute =
      /^[/!]/.test(name) || (isHere && (routesByHash || window.onhashchange) && /^[\w/=&-]+$/.test(name) && !isPlace());
    return isRoute ? href : (href.split('#', 1)[0] as string);
  }

  function links(): Link[] {
    const refresh = document.querySelector('meta[http-equiv=refresh i]')?.getAttribute('content');
    const linked = everywhere(
      'a[href]:not([download]), area[href], link[rel~=next], frame[src], iframe[src], [onclick*=location], [onclick*="open("]',
    );
    return [
      ...linked.map((element) => ({
        url:
          /(?:location(?:\.href)?\s*=|\bopen\()\s*['"]([^'"]+)['"]\s*(?!\s*\+)/.exec(
            element.getAttribute('onclick') ?? '',
          )?.[1] ??
          element.getAttribute('href') ??
          element.getAttribute('src'),
        text: (element.textContent ?? '').trim().slice(0, 200),
      })),
      ...[/url\s*=\s*['"]?([^'"]+)/i.exec(refresh ?? '')?.[1], ...opened].map((url) => ({ url, text: '' })),
    ].flatMap(({ url, text }) => (url ? [{ url: pageAddress(url), text }] : []));
  }

  const moreButtons = (): HTMLElement[] =>
    everywhere<HTMLElement>(`${SCRIPTED}, [class*=more]:not(a)`).filter(
      (button) =>
        MORE.test(button.textContent?.trim() ?? '') &&
        !button.querySelector('a, button') &&
        !button.closest('form') &&
        button.checkVisibility(),
    );

  function scriptedNext(): HTMLElement | undefined {
    const link = `a[href]:not(${SCRIPTED}), [onclick*=location]`;
    const worded = everywhere<HTMLElement>(SCRIPTED).filter(({ textContent }) => NEXT.test(textContent?.trim() ?? ''));
    return [...everywhere<HTMLElement>(pager.next), ...worded].find(
      (next) =>
        !next.closest(`${link}, ${pager.disabled}`) &&
        !next.querySelector(`${link}, ${pager.disabled}`) &&
        (next.matches(SCRIPTED) ||
          next.querySelector(SCRIPTED) !== null ||
          getComputedStyle(next).cursor === 'pointer') &&
        next.checkVisibility({ visibilityProperty: true }),
    );
  }

  function textsNow(): Set<string> {
    const found = new Set<string>();
    for (const root of [document.body ?? document, ...shadowRoots]) {
      const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
      while (texts.nextNode()) found.add(texts.currentNode.nodeValue?.trim() ?? '');
    }
    return found;
  }
  const outside = (some: Set<string>, others: Set<string>): string[] => [...some].filter((text) => !others.has(text));
  const boxes = (): Element[] => [document.scrollingElement, ...scrollers].filter((box) => box instanceof Element);
  const heightOfBoxes = (): number => boxes().reduce((sum, { scrollHeight }) => sum + scrollHeight, 0);
  let unscrolled: { texts: Set<string>; height: number } | undefined;

  /** The texts that have given way to others since the page was last asked for more. */
  function swappedTexts(): string[] {
    if (!unscrolled) return [];
    const texts = textsNow();
    const gone = outside(unscrolled.texts, texts);
    return Math.min(gone.length, outside(texts, unscrolled.texts).length) < LEAST_SWAPPED_TEXTS ? [] : gone;
  }

  // A tab that is out of sight draws no frames.
  const drawn = (): Promise<unknown> =>
    Promise.race([new Promise((resolve) => nextFrame(() => later(resolve))), sleep(500)]);

  const isHtml = (): boolean => /html/.test(document.contentType);

  function html(): string {
    const root = document.documentElement;
    if (shadowRoots.length === 0) return root.outerHTML;
    return `<html>${root.getHTML({ shadowRoots }).replace(/<(\/?)template\b/g, '<$1div')}</html>`;
  }

  const watcher: PageWatcher = {
    async readAtRest() {
      if (!isHtml()) return this.readNow();
      await settle(QUIET_MS, PATIENCE_MS);
      if (looksUnfinished()) await settle(UNFINISHED_QUIET_MS, UNFINISHED_PATIENCE_MS);
      return this.readNow();
    },
    readNow() {
      return {
        url: pageAddress(loadedUrl),
        shownUrl: location.href,
        html: isHtml() ? html() : undefined,
        links: links(),
        asksForPassword: everywhere('input[type=password]').some((input) => input.checkVisibility()),
        mayGrow: scrollers.size + awaitedInView.size > 0 || window.onscroll !== null || moreButtons().length > 0,
        growth,
        hasSwappedText: swappedTexts().length > 0,
        hasScriptedPager: scriptedNext() !== undefined,
      };
    },
    async askForMore() {
      unscrolled = { texts: textsNow(), height: heightOfBoxes() };
      const targets = [...awaitedInView].filter((target) => target.isConnected).slice(0, 200);
      for (const target of awaitedInView) if (!target.isConnected) awaitedInView.delete(target);
      // From the top, so that what was already in view comes into it again.
      scrollTo({ top: 0, behavior: 'instant' });
      await drawn();
      for (const target of targets) {
        const { top, bottom } = target.getBoundingClientRect();
        if (top < innerHeight && bottom >= 0) continue;
        target.scrollIntoView({ behavior: 'instant' });
        await drawn();
      }
      for (const box of boxes()) box.scrollTo({ top: box.scrollHeight, behavior: 'instant' });
      await drawn();
      for (const button of moreButtons().slice(0, 5)) button.click();
    },
    pressNext() {
      const next = scriptedNext();
      (next?.querySelector<HTMLElement>(SCRIPTED) ?? next)?.click();
    },
    async fateOfRows() {
      const gone = swappedTexts();
      // A list may drop its first rows for good as it grows. Code that is coloured late is only cut into other pieces.
      const whole = document.body.textContent ?? '';
      const dropped = gone.slice(0, 100).filter((text) => !whole.includes(text));
      const hasDropped = dropped.length >= LEAST_DROPPED_TEXTS && heightOfBoxes() > (unscrolled?.height ?? 0);
      const countAt = async (share: number): Promise<number> => {
        for (const box of boxes()) box.scrollTo({ top: box.scrollHeight * share, behavior: 'instant' });
        await drawn();
        await settle(QUIET_MS, PATIENCE_MS);
        const texts = textsNow();
        return gone.filter((text) => texts.has(text)).length;
      };
      if ((await countAt(0)) - (await countAt(1)) >= LEAST_SWAPPED_TEXTS) return 'recycled';
      return hasDropped ? 'dropped' : undefined;
    },
  };
  Object.defineProperty(window, Symbol.for(handle), { value: watcher });
}
