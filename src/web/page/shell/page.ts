import type { FunctionComponent } from 'preact';
import { useEffect } from 'preact/hooks';

export interface Page {
  /** It may end in `/:id`, a number that the view is given. */
  path: string;
  view: FunctionComponent<{ id: number }>;
  /** What its link in the masthead says, if it has one. */
  tab?: FunctionComponent;
  /** For a page with no tab, the path of the tab that it belongs under. */
  under?: string;
}

/** Names the browser's tab. Until there is a title, the served one stays. */
export function useTitle(title: string | undefined): void {
  useEffect(() => {
    if (title) document.title = `${title} · 四库 Siku`;
  }, [title]);
}
