import { COLUMNS } from './columns.ts';
import type { LineNotation } from './tag-table.ts';

/** CNKI's custom text: `Title-题名: …`. The user picks the fields, so any may come first. */
export const CNKI_CUSTOM: LineNotation = {
  format: 'cnki-custom',
  source: 'cnki',
  tagLine: /^(DataType|[A-Za-z]{2,20}-(?:\p{Script=Han}[\p{Script=Han}/()（）]{0,15}|DOI|ISSN|CN|URL)) ?[:：]/u,
  starts: ['datatype'],
  table: COLUMNS,
};

export const CNKI_ESTUDY: LineNotation = { ...CNKI_CUSTOM, format: 'cnki-estudy-text' };

// A structured abstract has bracketed headings of its own.
const HEADINGS = '目的|方法|结果|结论|背景|意义|过程|局限|研究|创新';

/** Labels in brackets, as several Chinese databases write them. CQVIP's own have `【题　名】`. */
export const BRACKETED: LineNotation = {
  format: 'bracketed-text',
  tagLine: new RegExp(`^(?:\\d{1,7}\\. ?)?【(?!${HEADINGS})([^【】]{1,12})】[:：]?`),
  starts: ['序号'],
  table: COLUMNS,
};

export const CQVIP_CUSTOM: LineNotation = { ...BRACKETED, format: 'cqvip-custom', source: 'cqvip' };

export const CSSCI: LineNotation = {
  ...BRACKETED,
  format: 'cssci',
  source: 'cssci',
  tidy(key, value) {
    // Older files write ten times the issue, in three digits: (020) is 2, and (120) is 12.
    if (key === '年代卷期') return value.replace(/\((?:0(\d)|(\d\d))0\)/, '($1$2)').replace(/\(0(?=\d\d\))/, '(');
    return ['来源作者', '关键词', '标引词', '基金', '机构名称'].includes(key) ? value.replaceAll('/', ';') : value;
  },
};

/** SinoMed numbers its records, as in `1.【标题】:`, and ties authors to institutions by `(1)`. */
export const SINOMED: LineNotation = {
  ...BRACKETED,
  format: 'sinomed',
  source: 'sinomed',
  tidy: (key, value) =>
    ['作者', '作者单位'].includes(key)
      ? value.replace(/\)\((?=\d)/g, ',').replace(/\((\d\d?(?:,\d\d?)*)\)/g, '[$1]')
      : value,
};
