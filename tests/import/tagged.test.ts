import { expect, test } from 'vitest';
import { read, recordsIn } from './read.ts';

const wanfangToken = (id) => {
  const field = (number, text) => Buffer.concat([Buffer.from([(number << 3) | 2, text.length]), Buffer.from(text)]);
  return encodeURIComponent(
    Buffer.concat([field(1, 'PeriodicalCHINewS20240101'), field(2, id), field(3, 'abcdefgh')]).toString('base64'),
  );
};

test("Wanfang's RefWorks: pinyin, two journal names, spaced keywords, funds and a proxied token", async () => {
  const { records } = await read([
    'RT Journal',
    'T1 古籍分词研究',
    'T2 Segmenting old books',
    'JF 测试学报',
    'JF Journal of Tests',
    'YR 2023',
    'VO 19',
    'IS 7',
    'OP 44-50,62',
    `LK https://d.library.example/periodical/${wanfangToken('csxb202307009')}`,
    'DO 10.1234／csxb－7',
    'A1 张明; 李华; ZHANG Ming; LI Hua',
    'NO 作者个数:2;第一作者:张明',
    'AD 甲大学; 乙大学',
    'K1 古籍 Web of Science 分词',
    'LA chi',
    'DS 万方数据',
    '基金项目:123:甲基金; 456:乙基金',
  ]);
  expect(records[0]).toMatchObject({
    source: 'wanfang',
    id: 'periodical_csxb202307009',
    url: 'https://d.wanfangdata.com.cn/periodical/csxb202307009',
  });
  expect(records[0].record).toEqual({
    type: 'journal',
    title: '古籍分词研究',
    titleEn: 'Segmenting old books',
    venue: '测试学报',
    venueEn: 'Journal of Tests',
    year: 2023,
    volume: '19',
    issue: '7',
    pages: '44-50,62',
    doi: '10.1234/csxb-7',
    authors: ['张明', '李华'],
    authorsEn: ['ZHANG Ming', 'LI Hua'],
    affiliations: ['甲大学', '乙大学'],
    keywords: ['古籍', 'Web of Science', '分词'],
    language: 'zh',
    funds: ['123:甲基金', '456:乙基金'],
  });
});

test("CNKI's RefWorks: a thesis, an online-first paper and a paragraph that starts like a tag", async () => {
  const [thesis, early] = await recordsIn([
    'RT Dissertation/Thesis',
    'A1王芳',
    'A3 赵强;',
    'T1 一篇论文',
    'PB 甲大学',
    'CL 硕士',
    'YR 2020',
    'AB 第一段。',
    '',
    'AI 技术是第二段。',
    'DS CNKI',
    '',
    'RT Journal Article',
    'A1\u00a0张琳;Gunnar Berg',
    'T1 一篇文章',
    'JF 测试学报',
    'OP 1-13',
    'K1 甲,1,4-丁二醇',
    'AB <正>开头的话',
    'DS CNKI',
  ]);
  expect(thesis).toEqual({
    type: 'thesis',
    title: '一篇论文',
    authors: ['王芳'],
    supervisors: ['赵强'],
    venue: '甲大学',
    degree: '硕士',
    year: 2020,
    abstract: '第一段。AI 技术是第二段。',
  });
  expect(early).toMatchObject({
    authors: ['张琳', 'Gunnar Berg'],
    onlineFirst: true,
    keywords: ['甲', '1,4-丁二醇'],
    opening: '开头的话',
  });
});

test("CQVIP's EndNote, NoteExpress and custom text give one record", async () => {
  const link = 'http://portal.example/detail/index?lngid=7100000001';
  const files = await Promise.all([
    read([
      '%0 Journal Article ',
      '%A 张明[1];李华[1,2]',
      '%+:甲大学;乙大学',
      '%T 古籍分词',
      '%J 测试学报',
      '%D 2021',
      '%N 3',
      '%V 12',
      '%K 古籍;分词',
      '%X 【目的】分词。',
      `%U ${link}`,
      '%W 重庆维普资讯有限公司 ',
    ]),
    read([
      '{Reference Type}: Journal Article ',
      '{Title}:古籍分词',
      '{Author}: 张明',
      '{Author}: 李华',
      '{Journal}: 测试学报',
      '{Year}: 2021',
      '{Volume} : 12',
      '{Issue}: 3',
      '{Keywords}:古籍',
      '{Keywords}:分词',
      '{Abstract}: 【目的】分词。',
      `{URL}: ${link}`,
      '{Database Provider}: 重庆维普资讯有限公司',
      ' ',
    ]),
    read([
      '〖检索时间〗2024-01-01',
      '【序  号】1/1',
      '【题　名】古籍分词',
      '【作　者】张明;李华',
      '【机　构】甲大学',
      '【刊　名】测试学报2021 12(3):5-9',
      '【关键词】古籍;分词',
      '【文　摘】',
      '【目的】分词。',
      `【网　址】${link}`,
    ]),
  ]);
  for (const { records } of files) {
    expect(records).toMatchObject([
      {
        source: 'cqvip',
        id: '7100000001',
        url: 'https://qikan.cqvip.com/Qikan/Article/Detail?id=7100000001',
        record: {
          title: '古籍分词',
          authors: ['张明', '李华'],
          venue: '测试学报',
          year: 2021,
          volume: '12',
          issue: '3',
          keywords: ['古籍', '分词'],
          abstract: '【目的】分词。',
        },
      },
    ]);
  }
  expect(files[0].records[0].record.authorAffiliations).toEqual([[0], [0, 1]]);
});

test("CQVIP's custom text is known without a link, and with any separators in the journal line", async () => {
  const { records } = await read([
    '【题　名】甲',
    '【作　者】张明 李华',
    '【刊　名】测试学报.2010,30(1).-12-15',
    '',
    '【题　名】乙',
    '【刊　名】测试学报,2011(2):7',
  ]);
  expect(records).toMatchObject([
    {
      source: 'cqvip',
      record: { authors: ['张明', '李华'], venue: '测试学报', year: 2010, volume: '30', issue: '1', pages: '12-15' },
    },
    { source: 'cqvip', record: { venue: '测试学报', year: 2011, issue: '2', pages: '7' } },
  ]);
});

test("Wanfang's EndNote", async () => {
  const { records } = await read([
    '%0 Journal Article',
    '%A 张明',
    '%A 李华',
    '%H Zhang Ming',
    '%H Li Hua',
    '%+ 甲大学;乙大学',
    '%+ 乙大学',
    '%T 古籍分词',
    '%J 测试学报',
    '%J JOURNAL OF TESTS',
    '%K 古籍 分词 Zotero',
    '%U http://d.wanfangdata.com.cn/Periodical_csxb200902027.aspx',
    '%W 北京万方数据股份有限公司',
  ]);
  expect(records[0]).toMatchObject({
    id: 'periodical_csxb200902027',
    record: {
      authorsEn: ['Zhang Ming', 'Li Hua'],
      authorAffiliations: [[0, 1], [1]],
      venueEn: 'JOURNAL OF TESTS',
      keywords: ['古籍', '分词', 'Zotero'],
    },
  });
});

test("CNKI's text: any field may come first, and a page count is not a page", async () => {
  const records = await recordsIn([
    'Author-作者: 张明;',
    'Title-题名: 甲',
    'PageCount-页码: 10',
    '',
    'Title-题名: 乙',
    'Period-期: 02',
    'PageCount-页码: 10',
    '',
    'Author-作者: 李华',
    'Title-题名: 丙',
  ]);
  expect(records).toEqual([
    { title: '甲', authors: ['张明'] },
    { title: '乙', issue: '02', pages: '10' },
    { title: '丙', authors: ['李华'] },
  ]);
});

test("CNKI's text: a record keeps the fields that the one before it lacks", async () => {
  const records = await recordsIn(['Author-作者: 张明;', 'Title-题名: 甲', '', 'Organ-单位: 乙大学', 'Title-题名: 乙']);
  expect(records).toEqual([
    { title: '甲', authors: ['张明'] },
    { title: '乙', affiliations: ['乙大学'] },
  ]);
});

test('PubMed: wrapped lines, addresses by author, the DOI among other ids, and a retraction', async () => {
  const { records } = await read([
    'PMID- 123',
    'DP  - 2021 Jan-Feb',
    'TI  - A title that',
    '      wraps.',
    'LID - S0000-0000(20)1 [pii]',
    'LID - 10.1000/a.b [doi]',
    'AB  - Low in',
    '      AD - type cases.',
    'FAU - de Vries, Anna Maria',
    'AU  - de Vries AM',
    'AD  - Leiden; Utrecht.',
    'FAU - Bo, Li',
    'PT  - Journal Article',
    'PT  - Retracted Publication',
    'MH  - *Neoplasms/therapy',
    'JT  - Tests',
  ]);
  expect(records[0].id).toBe('123');
  expect(records[0].record).toEqual({
    type: 'journal',
    title: 'A title that wraps.',
    date: '2021-01',
    year: 2021,
    doi: '10.1000/a.b',
    abstract: 'Low in AD - type cases.',
    authors: ['de Vries, Anna Maria', 'Bo, Li'],
    affiliations: ['Leiden; Utrecht.'],
    authorAffiliations: [[0], []],
    retracted: true,
    keywords: ['Neoplasms/therapy'],
    subjects: ['Neoplasms/therapy'],
    publicationTypes: ['Journal Article', 'Retracted Publication'],
    venue: 'Tests',
    pmid: '123',
  });
});

test('Web of Science: lists of lines, references, and two files joined', async () => {
  const file = [
    '\ufeffFN Clarivate',
    'VR 1.0',
    'PT J',
    'AU Bo, L',
    '   Ek, A',
    'TI Old books',
    'SO TESTS',
    'C1 [Bo, L; Ek, A] Univ A.',
    '   [Ek, A] Univ B.',
    'CR Li N, 2016, J X, DOI 10.1000/x',
    '   Anon, 2020',
    'PD DEC 15',
    'PY 2021',
    'BP 3',
    'EP 9',
    'TC 4',
    'UT WOS:0001',
    'ER',
    '',
    'EF',
  ];
  const { records, unreadable } = await read([...file, ...file]);
  expect(unreadable).toEqual([]);
  const one = {
    source: 'wos',
    id: 'WOS:0001',
    record: {
      authors: ['Bo, L', 'Ek, A'],
      authorAffiliations: [[0], [0, 1]],
      references: ['10.1000/x'],
      date: '2021-12-15',
      pages: '3-9',
      citedBy: 4,
    },
  };
  expect(records).toMatchObject([one, one]);
});

test('a record without a title, and one that is cut off, are reported with their lines', async () => {
  const { records, unreadable } = await read([
    'Provider: a database',
    '',
    'TY  - JOUR',
    'TI  - One',
    'ER  -',
    'TY  - JOUR',
    'AU  - Bo, L',
    'ER  - ',
    'TY  - JOUR',
    'TI  - Three',
    'ER  - ',
    'TY  - JOUR',
    'TI  - Fo',
  ]);
  expect(records.map(({ index, line }) => [index, line])).toEqual([
    [0, 3],
    [2, 9],
  ]);
  expect(unreadable).toEqual([
    { line: 6, reason: 'the record has no title', said: { code: 'recordUntitled' } },
    { line: 12, reason: 'the file ends inside this record', said: { code: 'recordCutOff' } },
  ]);
});

test.each([
  [
    'between blank lines',
    ['%0 Journal Article', '%T One', '', '%A Bo, L', '%T Two'],
    [
      { title: 'One', type: 'journal' },
      { title: 'Two', authors: ['Bo, L'] },
    ],
  ],
  [
    'at the top',
    ['%A Bo, L', '%T One', '', '%0 Book', '%T Two'],
    [
      { title: 'One', authors: ['Bo, L'] },
      { title: 'Two', type: 'book' },
    ],
  ],
])('a record that lost its opening tag %s is still read', async (_, lines, expected) => {
  expect(await recordsIn(lines)).toEqual(expected);
});

test('files of different formats, joined into one, lose no record unseen', async () => {
  const { records, unreadable } = await read([
    'RT Journal',
    'T1 One',
    'AB Text.',
    '',
    '%0 Journal Article',
    '%T Two',
    '%X More.',
    '',
    'RT Journal',
    'T1 Three',
  ]);
  expect(records.map(({ record }) => [record.title, record.abstract])).toEqual([
    ['One', 'Text.'],
    ['Two', 'More.'],
    ['Three', undefined],
  ]);
  expect(unreadable).toEqual([]);
});

test.each([
  [
    'https://kns-cnki-net.vpn.example.edu/kcms/detail/detail.aspx?FileName=csxb202101034&DbName=CJFQTEMP',
    'CSXB202101034',
    'https://kns.cnki.net/kcms/detail/detail.aspx?dbcode=CJFQ&filename=CSXB202101034',
  ],
  ['https://kns.cnki.net/kcms2/article/abstract?v=expires', undefined, undefined],
  ['https://gate.example.edu/https/77726476/anything', undefined, undefined],
  ['javascript:alert(1)', undefined, undefined],
])('the link %s is stored in its lasting form or not at all', async (link, id, url) => {
  const { records } = await read(['RT Journal Article', 'T1 甲', 'DS CNKI', `LK ${link}`]);
  expect([records[0].source, records[0].id, records[0].url]).toEqual(['cnki', id, url]);
});
