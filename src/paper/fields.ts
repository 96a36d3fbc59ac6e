import type { PaperType, SourceId } from './record.ts';

/** What a field of each kind holds. */
export interface Kinds {
  text: string;
  list: string[];
  /** A list of people, which is cut from a text by other marks than any other list. */
  names: string[];
  count: number;
  flag: boolean;
  type: PaperType;
  positions: number[][];
  sourceIds: SourceId[];
}

/** Which of a paper's records gives a field. Records that tie go by their precedence. */
export type MergeRule =
  | 'first' // any that has it
  | 'specific' // one that says more than `other`
  | 'whole' // a text that is neither cut nor the body's opening
  | 'longest'
  | 'highest'
  | 'joint' // it depends on other fields, so derive/choose-fields.ts must name it
  | 'never'; // it only serves matching or merging, and a paper does not have it

export interface Field {
  kind: keyof Kinds;
  merge: MergeRule;
  en: string;
  zh: string;
  /** Every paper has it, as `null` or `[]` where it is unknown. */
  core?: true;
  /** For the API's schema. */
  about?: string;
}

/**
 * A paper's fields, in the order in which they are shown. The types, the schemas, merging, `edit`, JSON Lines, recipes
 * and the page all follow this table. The page imports it, so it stays plain data.
 */
export const FIELDS = {
  type: { kind: 'type', merge: 'specific', core: true, en: 'Type', zh: '类型' },
  title: { kind: 'text', merge: 'first', core: true, en: 'Title', zh: '题名' },
  titleEn: { kind: 'text', merge: 'first', core: true, en: 'English title', zh: '英文题名' },
  /** In the paper's order. */
  authors: { kind: 'names', merge: 'joint', core: true, en: 'Authors', zh: '作者' },
  authorsEn: { kind: 'names', merge: 'first', en: 'Authors in English', zh: '作者英文名' },
  authorsCut: {
    kind: 'flag',
    merge: 'joint',
    en: 'Some authors missing',
    zh: '作者不全',
    about: 'The sources showed only the first few authors.',
  },
  affiliations: { kind: 'list', merge: 'joint', core: true, en: 'Affiliations', zh: '机构' },
  authorAffiliations: {
    kind: 'positions',
    merge: 'joint',
    en: "Each author's affiliations",
    zh: '作者所属机构',
    about: 'For each author, positions in `affiliations`, from 0.',
  },
  abstract: { kind: 'text', merge: 'whole', core: true, en: 'Abstract', zh: '摘要' },
  abstractEn: { kind: 'text', merge: 'whole', core: true, en: 'English abstract', zh: '英文摘要' },
  opening: {
    kind: 'text',
    merge: 'joint',
    en: 'Opening text',
    zh: '正文开头',
    about: "The body's opening text, where there is no abstract.",
  },
  keywords: { kind: 'list', merge: 'first', core: true, en: 'Keywords', zh: '关键词' },
  keywordsEn: { kind: 'list', merge: 'first', core: true, en: 'English keywords', zh: '英文关键词' },
  /** The journal, meeting or newspaper; for a thesis, the university; for a chapter, the book. */
  venue: { kind: 'text', merge: 'first', core: true, en: 'Venue', zh: '出处' },
  venueEn: { kind: 'text', merge: 'first', en: 'Venue in English', zh: '出处英文名' },
  proceedings: { kind: 'text', merge: 'first', en: 'Proceedings', zh: '论文集' },
  /** `YYYY`, `YYYY-MM` or `YYYY-MM-DD`: as exact as the source is. */
  date: { kind: 'text', merge: 'joint', core: true, en: 'Date', zh: '日期' },
  year: { kind: 'count', merge: 'joint', core: true, en: 'Year', zh: '年份' },
  volume: { kind: 'text', merge: 'joint', core: true, en: 'Volume', zh: '卷' },
  issue: { kind: 'text', merge: 'joint', core: true, en: 'Issue', zh: '期' },
  pages: { kind: 'text', merge: 'joint', core: true, en: 'Pages', zh: '页码' },
  onlineFirst: { kind: 'flag', merge: 'joint', en: 'Online first', zh: '网络首发' },
  /** As printed: 硕士, 博士, PhD. */
  degree: { kind: 'text', merge: 'first', en: 'Degree', zh: '学位' },
  supervisors: { kind: 'names', merge: 'first', en: 'Supervisors', zh: '导师' },
  /** Of a book, or of the book or proceedings that hold the paper. */
  editors: { kind: 'names', merge: 'first', en: 'Editors', zh: '编者' },
  publisher: { kind: 'text', merge: 'first', en: 'Publisher', zh: '出版者' },
  place: { kind: 'text', merge: 'first', en: 'Place', zh: '地点' },
  number: { kind: 'text', merge: 'first', en: 'Number', zh: '编号', about: "A patent's or standard's number." },
  /** Bare, as `10.1000/xyz`. */
  doi: { kind: 'text', merge: 'first', core: true, en: 'DOI', zh: 'DOI' },
  otherDois: { kind: 'list', merge: 'joint', en: 'Other DOIs', zh: '其他 DOI' },
  funds: { kind: 'list', merge: 'longest', core: true, en: 'Funds', zh: '基金' },
  subjects: {
    kind: 'list',
    merge: 'first',
    en: 'Subject headings',
    zh: '主题词',
    about: 'Subject headings, such as MeSH.',
  },
  /** As its database words them: Randomized Controlled Trial, Review. */
  publicationTypes: { kind: 'list', merge: 'first', en: 'Publication types', zh: '出版类型' },
  classCodes: { kind: 'list', merge: 'first', en: 'Class codes', zh: '分类号' },
  issn: { kind: 'text', merge: 'first', en: 'ISSN', zh: 'ISSN' },
  pmid: { kind: 'text', merge: 'first', en: 'PMID', zh: 'PMID' },
  /** ISO 639-1. */
  language: { kind: 'text', merge: 'first', en: 'Language', zh: '语种' },
  citedBy: { kind: 'count', merge: 'highest', core: true, en: 'Cited by', zh: '被引' },
  retracted: { kind: 'flag', merge: 'highest', en: 'Retracted', zh: '已撤稿' },
  /** The works that it cites, each a DOI or a `source:id`. */
  references: { kind: 'list', merge: 'longest', en: 'References', zh: '参考文献' },
  /** The same paper at other sources, where this source names it. */
  sameAs: { kind: 'sourceIds', merge: 'never', en: 'At other sources', zh: '其他来源的同一文献' },
  /** The names of this record's fields that were worked out from a page, and not read by selectors. */
  inferred: { kind: 'list', merge: 'never', en: 'Inferred fields', zh: '推断所得的字段' },
} as const satisfies Record<string, Field>;

export type FieldName = keyof typeof FIELDS;
/** The fields whose entries fit a shape, as in `FieldsLike<{ merge: 'joint' }>`. */
export type FieldsLike<Shape> = { [Name in FieldName]: (typeof FIELDS)[Name] extends Shape ? Name : never }[FieldName];
/** The fields of a record that a paper has too. */
export type PaperField = Exclude<FieldName, FieldsLike<{ merge: 'never' }>>;

export const FIELD_NAMES = Object.keys(FIELDS) as FieldName[];
export const PAPER_FIELDS = FIELD_NAMES.filter((name): name is PaperField => FIELDS[name].merge !== 'never');
export const isList = (name: FieldName): boolean => FIELDS[name].kind === 'list' || FIELDS[name].kind === 'names';
