import type { QueryField } from '../paper/query.ts';
import type { PaperType } from '../paper/record.ts';
import { sourceNamed } from '../paper/source-named.ts';

export type FieldName = Exclude<QueryField, 'any'> | 'year';

function byName<Value extends string>(names: Record<Value, string>): (name: string) => Value | undefined {
  const values = new Map<string, Value>();
  for (const [value, others] of Object.entries(names) as [Value, string][]) {
    for (const name of [value, ...others.split(' ')]) values.set(name, value);
  }
  return (name) => values.get(name.normalize('NFKC').toLowerCase());
}

export const fieldNamed = byName<FieldName>({
  title: '标题 题名 篇名 题目 標題 題名 題目',
  keyword: 'keywords 关键词 关键字 關鍵詞 關鍵字',
  abstract: '摘要',
  author: 'authors 作者',
  affiliation: '机构 单位 作者单位 機構 單位 作者單位',
  venue: 'journal 期刊 刊名 出处 文献来源 出處 文獻來源',
  fund: '基金',
  doi: 'doi',
  type: '类型 類型',
  source: '来源 数据库 來源 數據庫',
  year: '年 年份 年度',
});

export const typeNamed = byName<PaperType>({
  journal: '期刊 期刊论文',
  thesis: '学位 学位论文 學位論文',
  conference: '会议 会议论文 會議',
  newspaper: '报纸 報紙',
  patent: '专利 專利',
  book: '图书 圖書',
  chapter: '章节 图书章节 章節',
  standard: '标准 標準',
  preprint: '预印本 預印本',
  other: '其他',
});

const fileNamed = byName({ file: '文件' });

/** What `source:` takes: a database under any name that an import knows it by, or `file`. */
export const originNamed = (name: string): string | undefined => fileNamed(name) ?? sourceNamed(name);
