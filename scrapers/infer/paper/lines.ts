import type { CheerioAPI } from 'cheerio';
import { cleanText } from '../../kit/text/clean-text.ts';
import { type Elements, HIDDEN } from '../../kit/text/elements.ts';
import { type Label, labelOf, splitLabel } from '../labels.ts';

type Element = Elements[number];
type AnyNode = Element['children'][number];

/** A run of text with no tag in it, or all the text of one link. It keeps the spaces around it. */
export interface Piece {
  text: string;
  link?: Element;
  /** A superscript: in a byline it is a footnote mark, and elsewhere an exponent. */
  isRaised?: boolean;
}

/** What a reader sees as one line or paragraph. */
export interface Line {
  text: string;
  pieces: Piece[];
  stretches: Stretch[];
  block: Element;
  /** From 1 for `<h1>`. */
  heading?: number;
}

const BLOCK =
  /^(?:p|div|li|[uod]l|d[dt]|t[rdh]|table|caption|h[1-6r]|br|section|article|header|aside|main|form|blockquote|address|center|fig\w+|summary|details|legend|pre|body)$/;
const UNSEEN = `${HIDDEN}, head, script, style, noscript, template, svg, select, textarea, iframe, nav`;
/** These set a word apart without ending it, as in `TiO<sub>2</sub>` or a highlighted term. */
const WITHIN_WORD = /^(?:sub|mark|i)$/;

/** A paper's own record is near the top, however long its text or its references are. */
const MAX_LINES = 3000;
const MAX_LINE_LENGTH = 20_000;

export const labelIn = ({ stretches }: Line): Label | undefined => stretches[0]?.label;
export const textOfPieces = (pieces: readonly Piece[]): string => cleanText(pieces.map(({ text }) => text).join(''));

/** A page's visible lines, in order. */
export function linesOf($: CheerioAPI): Line[] {
  const unseen = new Set<AnyNode>($(UNSEEN).toArray());
  const lines: Line[] = [];
  let pieces: Piece[] = [];
  let isJoined = false;
  type Place = Pick<Line, 'block' | 'heading'> & Omit<Piece, 'text'>;
  const endLine = ({ block, heading }: Place): void => {
    const text = textOfPieces(pieces);
    if (text && text.length <= MAX_LINE_LENGTH && lines.length < MAX_LINES) {
      lines.push({ text, pieces, stretches: stretchesOf({ text, pieces }), block, heading });
    }
    pieces = [];
  };
  const addText = (text: string, { link, isRaised }: Place): void => {
    const last = pieces.at(-1);
    const goesOn = last?.link === link && last?.isRaised === isRaised && (link || isJoined);
    if (last && (goesOn || !text.trim())) last.text += text;
    else if (text.trim()) pieces.push({ text, link, isRaised });
    isJoined = false;
  };
  const visit = (node: AnyNode, place: Place): void => {
    if (node.nodeType === 3) addText(node.data, place);
    if (!('attribs' in node) || unseen.has(node)) return;
    const { name } = node;
    const isBlock = BLOCK.test(name);
    const inner = { ...place };
    if (isBlock) inner.block = node;
    if (/^h[1-6]$/.test(name)) inner.heading = Number(name[1]);
    if (name === 'a' || name === 'button') inner.link ??= node;
    if (name === 'sup') inner.isRaised = true;
    const joins = WITHIN_WORD.test(name) && node.children.length > 0;
    if (isBlock) endLine(place);
    isJoined ||= joins;
    for (const child of node.children) visit(child, inner);
    isJoined ||= joins;
    if (isBlock) endLine(inner);
  };
  for (const body of $('body').toArray()) visit(body, { block: body });
  return lines;
}

/** An element and all that hold it, from the inside out. */
export function holdersOf(element: Element): AnyNode[] {
  const holders: AnyNode[] = [];
  for (let node: AnyNode | null = element; node; node = node.parent) holders.push(node);
  return holders;
}

export const isInside = (line: Line, holder: AnyNode): boolean => holdersOf(line.block).includes(holder);

/** A stretch of a line: a label with what follows it, or what stands before any label. */
export interface Stretch {
  label?: Label;
  pieces: Piece[];
}

/** Cuts before a label that stands inside a run of text, as in `Volume: 35, Issue: 5`. */
const BEFORE_LABEL = /(?<=[\s,;，；。|])(?=(?:\p{sc=Han}{1,8}|[A-Za-z]{3,12}) ?[:：])|(?=【)/u;

function cutAtLabels(piece: Piece): Piece[] {
  if (splitLabel(piece.text)?.label === 'abstract' && !piece.text.includes('关键')) return [piece];
  const texts: string[] = [];
  for (const part of piece.text.split(BEFORE_LABEL)) {
    // The last word of `Publication Date:` is a label too, and so is that of `Current Version Published:`.
    const opens = splitLabel(part) && !/[A-Za-z] $/.test(texts.at(-1)?.slice(-2) ?? '');
    if (opens || texts.length === 0) texts.push(part);
    else texts[texts.length - 1] += part;
  }
  return texts.map((text) => ({ ...piece, text }));
}

/** A line cut at its labels. A label needs a colon or brackets, unless it opens the line in an element of its own. */
function stretchesOf(line: Pick<Line, 'text' | 'pieces'>): Stretch[] {
  if (labelOf(line.text)) return [{ label: labelOf(line.text), pieces: [] }];
  const stretches: Stretch[] = [];
  const pieces = line.pieces.flatMap(cutAtLabels);
  for (const [at, piece] of pieces.entries()) {
    const current = stretches.at(-1);
    const standsAlone = (at === 0 && !piece.link) || /^\s*[:：]/.test(pieces[at + 1]?.text ?? '');
    const bare = standsAlone ? labelOf(piece.text.trim()) : undefined;
    const opening = bare ? { label: bare, value: '' } : splitLabel(piece.text);
    // An abstract has labels of its own, such as `Subjects:`.
    const isInAbstract = current?.label === 'abstract' && opening?.label !== 'keywords';
    if (opening && !isInAbstract) {
      const text = opening.value + (/\s$/.test(piece.text) ? ' ' : '');
      stretches.push({ label: opening.label, pieces: opening.value ? [{ ...piece, text }] : [] });
    } else if (!current) stretches.push({ pieces: [piece] });
    else if (current.pieces.length > 0) current.pieces.push(piece);
    else if (!/^[\s:：]*$/.test(piece.text))
      current.pieces.push({ ...piece, text: piece.text.replace(/^\s*[:：]/, '') });
  }
  return stretches;
}

const OTHER_WORKS =
  /^(?:\d{1,2}\.? ?)?(?:(?:二级|主要)?(?:参考|參考|引证|引證|共引|同被引|施引|被引|引用|相似|相关|相關|関連|同类|推荐|热门|最新)(?:文献|文獻|文章|论文|論文|記事|阅读|推荐|作者|学者)|引文网络|读者推荐|编辑推荐|为[你您]推荐|猜你喜欢|延伸閱讀|references?|bibliography|(?:literature|works) cited|cited by|citing (?:articles|literature)|(?:related|similar|recommended(?! citation)|suggested(?! citation)|latest|popular|trending|most (?:read|cited|viewed))(?: \w+){0,5}|recommendations|(?:people|readers|others) also \w+|you (?:may|might) also \w+|more (?:from|like) .{1,30})[\s:：(（[\d\])）]*(?:更多|more|see all)?[\s>»]*$/i;
const TAB_LENGTH = 14;

/** A row of tabs names the references before the abstract has come. */
function isTab(lines: Line[], at: number): boolean {
  const following = lines.slice(at + 1, at + 12);
  const next = following.find(
    (line) => labelIn(line) === 'abstract' || line.text.length > TAB_LENGTH * (/^[ -~]+$/.test(line.text) ? 2 : 1),
  );
  return next !== undefined && labelIn(next) === 'abstract';
}

/** The lines that are not under a heading such as "References" or "相似文献". Such a part ends where its box does. */
export function withoutOtherWorks(lines: Line[]): Line[] {
  const kept: Line[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] as Line;
    if (!OTHER_WORKS.test(line.text.slice(0, 80))) kept.push(line);
    else if (!isTab(lines, at)) {
      const first = lines.slice(at + 1, at + 12).find(({ text }) => text.length > 8);
      const box = first && holdersOf(line.block).find((holder) => isInside(first, holder));
      // A link in a menu heads nothing, and the page's own heading ends whatever came before.
      if (!box || (!line.heading && line.pieces.every(({ link }) => link))) continue;
      while (lines[at + 1] && lines[at + 1]?.heading !== 1 && isInside(lines[at + 1] as Line, box)) at++;
    }
  }
  return kept;
}
