import { expect, test } from 'vitest';
import { labelOf, splitLabel } from '../../../scrapers/infer/labels.ts';
import { citationIn, dateIn, namesIn } from '../../../scrapers/infer/shapes.ts';

test('a label is known in any of its spellings', () => {
  expect(['【作　者】', 'Author(s):', '著者', '作者 Author'].map(labelOf)).toEqual(Array(4).fill('authors'));
  expect(splitLabel('關鍵詞：古籍')).toEqual({ label: 'keywords', value: '古籍' });
  expect(splitLabel('Tides: a review')).toBeUndefined();
});

test.each([
  ['林小禾1,2，周远2*，等', ['林小禾', '周远']],
  ['林小禾 王 红 周远', ['林小禾', '王红', '周远']],
  ['田中 幸子, 高田 文雄', ['田中 幸子', '高田 文雄']],
  ['Roe, A. B., Xu, B. & van Dijk, P.', ['Roe, A. B.', 'Xu, B.', 'van Dijk, P.']],
  ['Roe AB, Xu B, et al.', ['Roe AB', 'Xu B']],
  ['首页 登录 注册', undefined],
  ['江城大学', undefined],
  ['Download Full Text', undefined],
])('the people in %s', (text, names) => {
  expect(namesIn(text)).toEqual(names);
});

test.each([
  ['《文献学报》2019年第3期 12-19', { venue: '文献学报', year: 2019, issue: '3', pages: '12-19' }],
  ['文献学报,2020,39(8):806-816', { venue: '文献学报', year: 2020, volume: '39', issue: '8', pages: '806-816' }],
  ['Sea Notes 451, 1984-1991 (2008)', { venue: 'Sea Notes', year: 2008, volume: '451', pages: '1984-1991' }],
  ['Sea Notes. 2020 Feb;63(2):10-19. doi: 10.1234/1999.1', { venue: 'Sea Notes', date: '2020-02', volume: '63' }],
])('the citation %s', (text, placement) => {
  expect(citationIn(text)).toMatchObject(placement);
});

test('a date may name its month', () => {
  expect(['3 May 2009', 'May 3, 2009', '2009 May 3'].map((text) => dateIn(text).date)).toEqual(
    Array(3).fill('2009-05-03'),
  );
});
