import { cleanText } from '../../kit/text/clean-text.ts';
import { type Label, labelOf } from '../labels.ts';
import { type Box, boxesIn, rawText, share, textIn, textWith } from './outline.ts';
import type { Table } from './rank.ts';
import { isWithin, ownSize, type Slot } from './slots.ts';

/** One text from each row, taken from the same place: an element, a line, a part of a line, or the links of one kind. */
export interface Strand {
  /** They hold `EDGE` where two elements meet. */
  texts: string[];
  slot?: Slot;
  label?: Label;
}

/** Sites set names side by side with nothing between them. It is a noncharacter, which no page holds. */
export const EDGE = '\uffff';
const MAX_PARTS = 8;
const MAX_STRAND_SIZE = 3000;

export const hasText = (text: string): boolean => /[^\s\uffff]/.test(text);
export const plain = (text: string): string => cleanText(text.replaceAll(EDGE, ' '));

/** A box's text with its edges marked, without footnote marks, and with a line break in place of `omitted`. */
function markedText(box: Box, omitted?: Box): string {
  if (box === omitted) return '\n';
  if (box.tag === 'sup') return EDGE;
  if (box.size > MAX_STRAND_SIZE) return '';
  // Elements are apart unless words or commas show how to read them, or they are a given name and a surname.
  const isName =
    box.children.length <= 3 &&
    box.size < 40 &&
    /\p{Ll}/u.test(textIn(box)) &&
    box.children.every((child) => /^[\p{sc=Latin}'’-]+(?: ?\p{Lu}?\.| \p{Lu})*$/u.test(textIn(child)));
  const isBare = ownSize(box) === 0 && !isName && !/,/.test(textWith(box, () => ''));
  return textWith(box, (child) => {
    const text = markedText(child, omitted);
    const isApart = child.tag === 'a' || (isBare && box.tag !== 'a') || /[:：]\s*$/.test(rawText(child).slice(0, 40));
    return isApart ? EDGE + text + EDGE : text;
  });
}

export const linesOf = (text: string): string[] => text.split('\n').filter((line) => /[\p{L}\d]/u.test(line));
const COLON = /[:：】]/g;

/** A line cut at each label in it. What comes before the first has none. */
function labelledParts(line: string): { label?: Label; text: string }[] {
  const parts: { label?: Label; text: string }[] = [];
  let [from, label]: [number, Label?] = [0];
  for (const { index } of line.slice(0, 600).matchAll(COLON)) {
    const offset = Math.max(from, index - 30);
    const before = line.slice(offset, index);
    const starts = [...before.matchAll(/(?<=^|[\s\uffff|,;，；.【])[\p{L}]/gu)].map((match) => match.index);
    const start = starts.find(
      (at) =>
        !before
          .slice(at)
          .replace(/[\s\uffff]+$/, '')
          .includes(EDGE) &&
        !/[\d.,;]/.test(before.slice(at)) &&
        labelOf(before.slice(at)),
    );
    if (start === undefined) continue;
    parts.push({ label, text: line.slice(from, offset + start).replace(/【$/, '') });
    [from, label] = [index + 1, labelOf(before.slice(start))];
  }
  return [...parts, { label, text: line.slice(from) }];
}

/** What each row says after labels such as 作者：, wherever they stand in it. */
function labelledStrands({ rows, titleBoxes, slots }: Table): Strand[] {
  const strands = new Map<Label, Strand>();
  for (const [at, row] of rows.entries()) {
    const parts = row.flatMap((box) => linesOf(markedText(box, titleBoxes[at]))).flatMap(labelledParts);
    const said = parts.filter(({ label, text }) => label || hasText(text));
    for (const [place, { label, text }] of said.entries()) {
      if (!label) continue;
      const slot = slots.find((one) => one.label && labelOf(one.label) === label);
      const strand = strands.get(label) ?? { label, slot, texts: rows.map(() => '') };
      const next = said[place + 1];
      strand.texts[at] ||= hasText(text) ? text : next && !next.label ? next.text : '';
      strands.set(label, strand);
    }
  }
  return [...strands.values()];
}

/** Links that lead to the same kind of page, such as an author's, whatever they are wrapped in. */
function linkStrands({ rows, titleBoxes }: Table): Strand[] {
  const strands = new Map<string, Strand>();
  for (const [at, row] of rows.entries()) {
    for (const link of row.flatMap((box) => boxesIn(box))) {
      if (link.tag !== 'a' || link.size === 0 || link === titleBoxes[at]) continue;
      const [kind = ''] =
        /^(?:\w*:?\/\/[^/]*)?\/?[a-z_:./-]*[/?(](?:\w+=)?/i.exec(link.element.attribs.href ?? '') ?? [];
      const key = `${kind} ${link.classes[0]} ${link.parent?.classes[0]}`;
      if (!strands.has(key) && strands.size > 4 * MAX_PARTS) continue;
      const strand = strands.get(key) ?? { texts: rows.map(() => '') };
      strand.texts[at] += markedText(link) + EDGE;
      strands.set(key, strand);
    }
  }
  return [...strands.values()];
}

function cut(strand: Strand, split: (text: string) => string[]): Strand[] {
  const parts = strand.texts.map(split);
  if (share(parts, (own) => own.length > 1) < 0.5) return [];
  return Array.from({ length: MAX_PARTS }, (_, at) => ({ ...strand, texts: parts.map((own) => own[at] ?? '') }));
}

/** All the ways to read a field from some rows, besides the title: labelled ones, then wholes before their parts. */
export function strandsOf(table: Table): Strand[] {
  const { slots, title, titleBoxes } = table;
  const unlabelled = (text: string): string =>
    linesOf(text)
      .map((line) => labelledParts(line)[0]?.text)
      .join('\n');
  const fromSlots = slots.flatMap((slot): Strand[] => {
    if (slot.fill === 0 || (slot !== title && isWithin(slot, title))) return [];
    const texts = slot.boxes.map((own, at) => own.map((box) => markedText(box, titleBoxes[at])).join(EDGE));
    const isCell = slot.parent && !slot.parent.parent;
    const label = labelOf(slot.heading ?? '');
    if (label && label !== 'title') return isCell ? [{ slot, texts, label }] : [];
    for (let above = slot.parent; above; above = above.parent) if (labelOf(above.label ?? '')) return [];
    const whole = { slot, texts: texts.map(unlabelled) };
    const hasOwnText = share(slot.boxes, ([box]) => box && ownSize(box) > 0) > 0.3;
    const lines = hasOwnText ? cut(whole, linesOf) : [];
    // A periodical's link may have a line of its own, above its numbers.
    const joined = whole.texts.map((text) => text.replace(/\uffff\s*\n\s*(?=\d{4}|vol)/i, ' '));
    if (joined.some((text, at) => text !== whole.texts[at])) lines.push(...cut({ slot, texts: joined }, linesOf));
    const bare = slot.boxes.map(([box]) => (box && box.size < MAX_STRAND_SIZE ? textWith(box, () => '\n') : ''));
    const runs = hasOwnText && slot.children.length > 0 ? cut({ slot, texts: bare.map(unlabelled) }, linesOf) : [];
    // Names and a year may be a run of like elements.
    const sorted = (slot.isList ? [false, true] : []).map((hasYear) => ({
      slot,
      texts: slot.boxes.map((own) =>
        own.flatMap((box) => (/\d{4}/.test(textIn(box)) === hasYear ? markedText(box) : [])).join(EDGE),
      ),
    }));
    const wholes = isWithin(title, slot) && !hasOwnText ? [] : [whole, ...lines, ...runs, ...sorted];
    return [
      ...wholes,
      ...wholes.flatMap((strand) =>
        cut(strand, (text) => (text.includes('\n') ? [] : text.split(/\s[-–—|][\s\uffff]/))),
      ),
    ];
  });
  return [...labelledStrands(table), ...fromSlots, ...linkStrands(table)].filter(({ texts }) => texts.some(hasText));
}
