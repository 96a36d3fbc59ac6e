import type { CheerioAPI } from 'cheerio';
import type { Frame, Page } from 'playwright';
import { webAddress } from '../../kit/text/links.ts';
import { loadPage } from '../../kit/text/load-page.ts';
import { SHADOW_ROOT } from '../read-field.ts';
import type { Addresses } from '../urls.ts';

/** How long one look waits inside the page for what is awaited, before walls are looked for. */
export const LOOK_MS = 300;
const MAX_FRAMES = 20;

/** The parsed document's HTML, with its open shadow roots. The waiting is done in the page, to save round trips. */
export function markupOf(frame: Frame, awaited = 'html'): Promise<string | undefined> {
  const inPage = async ([css, waitMs]: readonly [string, number]): Promise<string | undefined> => {
    const rootsIn = (root: ParentNode): ShadowRoot[] =>
      [...root.querySelectorAll('*')].flatMap(({ shadowRoot }) =>
        shadowRoot ? [shadowRoot, ...rootsIn(shadowRoot)] : [],
      );
    const html = (): string => {
      const [root, shadowRoots] = [document.documentElement, rootsIn(document)];
      if (shadowRoots.length === 0) return root.outerHTML;
      return (root.cloneNode() as Element).outerHTML.replace('</html>', () => root.getHTML({ shadowRoots }));
    };
    const until = performance.now() + waitMs;
    for (;;) {
      let isThere = true;
      try {
        isThere = document.querySelector(css) !== null;
      } catch {
        // The browser does not know every selector that a recipe may use.
      }
      const isLate = performance.now() >= until;
      if (document.readyState !== 'loading' && (isThere || isLate)) return html();
      if (isLate) return undefined;
      await new Promise((resolve) => {
        const observer = new MutationObserver(() => resolve(observer.disconnect()));
        observer.observe(document, { childList: true, subtree: true });
        document.addEventListener('readystatechange', resolve, { once: true });
        setTimeout(() => resolve(observer.disconnect()), 50);
      });
    }
  };
  // There is no page to ask while the frame is between two documents.
  return frame.evaluate(inPage, [awaited, LOOK_MS] as const).catch(() => undefined);
}

/** A page whose shadow roots can be selected in. Each stands last in its host, so the other children keep their places. */
export function loadMarkup(html: string): CheerioAPI {
  const $ = loadPage(html);
  if (!html.includes('shadowrootmode')) return $;
  for (let parent = $.root().find('template[shadowrootmode]'); parent.length > 0; ) {
    for (const template of parent) {
      const content = $(template).contents().contents();
      $(template)
        .parent()
        .append($(`<${SHADOW_ROOT}>`).append(content));
      $(template).remove();
    }
    parent = $.root().find('template[shadowrootmode]');
  }
  return $;
}

/** A frame that its page wrote has no address of its own. */
export function addressOf(frame: Frame): string {
  const parent = frame.parentFrame();
  return parent && !frame.url().startsWith('http') ? addressOf(parent) : frame.url();
}

/** A tab's page, and then those of its frames that are of the recipe's site. Any other may be an advert. */
export function ownFrames(page: Page, addresses: Addresses): Frame[] {
  const inner = page.frames().filter((frame) => {
    const url = frame.parentFrame() && frame.url() && URL.parse(addressOf(frame));
    return url && addresses.isOfSite(url);
  });
  return [page.mainFrame(), ...inner.slice(0, MAX_FRAMES)];
}

/** Puts a frame's content after the page's own, with its links made whole, since they start from another address. */
export function addFrame($: CheerioAPI, framed: CheerioAPI, url: string): void {
  const base = webAddress(framed('head > base').attr('href'), url)?.href ?? url;
  for (const name of ['href', 'src'])
    framed(`body [${name}]`).attr(name, (_, link) => webAddress(link, base)?.href ?? link);
  $('html').append(framed('body'));
}
