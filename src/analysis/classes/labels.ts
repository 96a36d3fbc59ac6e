import { cleanText } from '../../../scrapers/kit/text/clean-text.ts';
import { InputError } from '../../errors.ts';

/** Past these, examples are refused. docs/limits.md states them. */
export const CLASS_LIMITS = { examples: 50_000, classes: 300, labelCharacters: 100 } as const;

/** Labels that differ only in letter case, width or spacing are one class. */
export const labelKey = (label: string): string => cleanText(label).normalize('NFKC').toLowerCase();

/** `place` opens the message, if the label is refused. */
export function cleanLabel(typed: string, place = ''): string {
  const label = cleanText(typed);
  if (label.length <= CLASS_LIMITS.labelCharacters) return label;
  throw new InputError(
    `${place}A label may have at most ${CLASS_LIMITS.labelCharacters} characters: "${label.slice(0, 30)}…".`,
  );
}
