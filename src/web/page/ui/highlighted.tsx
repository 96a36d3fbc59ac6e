import type { ComponentChild, JSX } from 'preact';
import type { Range } from '../../../search/search-types.ts';

interface HighlightedProps {
  text: string;
  ranges?: Range[];
  /** Starts at most this many characters before the first match, so that a clamped text shows it. */
  lead?: number;
}

export function Highlighted({ text, ranges = [], lead }: HighlightedProps): JSX.Element {
  const first = ranges[0]?.[0] ?? 0;
  let at = 0;
  if (lead !== undefined && first > lead) {
    const clause = text.slice(first - lead, first).search(/[。；，！？.;, ]/);
    at = clause < 0 ? first : first - lead + clause + 1;
  }
  const parts: ComponentChild[] = at > 0 ? ['…'] : [];
  for (const [start, end] of ranges) {
    parts.push(text.slice(at, start), <mark>{text.slice(start, end)}</mark>);
    at = end;
  }
  return (
    <>
      {parts}
      {text.slice(at)}
    </>
  );
}
