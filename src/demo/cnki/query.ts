import { z } from 'zod';
import {
  ANY_FIELD,
  allOf,
  anyOf,
  BadQueryError,
  type Condition,
  type Field,
  type Grammar,
  not,
  parseExpression,
  published,
  SUBJECT,
  typed,
  where,
} from '../engine/condition.ts';
import { isForeign } from '../papers/paper.ts';
import { classesOf, crossIdsOf, dbCodeOf, type Edition } from './edition.ts';
import { categoriesOf } from './facets.ts';

export const BAD_FIELD = '参数校验';

/** The search box's fields: code, label, operator, and what is searched. */
export const BOX_FIELDS: [string, string, string, Field[]][] = [
  ['SU', '主题', 'TOPRANK', SUBJECT],
  ['TKA', '篇关摘', 'TOPRANK', SUBJECT],
  ['KY', '关键词', 'DEFAULT', ['keyword']],
  ['TI', '篇名', 'TOPRANK', ['title']],
  ['FT', '全文', 'TOPRANK', ANY_FIELD],
  ['AU', '作者', 'DEFAULT', ['author']],
  ['FI', '第一作者', 'DEFAULT', ['firstAuthor']],
  ['RP', '通讯作者', 'DEFAULT', ['firstAuthor']],
  ['AF', '作者单位', 'FUZZY', ['affiliation']],
  ['FU', '基金', 'FUZZY', ['fund']],
  ['AB', '摘要', 'TOPRANK', ['abstract']],
  ['CO', '小标题', 'TOPRANK', []],
  ['RF', '参考文献', 'TOPRANK', ['reference']],
  ['CLC', '分类号', 'SUFFIX', ['classCode']],
  ['LY', '文献来源', 'TOPRANK', ['venue']],
  ['DOI', 'DOI', 'PREFIX', ['doi']],
];

const FIELDS = new Map<string, Field[]>([
  ...BOX_FIELDS.map(([code, , , fields]) => [code, fields] as const),
  ['SN', ['issn']],
  ['FAF', ['firstAffiliation']],
  ['CN', []],
  ['QKLM', []],
]);

export function textCondition(code: string, text: string, exact: boolean): Condition {
  const fields = FIELDS.get(code);
  if (!fields) throw new BadQueryError(BAD_FIELD);
  return typed(fields, text, exact);
}

export const BAD_QUERY = '查询对象结构错误';

/** Between the longest expression known to work and the shortest known to give "no data". */
const MAX_EXPRESSION_LENGTH = 4000;

function comparison(field: 'year' | 'citedBy', operator: string, bound: number): Condition {
  return where((paper) => {
    const value = paper[field];
    return value !== undefined && operator.includes(value === bound ? '=' : value < bound ? '<' : '>');
  });
}

const GRAMMAR: Grammar = {
  token:
    /(?<connective>(?<= )(?:AND|OR|NOT)(?= )|(?<=['")] ?)[+*-]|\+|(?<=[^=%(+] )[*-](?= )) ?|(?<open>\() ?|(?<close>\)) ?|(?<field>[A-Z]{2,4} ?(?:%=|[<>]=?|[=%]|BETWEEN)) ?|(['"])(?<quoted>.*?)\5 ?|(?<bare>[^ ()'"+]+) ?/iy,
  connectives: { and: 'and', or: 'or', not: 'not', '*': 'and', '+': 'or', '-': 'not' },
  andFirst: false,
  condition({ field, text }) {
    const [, code = '', operator = ''] = /^([A-Z]+?)(BETWEEN|\W+)$/.exec(field.toUpperCase()) ?? [];
    // `YE BETWEEN` has given "no data" since 2026-08, while comparisons work.
    if (operator === 'BETWEEN') return where(() => false);
    if (code === 'YE' || code === 'CF') return comparison(code === 'YE' ? 'year' : 'citedBy', operator, Number(text));
    return textCondition(code, text, operator === '=');
  },
};

const itemSchema = z.object({
  Field: z.string(),
  Value: z.coerce.string(),
  Value2: z.string().nullish(),
  Operator: z.coerce.string(),
  Logic: z.number().default(0),
});
const leafGroupSchema = z.object({ Logic: z.number().default(0), Items: z.array(itemSchema).default([]) });
const querySchema = z.object({
  Classid: z.string(),
  KuaKuCode: z.string().default(''),
  Rlang: z.string().default('BOTH'),
  QNode: z.object({ QGroup: z.array(leafGroupSchema.extend({ ChildItems: z.array(leafGroupSchema).default([]) })) }),
});
export type CnkiQuery = z.output<typeof querySchema>;

function itemCondition({ Field, Value, Value2, Operator }: z.output<typeof itemSchema>): Condition {
  if (Field === 'PT') return published(Value, Value2 ?? '');
  if (Field === 'YE') return published(Value, Value2 || Value);
  if (Field === 'LYBSM') return where((paper) => categoriesOf(paper).includes(Value));
  if (Field !== 'EXPERT') return textCondition(Field, Value, Operator === 'DEFAULT' || Operator === '0');
  if (Value.length > MAX_EXPRESSION_LENGTH) throw new BadQueryError('');
  try {
    return parseExpression(Value, GRAMMAR);
  } catch (error) {
    throw error instanceof BadQueryError && error.message !== BAD_FIELD ? new BadQueryError(BAD_QUERY) : error;
  }
}

/** Logic 0 is and, 1 or, 2 not. */
function joined(parts: [logic: number, condition: Condition][]): Condition {
  const [first, ...rest] = parts;
  return rest.reduce(
    (sofar, [logic, next]) => (logic === 1 ? anyOf([sofar, next]) : allOf([sofar, logic === 2 ? not(next) : next])),
    first?.[1] ?? allOf([]),
  );
}

function groupPart(group: z.output<typeof leafGroupSchema>, children: [number, Condition][] = []): [number, Condition] {
  return [
    group.Logic,
    joined([...group.Items.map((item): [number, Condition] => [item.Logic, itemCondition(item)]), ...children]),
  ];
}

export function readQuery(queryJson = ''): CnkiQuery {
  try {
    return querySchema.parse(JSON.parse(queryJson));
  } catch {
    throw new BadQueryError(BAD_QUERY);
  }
}

export function conditionOf(query: CnkiQuery, edition: Edition): Condition {
  const classes = classesOf(edition);
  const chosen = classes.find(({ id }) => id === query.Classid);
  if (!chosen) throw new BadQueryError(BAD_FIELD);
  const isSingleDatabase = chosen !== classes[0];
  if (isSingleDatabase && query.KuaKuCode) throw new BadQueryError('');
  const crossIds = query.KuaKuCode.split(',');
  const isNarrowed =
    query.KuaKuCode &&
    !crossIdsOf(edition)
      .split(',')
      .every((id) => crossIds.includes(id));
  const codes = isNarrowed
    ? classes.filter(({ id }) => crossIds.includes(id)).flatMap((each) => each.codes)
    : chosen.codes;
  const language = query.Rlang.toUpperCase();
  return allOf([
    where((paper) => codes.includes(dbCodeOf(paper)) && language !== (isForeign(paper) ? 'CHINESE' : 'FOREIGN')),
    joined(
      query.QNode.QGroup.map((group) =>
        groupPart(
          group,
          group.ChildItems.map((child) => groupPart(child)),
        ),
      ),
    ),
  ]);
}

export const describeQuery = (query: CnkiQuery): string =>
  query.QNode.QGroup.flatMap((group) => [group, ...group.ChildItems].flatMap(({ Items }) => Items))
    .map(({ Field, Value, Value2 }) => (Field === 'EXPERT' ? Value : `${Field}=${Value}${Value2 ? `..${Value2}` : ''}`))
    .join(' ');
