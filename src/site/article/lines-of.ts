import { cleanText } from '../../../scrapers/kit/text/clean-text.ts';

const BLOCKS = new Set(
  `ADDRESS ARTICLE ASIDE BLOCKQUOTE BODY BR CAPTION CENTER DD DETAILS DIV DL DT FIELDSET FIGCAPTION FIGURE FOOTER FORM
  H1 H2 H3 H4 H5 H6 HEADER HR LI MAIN NAV OL P PRE SECTION SUMMARY TABLE TR UL`.split(/\s+/),
);
const TEXT_NODE = 3;
const ELEMENT_NODE = 1;

/** An element where it stood when its text was read. Readability moves the elements themselves about. */
export interface Box {
  tag: string;
  element: Element;
  parent: Box | undefined;
  depth: number;
}

/** A run of text that a browser would set on lines of its own. */
export interface Line {
  text: string;
  /** The element that holds its first words. */
  element: Element;
  /** From 0 to 1. */
  linkShare: number;
  /** The nodes that have its words. */
  nodes: Node[];
  /** The innermost box that holds all of its words. */
  box: Box;
  /** Its text as written, each piece with its box. A table's cell begins with an empty piece. */
  pieces: { text: string; box: Box }[];
}

/** A box and those around it, the outermost first. */
export function pathTo(box: Box): Box[] {
  const path: Box[] = [];
  for (let at: Box | undefined = box; at; at = at.parent) path.push(at);
  return path.reverse();
}

export const standsIn = ({ box }: Line, tags: RegExp): boolean => pathTo(box).some(({ tag }) => tags.test(tag));

export const lengthOf = (lines: Line[]): number =>
  lines.reduce((sum, { text, linkShare }) => sum + text.length * (1 - linkShare), 0);

function commonBox(one: Box, other: Box): Box {
  while (one !== other && one.parent && other.parent) {
    if (one.depth >= other.depth) one = one.parent;
    else other = other.parent;
  }
  return one.parent ? other : one;
}

/** An element's text in reading order. Code keeps its spacing, and a table row is one line. */
export function linesOf(root: Element): Line[] {
  const lines: Line[] = [];
  let open: { text: string; nodes: Node[]; element?: Element; box?: Box; linked: number; all: number } = {
    text: '',
    nodes: [],
    linked: 0,
    all: 0,
  };
  let pieces: Line['pieces'] = [];
  const endLine = (isCode: boolean): void => {
    const { element, nodes, box } = open;
    if (element && box) {
      const text = isCode ? open.text.replace(/^\n+/, '').trimEnd() : cleanText(open.text);
      if (text) lines.push({ text, element, linkShare: open.linked / open.all, nodes, box, pieces });
      pieces = [];
    }
    open = { text: '', nodes: [], linked: 0, all: 0 };
  };
  const walk = (box: Box, inLink: boolean, inCode: boolean): void => {
    const { element } = box;
    if (box.tag === 'TR') pieces = [];
    if (box.tag === 'TD' || box.tag === 'TH') {
      open.text += ' ';
      pieces.push({ text: '', box });
    }
    for (let node = element.firstChild; node; node = node.nextSibling) {
      if (node.nodeType === TEXT_NODE) {
        const text = node.textContent ?? '';
        const { length } = text.trim();
        open.text += text;
        open.all += length;
        if (inLink) open.linked += length;
        if (length > 0) {
          open.nodes.push(node);
          open.element ??= element;
          open.box = commonBox(open.box ?? box, box);
        }
        if (open.box || inCode) pieces.push({ text, box });
      } else if (node.nodeType === ELEMENT_NODE) {
        const child = node as Element;
        const tag = child.tagName.toUpperCase();
        if (tag === 'BR' && (inCode || (/^H[1-3]$/.test(box.tag) && open.all < 80))) {
          const text = inCode ? '\n' : ' ';
          open.text += text;
          pieces.push({ text, box });
          continue;
        }
        const breaks = BLOCKS.has(tag);
        if (breaks) endLine(inCode);
        const inner = { tag, element: child, parent: box, depth: box.depth + 1 };
        walk(inner, inLink || (tag === 'A' && child.hasAttribute('href')), inCode || tag === 'PRE');
        if (breaks) endLine(inCode || tag === 'PRE');
      }
    }
  };
  walk({ tag: root.tagName, element: root, parent: undefined, depth: 0 }, false, false);
  endLine(false);
  return lines;
}
