import { type Value, word } from '../../../words/message.ts';
import { language } from './preferences.ts';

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
