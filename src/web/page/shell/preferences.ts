import { useLayoutEffect, useState } from 'preact/hooks';
import { CITATION_STYLES } from '../../../formats/export/formats.ts';
import { type Value, word } from '../../../words/message.ts';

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

/**
 * An area's words in both languages, read in the current one. The compiler holds `en` to the shape of `zh`.
 * @example const t = translated({ zh: { papers: (n: number) => `${n} 篇` }, en: { papers: (n) => `${n} papers` } });
 */
export function translated<Words extends object>(words: { zh: Words; en: NoInfer<Words> }): Words {
  return new Proxy(words.zh, { get: (_, key) => words[language.get()][key as keyof Words] });
}

/** A message in the current language. Call it while drawing, so that a switch of language rewords what is on screen. */
export const worded = (said: Value): string => word(said, language.get(), 'page');

export const locale = (): string => (language.get() === 'zh' ? 'zh-CN' : 'en');
export function dateAndTime(iso: string): string {
  return new Date(iso).toLocaleString(locale(), { dateStyle: 'medium', timeStyle: 'short' });
}

/** The `lang` of a paper's text, which picks its fonts and a screen reader's voice. */
export const languageOf = (text: string): string => (/\p{Script=Han}/u.test(text) ? 'zh-CN' : 'en');
