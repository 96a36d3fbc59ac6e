import { useLayoutEffect, useState } from 'preact/hooks';
import { CITATION_STYLES } from '../../../formats/export/formats.ts';

export interface Store<Value> {
  get(): Value;
  set(value: Value): void;
  /** The value, for a component that should be drawn again when it changes. */
  use(): Value;
}

/** A value that the whole page shares. */
export function createStore<Value>(initial: Value): Store<Value> {
  let current = initial;
  const listeners = new Set<(value: Value) => void>();
  return {
    get: () => current,
    set(value) {
      current = value;
      for (const listener of listeners) listener(value);
    },
    use: function useStore() {
      const [, redraw] = useState(current);
      useLayoutEffect(() => {
        listeners.add(redraw);
        redraw(current);
        return () => void listeners.delete(redraw);
      }, []);
      return current;
    },
  };
}

/** A choice that this browser remembers. `?name=value` in the address sets it too. */
export function preference<Value extends string>(
  name: string,
  values: readonly Value[],
  fallback: Value,
): Store<Value> {
  const key = `siku-${name}`;
  const inAddress = values.find((value) => value === new URLSearchParams(location.search).get(name));
  if (inAddress) localStorage.setItem(key, inAddress);
  const store = createStore(values.find((value) => value === localStorage.getItem(key)) ?? fallback);
  return {
    ...store,
    set(value) {
      localStorage.setItem(key, value);
      store.set(value);
    },
  };
}

export const language = preference('lang', ['zh', 'en'], navigator.language.startsWith('zh') ? 'zh' : 'en');
export const theme = preference('theme', ['light', 'dark', 'system'], 'system');

const prefersDark = matchMedia('(prefers-color-scheme: dark)');
export const systemTheme = createStore<'light' | 'dark'>(prefersDark.matches ? 'dark' : 'light');
prefersDark.addEventListener('change', ({ matches }) => systemTheme.set(matches ? 'dark' : 'light'));

/** The style last chosen on a paper's page, which the lists' buttons copy too. */
export const citationStyle = preference('style', CITATION_STYLES, CITATION_STYLES[0]);
