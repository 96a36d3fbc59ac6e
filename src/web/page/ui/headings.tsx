import type { JSX } from 'preact';
import { useTitle } from '../shell/page.ts';

/** A page's title, which also names the browser's tab, and a line on what the page is for. */
export function PageHeading({ title, intro }: { title: string; intro: string }): JSX.Element {
  useTitle(title);
  return (
    <header class="stack tight">
      <h1>{title}</h1>
      <p class="muted">{intro}</p>
    </header>
  );
}

/** The columns from `numbersFrom` on hold numbers. */
export function TableHead({ names, numbersFrom }: { names: string[]; numbersFrom: number }): JSX.Element {
  return (
    <thead>
      <tr>
        {names.map((name, at) => (
          <th key={name} scope="col" class={at >= numbersFrom ? 'number' : undefined}>
            {name}
          </th>
        ))}
      </tr>
    </thead>
  );
}
