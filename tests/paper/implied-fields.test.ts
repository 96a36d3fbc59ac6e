import { expect, test } from 'vitest';
import { factsOf } from '../../scrapers/facts.ts';
import { derivePaper } from '../../src/paper/derive/derive-paper.ts';

function paperOf(record, seen = {}, corrections = {}) {
  const kept = { id: 1, key: 'a', source: 'cnki', sourceId: null, url: null, places: [], depth: 'import', addedAt: '' };
  return derivePaper([{ ...kept, ...seen, record: { title: '虚构论文', ...record } }], factsOf, corrections).paper;
}

test.each([
  [{ venue: '虚构研究', issue: '2', pages: '3-9' }, 'journal'],
  [{ venue: 'Proceedings of the Kite Society', volume: '4', issue: '2' }, 'journal'],
  [{ venue: 'Proceedings of the National Academy of Kites', volume: '4' }, 'journal'],
  [{ venue: '虚构大学学报' }, 'journal'],
  [{ type: 'other', venue: 'Kites', volume: '4' }, 'journal'],
  [{ venue: '5th Workshop on Kites', pages: '1-8' }, 'conference'],
  [{ venue: '第三届风筝年会论文集' }, 'conference'],
  [{ venue: '虚构大学', authors: ['张三'] }, 'thesis'],
  [{ venue: '虚构大学(北京)', authors: ['张三'], issue: '03' }, 'thesis'],
  [{ venue: 'Journal of Kite University', authors: ['张三'], issue: '3' }, 'journal'],
  [{ venue: '风筝与纸鸢', year: 2020 }, 'journal'],
  [{ degree: '硕士' }, 'thesis'],
  [{ venue: '虚构日报', pages: '003' }, 'newspaper'],
  [{ venue: 'bioRxiv', doi: '10.5555/1' }, 'preprint'],
  [{ number: 'CN100000001A' }, 'patent'],
  [{ number: 'GB/T 1—2020' }, 'standard'],
  [{ venue: 'A Book of Winds', editors: ['Holt, Eve'] }, 'chapter'],
  [{ type: 'book', venue: 'A Book of Winds', pages: '61-75' }, 'chapter'],
  [{ type: 'book', venue: 'A Series', pages: '1-300' }, 'book'],
  [{ publisher: '示例出版社' }, 'book'],
  [{ type: 'other', venue: 'Kite Reports', doi: '10.5555/1' }, 'other'],
  [{ type: 'newspaper', venue: '虚构日报', issue: '2' }, 'newspaper'],
  [{ year: 2020 }, 'other'],
])('%j has the type %s', (record, type) => expect(paperOf(record).type).toBe(type));

test("the user's type stands", () => expect(paperOf({ issue: '2' }, {}, { type: 'other' }).type).toBe('other'));

test.each([
  ['张三(指导)', ['张三'], []],
  ['张三（综述） 李四（审校）', ['张三', '李四'], []],
  ['张三.', ['张三'], []],
  ['张三/文', ['张三'], []],
  ['本报记者  张三  整理', ['张三'], []],
  ['张三,李四', ['张三', '李四'], []],
  ['张三  李四', ['张三', '李四'], []],
  ['(美)约翰·霍尔特', ['约翰·霍尔特'], []],
  ['《风筝》高级编辑  Eve  Holt  编译  张三', ['Eve Holt', '张三'], []],
  ['虚构大学文学院 张三', ['张三'], ['虚构大学文学院']],
  ['虚构大学教授  张 三', ['张三'], ['虚构大学']],
  ['张三 示例研究院欧洲研究所研究员', ['张三'], ['示例研究院欧洲研究所']],
  ['虚构大学(华东)理学院 张三', ['张三'], ['虚构大学(华东)理学院']],
  ['张三(虚构大学)', ['张三'], ['虚构大学']],
])('the author %s', (entry, authors, affiliations) =>
  expect(paperOf({ authors: [entry] })).toMatchObject({ authors, affiliations }),
);

test.each([
  '王恩译',
  '本刊记者',
  '虚构大学课题组',
  '虚构委员会 医政司',
  '虚构大学(北京)课题组',
  '山田 太郎',
  'A·霍尔特',
  'Holt, E.',
])('the author %s stays whole', (entry) => expect(paperOf({ authors: [entry] }).authors).toEqual([entry]));

test('each author keeps the right affiliations when an entry names two', () => {
  const record = { authors: ['张三,李四', '乙地大学 王五'], affiliations: ['甲地大学'], authorAffiliations: [[0], []] };
  expect(paperOf(record)).toMatchObject({
    affiliations: ['甲地大学', '乙地大学'],
    authorAffiliations: [[0], [0], [1]],
  });
});

test('an online-first paper is dated by its address or id, but not by a DOI that names a coming issue', () => {
  const url = 'https://link.cnki.net/urlid/99.1234.TP.20231107.0957.016';
  expect(paperOf({ onlineFirst: true }, { url })).toMatchObject({ year: 2023, date: '2023-11-07' });
  expect(paperOf({}, { sourceId: 'XUGO20231107001' })).toMatchObject({ date: '2023', onlineFirst: true });
  expect(paperOf({ year: 2024, issue: '2' }, { url })).toMatchObject({ year: 2024, date: null });
  expect(paperOf({ onlineFirst: true, doi: '10.5555/j.cnki.xg.2024.01.033' }).year).toBeNull();
});
