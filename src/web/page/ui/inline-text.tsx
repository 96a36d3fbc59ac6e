import type { ComponentChild, ComponentChildren, JSX } from 'preact';
import { factsOf } from '../../../../scrapers/facts.ts';
import type { Range } from '../../../search/search-types.ts';
import { language } from '../shell/preferences.ts';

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

interface OutsideLinkProps {
  href: string | null | undefined;
  class?: string;
  children: ComponentChildren;
}

/** A link to an address that a stranger gave. Anything but http(s) stays plain text. */
export function OutsideLink({ href, class: style, children }: OutsideLinkProps): JSX.Element {
  if (!href || !/^https?:\/\//i.test(href)) return <span class={style}>{children}</span>;
  return (
    <a class={style} href={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

export function sourceName(source: string): string {
  const { labels, shortLabels = labels } = factsOf(source);
  return shortLabels[language.get()];
}

/** The style for an element with `data-source`, from which the theme takes `--source`. */
export function sourceColour(source: string): Record<string, string> {
  const { colour } = factsOf(source);
  return colour ? { '--source-light': colour.light, '--source-dark': colour.dark } : {};
}

export function SourceName({ source }: { source: string }): JSX.Element {
  return (
    <span class="source" data-source={source} style={sourceColour(source)}>
      {sourceName(source)}
    </span>
  );
}
