import type { JSX } from 'preact';
import { factsOf } from '../../../../scrapers/facts.ts';
import { language } from '../shell/preferences.ts';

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
