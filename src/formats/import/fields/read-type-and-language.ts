import { PAPER_TYPES, type PaperType } from '../../../paper/record.ts';

/**
 * The first that fits decides. A letter is a mark of GB/T 7714 or Web of Science's `PT`, whose `S` is a book series.
 * The four-letter codes are CNKI's databases, as in `CJFD2019`, and the digits its `DataType`.
 */
const TYPE_NAMES: [PaperType, RegExp][] = [
  // A journal prints these, whatever they speak of.
  ['journal', /; proceedings paper|book review|(?:conference|meeting) abstract|(?:clinical|development) conference/],
  ['thesis', /(?<!syn|hypo)thes[ie]s|dissertation|^thes$|[硕博]士|学位|^c[dm]fd|^cdmd|^[d2]$/],
  ['conference', /conference|proceeding|congress|^c(?:onf|paper)$|会议|^[ci]pfd|^cipd|^[c3]$/],
  ['newspaper', /newspaper|^news$|报纸|^ccnd|^[n4]$/],
  ['patent', /patent|^pat$|专利|^s[co][op]d|^p$/],
  ['standard', /standard|^stand$|标准|^sc[sh][fd]|^cisd/],
  ['preprint', /preprint|posted.content|^unp(?:b|d|ublished)|预印|^pp$/],
  ['chapter', /chap|book[ ,_-]*(?:section|part)|^in(?:collection|book|reference)$|章节|析出/],
  ['book', /book|^(?:mv)?collection$|monograph|图书|专著|^[mbs]$/],
  [
    'journal',
    /journal|article|periodical|magazine|review|letter|editorial|erratum|correction|^(?:note|short survey|data paper)$|^(?:e?jour|jfull|mgzn|inpr|j|1)$|[期辑]刊|^(?:cjf|capj|ccjd|dkfx|wwjd)/,
  ],
];

/** The paper's type by any name that a site or format has for it. An unknown name gives `other`. */
export function readType(name: string | undefined): PaperType | undefined {
  const text = name?.normalize('NFKC').trim().toLowerCase();
  if (!text) return undefined;
  return PAPER_TYPES.find((type) => type === text) ?? TYPE_NAMES.find(([, names]) => names.test(text))?.[0] ?? 'other';
}

const english = new Intl.DisplayNames('en', { type: 'language' });
const chinese = new Intl.DisplayNames('zh', { type: 'language' });

/** With the three-letter codes of libraries, which PubMed and Wanfang use. */
const LIBRARY_CODES = {
  zh: 'chi',
  en: 'eng',
  ja: 'jpn',
  ko: 'kor',
  de: 'ger',
  fr: 'fre',
  ru: 'rus',
  es: 'spa',
  pt: 'por',
  it: 'ita',
};

const CODE_BY_NAME = new Map(
  Object.entries(LIBRARY_CODES).flatMap(([code, long]) =>
    [code, long, english.of(code), chinese.of(code), chinese.of(code)?.replace('语', '文')].map((name) => [
      name?.toLowerCase(),
      code,
    ]),
  ),
);

/** The ISO 639-1 code of the first language named. */
export function readLanguage(text: string): string | undefined {
  return CODE_BY_NAME.get(text.toLowerCase().split(/[-_;；, ]/, 1)[0]);
}
