import type { CheerioAPI } from 'cheerio';
import { cleanText } from '../../kit/text/clean-text.ts';
import type { Elements } from '../../kit/text/elements.ts';

export type Element = Elements[number];

/** An element that a reader sees, with what inference asks of it worked out once. */
export interface Box {
  element: Element;
  tag: string;
  classes: string[];
  parent?: Box;
  children: Box[];
  /** Its position among its parent's boxes. */
  at: number;
  page: Outline;
  /** Its text is this stretch of the page's. */
  start: number;
  end: number;
  /** On one line, once it has been asked for. */
  text?: string;
  /** How much it says: its letters and digits, where a Chinese character counts as much as a syllable. */
  size: number;
  linkSize: number;
  /** A bit for each pairing of tags inside it, so that two boxes can be compared at once. */
  shape: number;
  /** It stands in a menu, a sidebar or the page's footer. */
  isMargin: boolean;
}

export interface Outline {
  /** What the page shows, with a line for each block. */
  text: string;
  /** In page order. */
  boxes: Box[];
  /** How much it says outside its margins. */
  size: number;
}

const words = (list: string): Set<string> => new Set(list.split(/\s+/));
const UNSEEN = words('head script style noscript template svg select iframe object');
const BLOCKS = words(`address article aside blockquote br caption center dd details div dl dt fieldset figcaption figure
  footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table td th tr ul`);
const MARGINS = words('nav aside footer navigation complementary contentinfo menu menubar banner dialog tablist');
const HIDING = /display\s*:\s*none|visibility\s*:\s*hidden/i;

export const isHeading = (box: Box): boolean => /^h\d$/.test(box.tag) || box.element.attribs.role === 'heading';
export const classesOf = (element: Element): string[] => element.attribs.class?.match(/\S+/g) ?? [];

export function sizeOf(text: string): number {
  let size = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= 0x3040 && code < 0xd800) size += 2.5;
    else if ((code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 122)) size++;
    else if (code >= 0xc0 && code < 0x2000) size++;
  }
  return size;
}

function bitOf(text: string): number {
  let hash = 7;
  for (let at = 0; at < text.length; at++) hash = (hash * 33 + text.charCodeAt(at)) % 1009;
  return 1 << (hash % 31);
}

/** Where the link that an element is, or opens with, leads: without its query and numbers. */
function linkKind(element: Element | undefined): string | undefined {
  const link = element?.name === 'a' ? element : element?.children.find((node) => 'attribs' in node);
  return /^(?!javascript:)[^?\d#]{4,}/.exec(link?.attribs.href ?? '')?.[0];
}

/** The rest of a long byline is folded away. It goes on from a separator, or with links like those before it. */
function isFolded(element: Element, before?: Element): boolean {
  const [first] = element.children;
  if (first?.nodeType === 3 && /^\s*[;；,，、]/.test(first.data)) return true;
  const kind = !BLOCKS.has(element.name) && element.name === before?.name && linkKind(element);
  return Boolean(kind) && kind === linkKind(before);
}

function isSeen(element: Element, before?: Element): boolean {
  const { name, attribs } = element;
  // Some pages hide their body until a script has run.
  if (name === 'html' || name === 'body') return true;
  if (UNSEEN.has(name) || attribs.type === 'hidden') return false;
  return !('hidden' in attribs || HIDING.test(attribs.style ?? '')) || isFolded(element, before);
}

/** Whether it has lines of its own. Amid words, a short `div` is a highlight and a custom element is a formula. */
export function isBlock({ name, children, prev, next }: Element): boolean {
  if (name.includes('-')) return ![prev, next].some((node) => node?.nodeType === 3 && node.data.trim());
  const [only] = children;
  if (name !== 'div' || children.length > 1 || only?.nodeType !== 3 || only.data.length > 20) return BLOCKS.has(name);
  return !(prev?.nodeType === 3 && /\S$/.test(prev.data)) && !(next?.nodeType === 3 && /^\S/.test(next.data));
}

const outlines = new WeakMap<CheerioAPI, Outline>();

/** A page as its reader sees it. It is worked out once for a page, which must not be changed afterwards. */
export function outlineOf($: CheerioAPI): Outline {
  const known = outlines.get($);
  if (known) return known;
  const page: Outline = { text: '', boxes: [], size: 0 };
  const add = (element: Element, parent?: Box): Box => {
    const tag = element.name;
    const edge = isBlock(element) ? '\n' : '';
    page.text += edge;
    const box: Box = {
      element,
      tag,
      classes: classesOf(element),
      parent,
      children: [],
      at: parent?.children.length ?? 0,
      page,
      start: page.text.length,
      end: 0,
      size: 0,
      linkSize: 0,
      shape: 0,
      isMargin: parent?.isMargin || MARGINS.has(tag) || MARGINS.has(element.attribs.role ?? ''),
    };
    page.boxes.push(box);
    let lastLinked: Element | undefined;
    for (const node of element.children) {
      if (node.nodeType === 3) {
        page.text += node.data.replace(/\s+/g, ' ');
        const size = sizeOf(node.data);
        box.size += size;
        if (!box.isMargin) page.size += size;
      } else if ('attribs' in node && isSeen(node, lastLinked)) {
        const child = add(node, box);
        box.children.push(child);
        if (child.linkSize > 0 && linkKind(node)) lastLinked = node;
        box.size += child.size;
        box.linkSize += child.linkSize;
        box.shape |= child.shape | bitOf(`${tag} ${child.tag}`);
      }
    }
    if (tag === 'a') box.linkSize = box.size;
    box.end = page.text.length;
    page.text += edge;
    return box;
  };
  for (const root of $.root().children()) add(root);
  outlines.set($, page);
  return page;
}

/** No field is longer, and the limit keeps the work linear where large boxes are nested. */
const MAX_TEXT = 6000;

export const rawText = ({ page, start, end }: Box): string => page.text.slice(start, Math.min(end, start + MAX_TEXT));
export function textIn(box: Box): string {
  box.text ??= cleanText(rawText(box));
  return box.text;
}

/** A box's text, with the stretch of each child replaced. */
export function textWith(box: Box, replace: (child: Box) => string): string {
  let [text, from] = ['', box.start];
  for (const child of box.children) {
    text += box.page.text.slice(from, child.start) + replace(child);
    from = child.end;
  }
  return text + box.page.text.slice(from, box.end);
}

/** Nearest first. */
export function ancestorsOf(box: Box, limit = Number.POSITIVE_INFINITY): Box[] {
  const ancestors: Box[] = [];
  for (let above = box.parent; above && ancestors.length < limit; above = above.parent) ancestors.push(above);
  return ancestors;
}

/** A box and all inside it, in page order. */
export function boxesIn(box: Box, found: Box[] = []): Box[] {
  found.push(box);
  for (const child of box.children) boxesIn(child, found);
  return found;
}

export function share<Item>(items: readonly Item[], test: (item: Item, at: number) => unknown): number {
  return items.length === 0 ? 0 : items.filter(test).length / items.length;
}

export function median(numbers: readonly number[]): number {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? 0;
}

export function best<Item>(items: Iterable<Item>, scoreOf: (item: Item) => number): Item | undefined {
  let [winner, top]: [Item | undefined, number] = [undefined, 0];
  for (const item of items) {
    const score = scoreOf(item);
    if (score > top) [winner, top] = [item, score];
  }
  return winner;
}
