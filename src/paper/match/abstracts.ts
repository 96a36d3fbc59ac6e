import { hasHan, squash } from '../fold.ts';
import { abstractOrOpening } from '../wholeness.ts';
import { gramsOf, likeness } from './likeness.ts';

/** `same`: one text. `alike`: revised, or two papers written from one template. */
export type AbstractRelation = 'same' | 'alike' | 'differ' | 'unknown';

export interface Abstract {
  text: string;
  /** It is the body's first lines, which say nothing of another source's real abstract. */
  isOpening: boolean;
}

const MAX_LENGTH = 800;
const MIN_LENGTH = 30;
const MIN_DIGITS = 6;

export function readAbstract(abstract = '', opening = ''): Abstract | undefined {
  const given = abstract ? abstractOrOpening(abstract) : { opening };
  const text = squash((given.abstract ?? given.opening ?? '').slice(0, MAX_LENGTH));
  return text.length < MIN_LENGTH ? undefined : { text, isOpening: !given.abstract };
}

export function relateAbstracts(a: Abstract | undefined, b: Abstract | undefined): AbstractRelation {
  if (!a || !b || hasHan(a.text) !== hasHan(b.text)) return 'unknown';
  // Either may be cut.
  const length = Math.min(a.text.length, b.text.length);
  const [x, y] = [a.text.slice(0, length), b.text.slice(0, length)];
  if (x === y) return 'same';
  const size = hasHan(x) ? 2 : 5;
  const alike = likeness(gramsOf(x, size), gramsOf(y, size));
  // Sister papers share their wording and their years, but not their results.
  const figures = (text: string): string => text.replace(/(?:19|20)\d\d|\D+/g, '');
  const [p, q] = [figures(x), figures(y)];
  if (alike >= 0.9 && p.length >= MIN_DIGITS && q.length >= MIN_DIGITS && (p.startsWith(q) || q.startsWith(p)))
    return 'same';
  if (alike >= 0.55) return 'alike';
  return alike < 0.3 && a.isOpening === b.isOpening ? 'differ' : 'unknown';
}
