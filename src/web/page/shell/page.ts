import type { FunctionComponent } from 'preact';
import { useEffect, useLayoutEffect } from 'preact/hooks';

export interface Page {
  /** It may end in `/:id`, a number that the view is given. */
  path: string;
  view: FunctionComponent<{ id: number }>;
  /** What its link in the masthead says, if it has one. */
  tab?: FunctionComponent;
  /** For a page with no tab, the path of the tab that it belongs under. */
  under?: string;
}

/** Listens to the whole window for as long as the component is shown. */
export function useListener<Name extends keyof WindowEventMap>(name: Name, on: (event: WindowEventMap[Name]) => void) {
  useLayoutEffect(() => {
    addEventListener(name, on);
    return () => removeEventListener(name, on);
  });
}

/** Names the browser's tab. Until there is a title, the served one stays. */
export function useTitle(title: string | undefined): void {
  useEffect(() => {
    if (title) document.title = `${title} · 四库 Siku`;
  }, [title]);
}
