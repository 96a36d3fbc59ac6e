import { Readability } from '@mozilla/readability';
import { type Box, type Line, lengthOf, linesOf, pathTo, standsIn } from './lines-of.ts';

/** Readability's default of 500 suits English; a Chinese news brief is whole at a fifth of that. */
const LEAST_ARTICLE_LENGTH = 60;
/** Readability's time grows faster than the page, and no article has this many elements. */
const MAX_SCORED_ELEMENTS = 15_000;
/** With texts and comments. Far more in one element overflow the stack. */
const MAX_SCORED_NODES = 60_000;
const PROSE_LENGTH = 30;
const MAX_LINES_TO_BODY = 15;
const FURNITURE_TAG = /^(NAV|ASIDE|FOOTER)$/;
const FURNITURE_ROLE = /^(navigation|contentinfo|dialog)$/;
const SMALL_PRINT =
  /ICP[备证] ?\d|公网安备|版权所有(?!者|人|权)|网站标识码|all rights reserved|未经.{0,12}(授权|许可).{0,6}(不得|禁止|严禁|请勿)(转载|使用)|^.?(免责|特别|版权)?声明[:：】]/i;
const TEASER_END = /[【[(（]\s*(详细|详情|全文|阅读全文|查看全文|更多)\s*[】\])）]$/;
const COMMENTS = /(^|\s)(comments|comment-?list|disqus_thread)(\s|$)/;

/** Of a page's lines, those in the region that it marks as its content, or else all of them, less the menus. */
export function mainLines(document: Document, lines: Line[]): { lines: Line[]; isMarked: boolean } {
  const marked = [...document.querySelectorAll('main, [role=main], article')];
  const mains = marked.filter((one) => one.tagName === 'MAIN' || one.getAttribute('role') === 'main');
  const articles = marked.filter(({ tagName }) => tagName === 'ARTICLE');
  const inMain = articles.filter((article) => article.parentElement?.closest('main, [role=main]'));
  const region = [inMain, mains, articles].find(({ length }) => length === 1)?.[0];
  const root = region ?? document.body;
  const isFurniture = ({ tag, element }: Box): boolean =>
    // Documentation sets its notes in asides.
    tag === 'ASIDE' && region
      ? element.querySelectorAll('a').length > 2
      : FURNITURE_TAG.test(tag) || FURNITURE_ROLE.test(element.getAttribute('role') ?? '');
  const known = new Map<Box, boolean>();
  const isMain = (box: Box | undefined): boolean => {
    if (!box || box.element === root) return box !== undefined;
    if (!known.has(box)) known.set(box, isMain(box.parent) && !isFurniture(box));
    return known.get(box) === true;
  };
  return { lines: lines.filter(({ box }) => isMain(box)), isMarked: region !== undefined };
}

/** Readability's time goes by the number of elements, and many are empty or in menus. Tells whether anything is left. */
function prune(parent: Element): boolean {
  let isFilled = /^(img|br|td|th)$/.test(parent.localName);
  for (let node = parent.firstChild, next = node; node; node = next) {
    next = node.nextSibling;
    if (node.nodeType === node.TEXT_NODE) isFilled ||= /\S/.test(node.textContent ?? '');
    else if (node.nodeType === node.ELEMENT_NODE && node.nodeName !== 'NAV' && prune(node as Element)) isFilled = true;
    else node.remove();
  }
  return isFilled;
}

function nodesIn(parent: Node, nodes: Node[] = []): Node[] {
  for (let node = parent.firstChild; node; node = node.nextSibling) {
    nodes.push(node);
    nodesIn(node, nodes);
  }
  return nodes;
}

/** Takes out what would outscore a short article: legal small print, readers' comments and lists of teasers. */
function removeRivals(lines: Line[]): void {
  const boxes = new Set<Box>();
  for (const line of lines)
    for (let box: Box | undefined = line.box; box?.parent && !boxes.has(box); box = box.parent) boxes.add(box);
  for (const { element } of boxes)
    if (COMMENTS.test(`${element.getAttribute('id')} ${element.getAttribute('class')}`) && !element.querySelector('h1'))
      element.remove();
  for (const line of lines) {
    const { text, element, linkShare } = line;
    const isRival = text.length < 300 && (SMALL_PRINT.test(text) || TEASER_END.test(text));
    if (isRival && !/^H\d/.test(element.tagName) && (element.textContent ?? '').length < 400) element.textContent = '';
    else if (linkShare > 0.9 && text.length > 12 && !standsIn(line, /^(P|H1|H2)$/))
      pathTo(line.box)
        .findLast(({ tag }) => tag === 'A')
        ?.element.remove();
  }
}

/** Those of a page's lines that Readability takes for its article. It takes the document apart. */
export function articleLines(document: Document, lines: Line[]): Line[] {
  removeRivals(lines);
  prune(document.body);
  document.head.replaceChildren();
  const all = nodesIn(document.body);
  if (all.length > MAX_SCORED_NODES) return [];
  if (all.filter((node) => node.nodeType === node.ELEMENT_NODE).length > MAX_SCORED_ELEMENTS) return [];
  const options = { charThreshold: LEAST_ARTICLE_LENGTH, disableJSONLD: true, keepClasses: true };
  const content = new Readability<Element>(document, { ...options, serializer: (node) => node as Element }).parse()
    ?.content;
  if (!content) return [];
  const nodes = new Set(nodesIn(content));
  const chosen = lines.filter((line) => line.nodes.some((node) => nodes.has(node)));
  if (chosen.length > 0) return chosen;
  // For a second try it parses the page again, which makes new nodes.
  const texts = new Set(linesOf(content).map(({ text }) => text));
  return lines.filter(({ text }) => texts.delete(text));
}

export const isProse = ({ text, linkShare }: Line): boolean =>
  text.length >= PROSE_LENGTH &&
  linkShare < 0.5 &&
  /[。，；！？]|[.,] /.test(text) &&
  !SMALL_PRINT.test(text) &&
  !TEASER_END.test(text);

/** Whether a body is long prose, and leaves out no code, no table and little prose of the page's main region. */
export function isWholeStory(body: Line[], main: Line[]): boolean {
  const kept = new Set(body);
  const prose = lengthOf(body.filter(isProse));
  return (
    prose > Math.max(500, lengthOf(body) * 0.8, lengthOf(main.filter(isProse)) / 2) &&
    !main.some((line) => !kept.has(line) && standsIn(line, /^(PRE|TABLE)$/))
  );
}

/** A page's text from its headline on, less the links and small print that close it. */
export function withoutMargins(lines: Line[], headline: Line | undefined): Line[] {
  const rest = lines.slice(lines.findIndex(({ element }) => element === headline?.element) + 1);
  // With little prose, the links are what the page is for.
  if (rest.filter(isProse).length < 2) return lines;
  return rest.slice(0, rest.findLastIndex(({ text, linkShare }) => linkShare < 0.5 && !SMALL_PRINT.test(text)) + 1);
}

/** The text that follows a headline, from its first sentence to the next run of links or labels. */
export function linesUnder(lines: Line[], headlineAt: number): Line[] {
  const rest = lines.slice(headlineAt + 1);
  const start = rest.findIndex((line) => isProse(line) && /[。！？.]/.test(line.text));
  if (start < 0 || start > MAX_LINES_TO_BODY) return [];
  let end = start;
  for (let at = start, strays = 0; at < rest.length && strays < 6; at++) {
    const line = rest[at] as Line;
    if (isProse(line)) [end, strays] = [at + 1, 0];
    else strays += line.linkShare > 0.5 ? 3 : 1;
  }
  return rest.slice(start, end);
}
