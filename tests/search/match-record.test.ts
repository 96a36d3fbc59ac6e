import { expect, test } from 'vitest';
import { matchRecord } from '../../src/search/query/match-record.ts';
import { parseQuery } from '../../src/search/query/parse-query.ts';
import { PAPERS } from './library.ts';

const records = {
  whole: PAPERS.lstm,
  row: { title: '径流预测', authors: ['李明'], authorsCut: true, year: 2020 },
  snippet: { ...PAPERS.lstm, abstract: '用循环神经网络预测…' },
};

test.each([
  ['whole', '降水', false],
  ['whole', 'author:李明 affiliation:南京大学', false],
  ['whole', 'author:李明 affiliation:河海', true],
  ['whole', 'source:cnki', undefined],
  ['snippet', '降水', undefined],
  ['snippet', 'abstract:预测', true],
  ['row', '径流', true],
  ['row', '降水', undefined],
  ['row', 'NOT 降水', undefined],
  ['row', 'title:降水', false],
  ['row', 'author:李明', true],
  ['row', 'author:王芳', undefined],
  ['row', '降水 year:2021..', false],
  ['row', '降水 OR year:2020', true],
  ['row', 'type:thesis', undefined],
])('the %s record against %s is %s', (name, query, verdict) => {
  expect(matchRecord(records[name], parseQuery(query))).toBe(verdict);
});
