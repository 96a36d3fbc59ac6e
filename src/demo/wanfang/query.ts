import {
  ANY_FIELD,
  allOf,
  BadQueryError,
  type Condition,
  everyWord,
  type Field,
  type Grammar,
  parseExpression,
  phrase,
  published,
  SUBJECT,
  where,
} from '../engine/condition.ts';
import { resourceTypeOf } from './messages.ts';

export interface WanfangQuery {
  scope: string;
  text: string;
  filters: { field: string; values: string[] }[];
  page: number;
  size: number;
}

/** The fields that are known to work in an expression. */
export const FIELDS = new Map<string, Field[]>([
  ['主题', SUBJECT],
  ['题名或关键词', ['title', 'keyword']],
  ['题名', ['title']],
  ['作者', ['author']],
  ['第一作者', ['firstAuthor']],
  ['作者单位', ['affiliation']],
  ['关键词', ['keyword']],
  ['摘要', ['abstract']],
  ['中图分类号', ['classCode']],
  ['DOI', ['doi']],
  ['会议名称', ['venue']],
]);

const GRAMMAR: Grammar = {
  token:
    /(?:(?<connective>(?:and|or|not)(?=[ ("]))|(?<open>\()|(?<close>\))|(?<field>[^ ()":]{1,20}:(?=[ (]|")|(?:主题|题名|题名或关键词|(?:第一)?作者|作者单位|关键词|摘要|中图分类号|DOI|会议名称|学位年度):)|"(?<quoted>[^"]*)"|(?<bare>[^ ()"]+)) ?/iy,
  connectives: { and: 'and', or: 'or', not: 'not' },
  andFirst: true,
  condition({ field, text, quoted }) {
    const name = field.slice(0, -1).toUpperCase();
    if (name === '学位年度') {
      const [from = '', to = from] = text.split('-');
      return allOf([where((paper) => paper.type === 'thesis'), published(from, to)]);
    }
    const fields = name ? FIELDS.get(name) : ANY_FIELD;
    if (!fields) throw new BadQueryError(`Unknown field ${name}`);
    const condition = phrase(fields, text, quoted);
    return name === '会议名称' ? allOf([where((paper) => paper.type === 'conference'), condition]) : condition;
  },
};

function textCondition(text: string): Condition {
  try {
    return parseExpression(text, GRAMMAR);
  } catch (error) {
    // A plain phrase may hold a stray bracket, quote or colon.
    if (error instanceof BadQueryError && !/:[("]/.test(text)) return everyWord(ANY_FIELD, text);
    throw error;
  }
}

export function conditionOf({ scope, text, filters }: WanfangQuery): Condition {
  const filtered = filters.map(({ field, values }) => {
    if (field === 'Date') return published(values[0] ?? '', values[1] ?? '');
    if (field === 'PublishYear') return where((paper) => values.includes(String(paper.year)));
    if (field === 'Type') return where((paper) => values.includes(resourceTypeOf(paper)));
    throw new BadQueryError(`Unknown filter ${field}`);
  });
  const inScope = where((paper) => scope === 'paper' || scope === resourceTypeOf(paper).toLowerCase());
  return allOf([inScope, ...filtered, textCondition(text)]);
}
