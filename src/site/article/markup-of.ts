import { escapeText } from 'entities';
import { type Box, type Line, pathTo } from './lines-of.ts';

const KEPT_BLOCK = /^(H[1-6]|UL|OL|LI|BLOCKQUOTE|PRE)$/;
const CELL = /^T[DH]$/;
const MAX_CELL_LINES = 8;
const MAX_SPAN = 50;

/** The tables that hold data. Others only lay out a page: they have one cell, or sections and tables inside. */
function dataTables(lines: Line[]): Set<Box> {
  const cellLines = new Map<Box, Map<Box, number>>();
  const layouts = new Set<Box>();
  for (const { pieces } of lines) {
    const counted = new Set<Box>();
    for (const piece of pieces) {
      let table: Box | undefined;
      for (const box of piece.text.trim() ? pathTo(piece.box) : []) {
        if (table && /^(TABLE|PRE|H[1-3])$/.test(box.tag)) layouts.add(table);
        if (box.tag === 'TABLE') table = box;
        if (!table || !CELL.test(box.tag) || counted.has(box)) continue;
        counted.add(box);
        const cells = cellLines.get(table) ?? new Map<Box, number>();
        cellLines.set(table, cells.set(box, (cells.get(box) ?? 0) + 1));
        if ((cells.get(box) ?? 0) > MAX_CELL_LINES) layouts.add(table);
      }
    }
  }
  const hasColumns = (cells: Box[]): boolean => new Set(cells.map(({ parent }) => parent)).size < cells.length;
  return new Set(
    [...cellLines].flatMap(([table, cells]) => (!layouts.has(table) && hasColumns([...cells.keys()]) ? [table] : [])),
  );
}

/** The boxes that Markdown can show around a piece of text. A cell or a heading holds no blocks, and code holds only text. */
function shownPath(inner: Box, tables: Set<Box>): { blocks: Box[]; inlines: Box[] } {
  const [blocks, inlines]: [Box[], Box[]] = [[], []];
  const path = pathTo(inner);
  for (const [at, box] of path.entries()) {
    const outer = blocks.at(-1)?.tag ?? '';
    if (outer === 'PRE') return { blocks, inlines: [] };
    if (inlines.at(-1)?.tag === 'CODE') break;
    if (box.tag === 'A' || box.tag === 'CODE') inlines.push(box);
    else if (outer === 'TABLE' || outer === 'TR') {
      if (box.tag === 'TR' || CELL.test(box.tag)) blocks.push(box);
    } else if (tables.has(box)) {
      // A caption goes before its table.
      if (path[at + 1]?.tag !== 'CAPTION') blocks.push(box);
    } else if (KEPT_BLOCK.test(box.tag) && !/^(T[DH]|H\d)$/.test(outer)) blocks.push(box);
  }
  return { blocks, inlines };
}

function startTag({ tag, element }: Box, base: string | undefined): string {
  if (tag === 'A') {
    const href = element.getAttribute('href');
    const address = href !== null && URL.canParse(href, base) ? new URL(href, base).href : '';
    return /^(https?|mailto):/.test(address) ? `<a href="${escapeText(address).replaceAll('"', '%22')}">` : '<a>';
  }
  if (tag === 'PRE') {
    const classes = [element.firstElementChild, element, element.parentElement].map((one) => one?.className);
    const language = /\blang(?:uage)?-([\w+#-]+)/.exec(classes.join(' '))?.[1];
    return `<pre><code${language ? ` class="language-${language}"` : ''}>`;
  }
  const start = tag === 'OL' && Number.parseInt(element.getAttribute('start') ?? '', 10);
  return `<${tag.toLowerCase()}${start ? ` start="${start}"` : ''}>`;
}

const endTag = ({ tag }: Box): string => (tag === 'PRE' ? '</code></pre>' : `</${tag.toLowerCase()}>`);

/** Markdown has no merged cells. This counts the empty ones that keep each cell of a table under its heading. */
function cellPadder(): (box: Box) => number {
  let lastRowOfColumn: number[] = [];
  let [row, column] = [0, 0];
  return ({ tag, element }) => {
    if (tag === 'TABLE') lastRowOfColumn = [];
    if (tag === 'TR') [row, column] = [row + 1, 0];
    if (!CELL.test(tag)) return 0;
    const spanOf = (name: string): number => Math.max(1, Math.trunc(Number(element.getAttribute(name))) || 1);
    const from = column;
    while ((lastRowOfColumn[column] ?? 0) >= row) column++;
    for (let more = Math.min(MAX_SPAN, spanOf('colspan')); more-- > 0; )
      lastRowOfColumn[column + more] = row + spanOf('rowspan') - 1;
    return column++ - from;
  };
}

/**
 * Some lines as HTML with only their headings, lists, quotations, tables, code and links, from which an export makes
 * Markdown. Null where they are plain paragraphs. `base` is the address that links are relative to.
 */
export function markupOf(lines: Line[], base: string | undefined): string | null {
  const tables = dataTables(lines);
  const paddingBefore = cellPadder();
  let html = '';
  let isPlain = true;
  let open: Box[] = [];
  const moveTo = (path: Box[], gap = ''): void => {
    let shared = 0;
    while (shared < open.length && open[shared] === path[shared]) shared++;
    html += open.slice(shared).reverse().map(endTag).join('') + gap;
    for (const box of path.slice(shared)) {
      const padding = paddingBefore(box);
      if (padding > 0) html += (startTag(box, base) + endTag(box)).repeat(padding);
      html += startTag(box, base);
      isPlain &&= box.tag === 'P';
    }
    open = path;
  };
  for (const line of lines) {
    const paragraph = { ...line.box, tag: 'P' };
    const before = open;
    for (const [at, { text, box }] of line.pieces.entries()) {
      const { blocks, inlines } = shownPath(box, tables);
      const holder = blocks.at(-1);
      const tag = holder?.tag ?? '';
      const goesOn = holder !== undefined && before.includes(holder);
      if (tag === 'TABLE' || tag === 'TR' || (!text && !CELL.test(tag) && at === 0)) continue;
      const isBare = /^(PRE|T[DH]|H\d)$/.test(tag) || (tag === 'LI' && !goesOn);
      const gap = at === 0 && goesOn && isBare ? '\n' : '';
      moveTo([...blocks, ...(isBare ? [] : [paragraph]), ...inlines], gap);
      html += escapeText(tag === 'PRE' ? text : text.replace(/\s+/g, ' ') || (isBare ? '' : ' '));
    }
  }
  moveTo([]);
  return isPlain ? null : html;
}
