import { expect, test } from 'vitest';
import { read, recordsIn } from './read.ts';

test.each([
  [
    '[1]张明,李华.基于Web2.0的研究[J].测试学报,2020,5(Z2):16-31+40.DOI:10.1234/a.1.',
    {
      authors: ['张明', '李华'],
      title: '基于Web2.0的研究',
      venue: '测试学报',
      year: 2020,
      volume: '5',
      issue: 'Z2',
      pages: '16-31+40',
      doi: '10.1234/a.1',
    },
  ],
  [
    '[1] 张明，李华，王芳，等. 古籍[J]. 测试学报（自然科学版），2024，46（8）：102-111.',
    {
      authors: ['张明', '李华', '王芳'],
      authorsCut: true,
      venue: '测试学报（自然科学版）',
      volume: '46',
      issue: '8',
      pages: '102-111',
    },
  ],
  ['张明. 古籍[J]. 测试, 2013(1): 56-75.', { venue: '测试', year: 2013, issue: '1', pages: '56-75' }],
  [
    '1. BERG P. Cataloguing, sorting and more[J]. Tests, 1993, 4(2): 61-66.',
    { authors: ['BERG P'], title: 'Cataloguing, sorting and more' },
  ],
  [
    '[1] Berg P, Ek A B. China, Japan and old books[J]. Tests, 1993.',
    { authors: ['Berg P', 'Ek A B'], title: 'China, Japan and old books' },
  ],
  [
    '[1]A. Berg,Paul A. Ek,J. van Dam,Bo Li W.. Old books[J]. Tests,2020,164.',
    { authors: ['A. Berg', 'Paul A. Ek', 'J. van Dam', 'Bo Li W.'], title: 'Old books', volume: '164' },
  ],
  ['[1].消息[J].测试,2020,36(09):3.', { title: '消息', pages: '3' }],
  ['[1] 王芳. 一篇论文[D]. 武汉：甲大学，2022.', { type: 'thesis', venue: '甲大学', place: '武汉', year: 2022 }],
  [
    '[1] 王芳. 甲[C]//测试学会. 测试年会论文集: 2011年卷. 北京: 测试出版社, 2011: 45-52.',
    { type: 'conference', venue: '测试年会论文集: 2011年卷', publisher: '测试出版社', year: 2011, pages: '45-52' },
  ],
  [
    '[1] 王芳. 甲[N]. 测试日报, 2000-11-20(15).',
    { type: 'newspaper', venue: '测试日报', date: '2000-11-20', pages: '15' },
  ],
  [
    '[1] 王芳. 一种装置: CN100000001A[P]. 2018-11-02.',
    { type: 'patent', title: '一种装置', number: 'CN100000001A', year: 2018 },
  ],
  [
    '[1] Ek A. Light[PP/OL]. V2. arXiv（2012-03-18）[2020-06-24]. https://doi.org/10.48550/arXiv.1.',
    { type: 'preprint', venue: 'arXiv', date: '2012-03-18', doi: '10.48550/arXiv.1' },
  ],
])('GB/T 7714: %s', async (text, record) => {
  expect(await recordsIn([text])).toMatchObject([record]);
});

test('an initial before a surname does not end the names, and a thesis has no page', async () => {
  expect(await recordsIn(['[1] Berg N，I.Ek M，et al. Old books[D]. Lund：Lund University，2019：80.'])).toEqual([
    {
      type: 'thesis',
      authors: ['Berg N', 'I.Ek M'],
      authorsCut: true,
      title: 'Old books',
      venue: 'Lund University',
      place: 'Lund',
      year: 2019,
    },
  ]);
});

test('a list of references: a heading, wrapped lines, a lost number and a reference in another style', async () => {
  const { records, unreadable } = await read([
    '参考文献',
    '[1] 张明. 古籍',
    '分词[J]. 测试,',
    '2020.',
    '李华. 乙[M]. 北京: 出版社, 2001.',
    '[3] Ek, A. (2020). Old books. Tests.',
    '[4] 王芳. 丁[D]. 甲大学, 2019.',
  ]);
  expect(records.map(({ record }) => [record.title, record.year])).toEqual([
    ['古籍分词', 2020],
    ['乙', 2001],
    ['丁', 2019],
  ]);
  expect(unreadable).toMatchObject([{ line: 6 }]);
});

test('BibTeX: macros, LaTeX, unescaped text, odd keys and a broken entry', async () => {
  const { records, unreadable } = await read([
    '% a comment',
    '@string{jt = "Tests \\& Trials"}',
    '@Article{WANG202012345,',
    ' author = {M{\\"u}ller, J. and {Food and Drug Agency} and others},',
    ' title = {{DNA} in $\\alpha$ cells}, journal = jt, year = 2020, month = mar,',
    ' pages = {3--9}, keywords = {one, {two, three}}}',
    '@article{broken, title = {Open,',
    '@article{CSXB202001001,',
    'author = {张明 and 李华},',
    'title = {增长5%的$与a_b}',
    '}',
    '@book{two words, title = "Last"}',
  ]);
  expect(records).toMatchObject([
    {
      source: 'file',
      record: {
        title: 'DNA in α cells',
        authors: ['Müller, J.', 'Food and Drug Agency'],
        authorsCut: true,
        venue: 'Tests & Trials',
        date: '2020-03',
        pages: '3-9',
        keywords: ['one', 'two, three'],
      },
    },
    { source: 'cnki', id: 'CSXB202001001', record: { title: '增长5%的$与a_b' } },
    { record: { title: 'Last', type: 'book' } },
  ]);
  expect(unreadable).toMatchObject([{ line: 7 }]);
});

test('JSON Lines as other programs write them', async () => {
  const { records, unreadable } = await read([
    '{"id": 7, "source": "知网", "type": "CDFD2015", "title": "甲", "authors": "张明;李华", "year": "2015", "volume": 3, "doi": NaN}',
    '{"title": "cut',
    '[1]',
    '{"title": "乙", "authors": [{"a": 1}]}',
    '{"title": null}',
    '{"题名": "丙", "作者": ["王芳"]}',
  ]);
  expect(records).toMatchObject([
    { source: 'cnki', id: '7', record: { type: 'thesis', authors: ['张明', '李华'], year: 2015, volume: '3' } },
    { index: 5, record: { title: '丙', authors: ['王芳'] } },
  ]);
  expect(unreadable.map(({ line }) => line)).toEqual([2, 3, 4, 5]);
  expect(unreadable[2].reason).toContain('authors');
});

test('a JSON array names the line of an item that cannot be read', async () => {
  const { format, unreadable } = await read(JSON.stringify([{ title: 'a "[b", {c' }, { year: 1 }], null, 1));
  expect([format, unreadable]).toEqual([
    'json',
    [{ line: 5, reason: 'the record has no title', said: { code: 'recordUntitled' } }],
  ]);
});
