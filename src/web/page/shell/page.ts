import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';

/** Listens to the whole window for as long as the component is shown. */
export function useListener<Name extends keyof WindowEventMap>(name: Name, on: (event: WindowEventMap[Name]) => void) {
  const latest = useRef(on);
  latest.current = on;
  useLayoutEffect(() => {
    const listener: typeof on = (event) => latest.current(event);
    addEventListener(name, listener);
    return () => removeEventListener(name, listener);
  }, []);
}

/** Names the browser's tab. Until there is a title, the served one stays. */
export function useTitle(title: string | undefined): void {
  useEffect(() => {
    if (title) document.title = `${title} · 四库 Siku`;
  }, [title]);
}
