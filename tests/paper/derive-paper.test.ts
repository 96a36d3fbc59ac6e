import { expect, test } from 'vitest';
import { factsOf } from '../../scrapers/facts.ts';
import { derivePaper } from '../../src/paper/derive/derive-paper.ts';

function derive(records, corrections) {
  const kept = Object.entries(records).map(([source, record], at) => ({
    ...{ id: at + 1, key: source, source, sourceId: null, url: null, places: [], depth: 'import', addedAt: '' },
    record: { title: '虚构论文', ...record },
  }));
  expect(derivePaper(kept.toReversed(), factsOf, corrections)).toEqual(derivePaper(kept, factsOf, corrections));
  return derivePaper(kept, factsOf, corrections);
}

test('volume, issue and pages come together, from Wanfang before CNKI', () => {
  const { paper, origins } = derive({
    cnki: { year: 2023, volume: '7', issue: '02', pages: '59-67' },
    wanfang: { year: 2023, issue: '4', pages: '55-63' },
  });
  expect(paper).toMatchObject({ volume: null, issue: '4', pages: '55-63' });
  expect(origins).toMatchObject({ title: 1, issue: 2, pages: 2 });
});

test("a CQVIP record without pages still comes before CNKI's, and after Wanfang's with them", () => {
  const cnki = { year: 2023, volume: '7', issue: '02', pages: '59-67' };
  const cqvip = { year: 2023, volume: '7', issue: '2' };
  expect(derive({ cnki, cqvip }).paper).toMatchObject({ issue: '2', pages: null });
  expect(derive({ cnki, cqvip, wanfang: { ...cqvip, pages: '55-63' } }).paper.pages).toBe('55-63');
});

test.each([[{ onlineFirst: true }], [{ issue: '18' }]])('print wins over online-first %j', (mark) => {
  const { paper } = derive({
    cnki: { title: '旧题', year: 2022, date: '2022-11-01', pages: '1-11', funds: ['基金'], ...mark },
    cqvip: { title: '新题', year: 2023, volume: '43', issue: '18' },
  });
  expect(paper).toMatchObject({ title: '新题', year: 2023, date: null, volume: '43', pages: null, funds: ['基金'] });
  expect(paper.onlineFirst).toBeUndefined();
});

test.each([
  [{ abstract: '前半...' }],
  [{ abstract: '<正>正文开头' }],
  [{ abstract: '＜正＞正文开头' }],
  [{ opening: '正文开头' }],
])('a whole abstract wins over %j', (cnki) => {
  const { paper } = derive({ cnki, cqvip: { abstract: '完整。' } });
  expect(paper.abstract).toBe('完整。');
  expect(paper.opening).toBeUndefined();
});

test('the whole author list wins, and affiliations stay with the list they number', () => {
  const { paper } = derive({
    cnki: { authors: ['甲'], authorsCut: true, affiliations: ['一所'], authorAffiliations: [[0]] },
    cqvip: { authors: ['甲', '乙'], affiliations: ['二所', '一所'], authorAffiliations: [[1], [0]] },
  });
  expect(paper).toMatchObject({
    authors: ['甲', '乙'],
    affiliations: ['二所', '一所'],
    authorAffiliations: [[1], [0]],
  });
  expect(paper.authorsCut).toBeUndefined();
});

test('every DOI, the highest count and a retraction are kept', () => {
  const { paper } = derive({
    cnki: { doi: '10.1/a', citedBy: 2 },
    wanfang: { doi: '10.1/b', citedBy: 5, retracted: true },
  });
  expect(paper).toMatchObject({ doi: '10.1/a', otherDois: ['10.1/b'], citedBy: 5, retracted: true });
});

test('an English record gives the English fields of a Chinese paper', () => {
  const { paper } = derive({
    pubmed: { title: 'A made-up paper', abstract: 'Text.', keywords: ['word'], authors: ['Jia, Y'], pmid: '9' },
    chaoxing: { authors: ['贾一'] },
  });
  expect(paper).toMatchObject({ title: '虚构论文', titleEn: 'A made-up paper', abstract: null, abstractEn: 'Text.' });
  expect(paper).toMatchObject({
    keywords: [],
    keywordsEn: ['word'],
    authors: ['贾一'],
    authorsEn: ['Jia, Y'],
    pmid: '9',
  });
});

test('a corrected year drops the date that contradicts it', () => {
  const { paper, origins } = derive(
    { cnki: { year: 2020, date: '2020-05', venue: '某刊' } },
    { year: 2021, venue: null },
  );
  expect(paper).toMatchObject({ year: 2021, date: null, venue: null });
  expect(origins).toEqual({ title: 1, year: 'user', venue: 'user' });
});
