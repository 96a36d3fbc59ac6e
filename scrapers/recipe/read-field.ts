import { z } from 'zod';
import { cleanText } from '../kit/text/clean-text.ts';
import type { Elements } from '../kit/text/elements.ts';
import { readJson } from '../kit/text/values.ts';
import type { Field, Rule } from './field-schema.ts';
import { valuesAt } from './json-path.ts';

type Node = ReturnType<Elements['contents']>[number];

/** The element that stands for a shadow root, inside its host. */
export const SHADOW_ROOT = 'shadow-root';
const UNREAD = new Set(['script', 'style', 'noscript', 'template', 'svg']);
const CELLS = new Set(['td', 'th']);
const BLOCKS = new Set(
  `address article aside blockquote br dd details div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6 header hr li
   main nav ol p pre section summary table tr ul`.split(/\s+/),
);

const isShadowRoot = (node: Node): boolean => 'attribs' in node && node.name === SHADOW_ROOT;

/** The nodes that are drawn inside one: a host shows its shadow root, and a slot what the host has for it. */
function shownIn(node: Node | undefined): Node[] {
  if (!node || !('children' in node)) return [];
  const last = node.children.at(-1);
  if (last && isShadowRoot(last)) return [last];
  if (!('attribs' in node) || node.name !== 'slot') return node.children;
  let root = node.parent;
  while (root && !isShadowRoot(root)) root = root.parent;
  const slotOf = (child: Node): string => ('attribs' in child && child.attribs.slot) || '';
  const given = root?.parent?.children.filter((child) => child !== root && slotOf(child) === (node.attribs.name ?? ''));
  return given?.length ? given : node.children;
}

/** An element's text, a line for each block. Hidden parts are read too: sites fold away authors and long abstracts. */
function elementText(element: Elements, omit?: string): string {
  const omitted = new Set<Node>(omit ? element.find(omit).toArray() : []);
  const pieces: string[] = [];
  const read = (nodes: Node[], keepsLines: boolean): void => {
    for (const node of nodes) {
      if (node.nodeType === 3) pieces.push(keepsLines ? node.data : node.data.replaceAll('\n', ' '));
      if (!('attribs' in node) || UNREAD.has(node.name) || omitted.has(node)) continue;
      const edge = BLOCKS.has(node.name) ? '\n' : CELLS.has(node.name) ? ' ' : '';
      pieces.push(edge);
      read(shownIn(node), keepsLines || node.name === 'pre');
      pieces.push(edge);
    }
  };
  read(shownIn(element[0]), element[0]?.name === 'pre');
  return pieces.join('').split('\n').map(cleanText).filter(Boolean).join('\n');
}

/** A row or a whole page, in either format. */
export type Scope = { element: Elements } | { json: unknown };

const anyJson = z.unknown();
export const jsonIn = (text: string | undefined): unknown => readJson(text, anyJson);

function textsAt(json: unknown, path: string): string[] {
  const values = valuesAt(json, path).flat();
  return values.flatMap((value) => (value === undefined || typeof value === 'object' ? [] : String(value)));
}

function textOfMatch(match: Elements, { attribute, omit, json, pattern, type }: Rule, isLink: boolean): string {
  if (attribute) return match.attr(attribute.toLowerCase()) ?? '';
  if (match[0]?.name === 'meta') return match.attr('content') ?? '';
  if (match[0]?.name === 'input') return match.attr('value') ?? '';
  if (json !== undefined) return match.text();
  if (type === 'date' && !pattern && match.attr('datetime')) return match.attr('datetime') as string;
  if (type === 'url' && match.attr('src')) return match.attr('src') as string;
  // The words of a link are no address, unless the rule makes one of them.
  if (isLink)
    return (
      match.attr('href') ??
      match.children(SHADOW_ROOT).find('a').attr('href') ??
      (pattern || /^\s*https?:/.test(match.text()) ? match.text() : '')
    );
  return elementText(match, omit);
}

function* foundTexts(scope: Scope, rule: Rule, isLink: boolean): Generator<string> {
  const { value, css, json } = rule;
  if (value !== undefined) return yield value;
  if ('json' in scope) return yield* textsAt(scope.json, json ?? '$');
  const inside = css ? scope.element.find(css) : scope.element;
  const matches = css && inside.length === 0 ? scope.element.filter(css) : inside;
  for (let at = 0; at < matches.length; at++) {
    const text = textOfMatch(matches.eq(at), rule, isLink && !rule.template);
    if (json === undefined) yield text;
    else yield* textsAt(jsonIn(text), json);
  }
}

function refined(text: string, { pattern, template }: Rule, isLink: boolean): string {
  let kept = text.trim();
  if (pattern) {
    const matcher = pattern.matcher(kept);
    kept = (matcher.find() && matcher.group(Math.min(1, matcher.groupCount()))?.trim()) || '';
  }
  if (!cleanText(kept)) return '';
  if (!template) return kept;
  // After a "?", an "&" in the value would start another parameter.
  const isParameter = isLink && template.split('{}', 1)[0]?.includes('?');
  return template.replaceAll('{}', () => (isParameter ? new URLSearchParams([['', kept]]).toString().slice(1) : kept));
}

export const givesList = (field: Field): boolean => field.some(({ list, split }) => list ?? split !== undefined);

/** A field's values, by the first of its rules that finds any. Unless `isList`, only the first value is looked for. */
export function readField(scope: Scope, field: Field, { isList = false, isLink = false } = {}): string[] {
  for (const rule of field) {
    const values: string[] = [];
    for (const text of foundTexts(scope, rule, isLink)) {
      for (const part of rule.split ? text.split(rule.split) : [text]) {
        const value = refined(part, rule, isLink);
        if (value && !isList) return [value];
        if (value) values.push(value);
      }
    }
    if (values.length > 0) return values;
  }
  return [];
}
