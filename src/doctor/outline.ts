import type { Page } from 'playwright';
import { forPlaywright } from '../../scrapers/recipe/selectors.ts';
import { withinTime } from '../access/browser/within-time.ts';
import type { Match } from './count-matches.ts';

const LAYER_ID = 'siku-outlines';
const MAX_OUTLINES = 60;

interface Outlined {
  label: string;
  boxes: Pick<DOMRect, 'x' | 'y' | 'width' | 'height'>[];
}

/** Runs in the page. With a heading, it resolves when its button is pressed. The shadow root keeps the site's styles and selectors out. */
function draw({ id, heading, all }: { id: string; heading?: string; all: Outlined[] }): Promise<void> | undefined {
  document.getElementById(id)?.remove();
  const host = Object.assign(document.createElement('div'), { id });
  host.style.cssText = 'all:initial;position:absolute;left:0;top:0;z-index:2147483647';
  const layer = document.documentElement.appendChild(host).attachShadow({ mode: 'open' });
  const add = (tag: string, style: string, text = ''): HTMLElement => {
    const element = Object.assign(document.createElement(tag), { textContent: text });
    element.style.cssText = `position:absolute;white-space:nowrap;font:12px/15px sans-serif;${style}`;
    return layer.appendChild(element);
  };
  const taken: DOMRect[] = [];
  for (const [at, { label, boxes }] of all.entries()) {
    const colour = `hsl(${at * 137} 80% 35%)`;
    for (const { x, y, width, height } of boxes)
      add(
        'div',
        `left:${x}px;top:${y}px;width:${width}px;height:${height}px;outline:2px solid ${colour};pointer-events:none`,
      );
    // Each label takes the first of its boxes that has room above it.
    const tag = add('div', `z-index:1;padding:0 3px;color:#fff;background:${colour};pointer-events:none`, label);
    const places = [15, 30, 45].flatMap((lift) => boxes.map(({ x, y }) => `${x}px ${Math.max(0, y - lift)}px`));
    for (const place of places) {
      tag.style.translate = place;
      const own = tag.getBoundingClientRect();
      if (
        !taken.some(
          (one) => one.left < own.right && own.left < one.right && one.top < own.bottom && own.top < one.bottom,
        )
      )
        break;
    }
    taken.push(tag.getBoundingClientRect());
  }
  if (!heading) return undefined;
  const style =
    'position:fixed;z-index:2;right:16px;bottom:16px;padding:12px 18px;font-size:15px;color:#fff;background:#222;border:0;cursor:pointer';
  return new Promise((resolve) =>
    add('button', style, `${heading} · Continue`).addEventListener('click', () => resolve()),
  );
}

async function outlinedOf(tab: Page, { name, selector, within, count }: Match): Promise<Outlined> {
  const anywhere = tab.locator(forPlaywright(selector));
  const rows = within && tab.locator(forPlaywright(within));
  const locator = rows ? rows.locator(anywhere).or(rows.and(anywhere)) : anywhere;
  const boxes = await withinTime(
    locator.evaluateAll((elements) =>
      elements
        .map((element) => element.getBoundingClientRect())
        .map(({ x, y, width, height }) => ({ x: x + scrollX, y: y + scrollY, width, height })),
    ),
  );
  const shown = boxes?.filter(({ y, width, height }) => width > 0 && height > 0 && y + height > 0) ?? [];
  return { label: count > 1 ? `${name} ×${count}` : name, boxes: shown.slice(0, MAX_OUTLINES) };
}

async function allOutlined(tab: Page, matches: Match[]): Promise<Outlined[]> {
  const found = await Promise.all(matches.filter(({ count }) => count > 0).map((match) => outlinedOf(tab, match)));
  return found.filter(({ boxes }) => boxes.length > 0);
}

/** Outlines and labels the matches on the page, in place of any earlier ones, and leaves them there. */
export async function drawOutlines(tab: Page, matches: Match[]): Promise<void> {
  await withinTime(tab.evaluate(draw, { id: LAYER_ID, all: await allOutlined(tab, matches) }));
}

/** Outlines and labels the matches on the page, until the user presses the button there or `elsewhere` resolves. */
export async function outline(
  tab: Page,
  heading: string,
  matches: Match[],
  elsewhere: Promise<unknown>,
): Promise<void> {
  const all = await allOutlined(tab, matches);
  await withinTime(tab.bringToFront());
  // A tab that the user closes or sends elsewhere ends the wait too.
  await Promise.race([tab.evaluate(draw, { id: LAYER_ID, heading, all }).catch(() => {}), elsewhere]);
  await withinTime(tab.evaluate((id) => document.getElementById(id)?.remove(), LAYER_ID));
}
