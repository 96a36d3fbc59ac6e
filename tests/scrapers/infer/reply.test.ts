import { expect, test } from 'vitest';
import { inferReading } from '../../../scrapers/infer/infer.ts';
import { jsonRows } from '../../../scrapers/infer/json/rows.ts';
import { valuesAt } from '../../../scrapers/recipe/json-path.ts';

const read = (json, clues = {}) => inferReading(JSON.stringify(json), clues);

test('the rows of any reply are found, with paths that a recipe can follow', () => {
  const goods = ['A teapot of red clay', 'Six cups of white china'].map((name, id) => ({
    id,
    'dc.name': name,
    shop: { tags: ['tea', 'ware'] },
  }));
  const json = {
    facets: [
      { key: 'a', count: 900 },
      { key: 'b', count: 4 },
    ],
    data: { count: 2, totalCount: '57', list: goods },
  };
  const [best] = jsonRows(json);
  expect(best).toMatchObject({ path: 'data.list', total: 57, totalPath: 'data.totalCount' });
  expect(best.columns.map(({ name }) => name)).toEqual(['id', 'dc_name', 'shop_tags']);
  expect(valuesAt(goods[1], best.columns[1].path)).toEqual(['Six cups of white china']);
  expect(read(json).state).toBe('unknown-layout');
});

test('a count that may be that of the page alone is no total', () => {
  expect(jsonRows({ count: 1, items: [{ name: 'tea' }] })[0].total).toBeUndefined();
});

test('papers are read by their keys, and nothing is taken from their references', () => {
  const _source = {
    articleTitle: 'Tidal <em>mixing</em>',
    authorList: [
      { id: 7, name: 'Ann Roe' },
      { id: 8, name: 'Bo Xu' },
    ],
    journal: { title: 'Ocean Studies', volume: '12' },
    pub_year: 2021,
    references: [{ doi: '10.9999/other', firstPage: 3 }],
  };
  expect(read({ hits: { total: { value: 40 }, hits: [{ _source }] } })).toEqual({
    state: 'results',
    total: 40,
    hits: [
      {
        record: {
          title: 'Tidal mixing',
          authors: ['Ann Roe', 'Bo Xu'],
          venue: 'Ocean Studies',
          volume: '12',
          year: 2021,
        },
      },
    ],
  });
});

test('keys that say nothing are told by a known paper', () => {
  const known = [{ title: '古籍数字化研究', authors: ['林小禾'], venue: '文献学报', year: 2021 }];
  const rows = [
    { a: '古籍数字化研究', b: '林小禾', c: '文献学报', d: '2021' },
    { a: '方志的整理与利用', b: '周远;欧阳明', c: '史志通讯', d: '2019' },
  ];
  expect(read(rows).state).toBe('unknown-layout');
  expect(read(rows, { known }).hits[1].record).toEqual({
    title: '方志的整理与利用',
    authors: ['周远', '欧阳明'],
    venue: '史志通讯',
    year: 2019,
  });
});

test('news is no list of papers, and only a stated total of none is an empty result', () => {
  expect(read([{ title: '古籍平台今天开放', author: '周远', source: '江城日报', date: '2021-03-04' }]).state).toBe(
    'unknown-layout',
  );
  expect(read({ total: 0, rows: [] }).state).toBe('empty');
  expect(read({ code: 403, rows: [] }).state).toBe('unknown-layout');
});
