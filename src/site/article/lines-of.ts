import { cleanText } from '../../../scrapers/kit/text/clean-text.ts';

const BLOCKS = new Set(
  `ADDRESS ARTICLE ASIDE BLOCKQUOTE BODY BR CAPTION CENTER DD DETAILS DIV DL DT FIELDSET FIGCAPTION FIGURE FOOTER FORM
  H1 H2 H3 H4 H5 H6 HEADER HR LI MAIN NAV OL P PRE SECTION SUMMARY TABLE TR UL`.split(/\s+/),
);
const TEXT_NODE = 3;
const ELEMENT_NODE = 1;

/** A run of text that a browser would set on lines of its own. */
export interface Line {
  text: string;
  /** The element that holds its first words. */
  element: Element;
  /** From 0 to 1. */
  linkShare: number;
}

/** An element's text in reading order. Code keeps its spacing, and a table row is one line. */
export function linesOf(root: Element): Line[] {
  const lines: Line[] = [];
  let open: { text: string; element?: Element; linked: number; all: number } = { text: '', linked: 0, all: 0 };
  const endLine = (isCode: boolean): void => {
    if (open.element) {
      const text = isCode ? open.text.replace(/^\n+/, '').trimEnd() : cleanText(open.text);
      if (text) lines.push({ text, element: open.element, linkShare: open.linked / open.all });
    }
    open = { text: '', linked: 0, all: 0 };
  };
  const walk = (element: Element, inLink: boolean, inCode: boolean): void => {
    for (let node = element.firstChild; node; node = node.nextSibling) {
      if (node.nodeType === TEXT_NODE) {
        const text = node.textContent ?? '';
        const { length } = text.trim();
        open.text += text;
        open.all += length;
        if (inLink) open.linked += length;
        if (length > 0) open.element ??= element;
      } else if (node.nodeType === ELEMENT_NODE) {
        const child = node as Element;
        const tag = child.tagName.toUpperCase();
        const breaksHeading = tag === 'BR' && /^H[1-3]$/.test(element.tagName) && open.all < 80;
        const isBlock = BLOCKS.has(tag) && !breaksHeading;
        if (isBlock) endLine(inCode);
        if (tag === 'TD' || tag === 'TH' || breaksHeading) open.text += ' ';
        walk(child, inLink || (tag === 'A' && child.hasAttribute('href')), inCode || tag === 'PRE');
        if (isBlock) endLine(inCode || tag === 'PRE');
      }
    }
  };
  walk(root, false, false);
  endLine(false);
  return lines;
}
