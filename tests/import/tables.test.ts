import { utils, write } from '@e965/xlsx';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { read, recordsIn } from './read.ts';

function workbook(...sheets) {
  const cell = (value, at, row) =>
    `<c r="${String.fromCharCode(65 + at)}${row}"${typeof value === 'number' ? `><v>${value}</v>` : ` t="inlineStr"><is><t>${value}</t></is>`}</c>`;
  const each = (write) => sheets.map((_, at) => write(at + 1)).join('');
  const parts = {
    'xl/workbook.xml': `<workbook xmlns:r="r"><sheets>${each((n) => `<sheet name="S${n}" sheetId="${n}" r:id="r${n}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((n) => `<Relationship Id="r${n}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet" Target="worksheets/sheet${n}.xml"/>`)}</Relationships>`,
  };
  for (const [at, rows] of sheets.entries())
    parts[`xl/worksheets/sheet${at + 1}.xml`] =
      `<worksheet><sheetData>${rows.map((row, n) => `<row r="${n + 1}">${row.map((value, column) => cell(value, column, n + 1)).join('')}</row>`).join('')}</sheetData></worksheet>`;
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

test("Wanfang's workbook: a header above the header, a journal cell of five things, a sheet of theses", async () => {
  const { format, records, unreadable } = await read(
    workbook(
      [['说明'], ['无关的话']],
      [
        ['基本信息', '', '来源'],
        ['题名', '作者', '刊名', '作者单位', '中图分类号'],
        [
          '古籍分词',
          '张明, 李华, 王芳, 等.',
          ' 测试学报,Tests, Trials and Errors,2025,9(3)',
          '甲大学, 乙大学',
          'TP302(计算技术、计算机技术);G202(传播)',
        ],
      ],
      [
        ['题名', '作者', '学位授予单位', '学位年度', '授予学位'],
        ['一篇论文', '赵强', '甲大学', 2019, '博士'],
      ],
    ),
  );
  expect([format, unreadable]).toEqual(['xlsx', []]);
  expect(records.map(({ source }) => source)).toEqual(['wanfang', 'wanfang']);
  expect(records.map(({ record }) => record)).toEqual([
    {
      type: 'journal',
      title: '古籍分词',
      authors: ['张明', '李华', '王芳'],
      authorsCut: true,
      venue: '测试学报',
      venueEn: 'Tests, Trials and Errors',
      year: 2025,
      volume: '9',
      issue: '3',
      affiliations: ['甲大学', '乙大学'],
      classCodes: ['TP302', 'G202'],
    },
    { type: 'thesis', title: '一篇论文', authors: ['赵强'], venue: '甲大学', year: 2019, degree: '博士' },
  ]);
});

test.each([',', ';', '\t', '|'])(
  'a title row, empty rows, a second header and a total are passed over (separator %j)',
  async (separator) => {
    const rows = [
      ['My search'],
      [],
      [' TITLE ', 'Year'],
      ['One', '2020'],
      ['', ''],
      ['year', 'title'],
      ['2021.0', 'Two'],
      ['共 2 条'],
    ];
    expect(await recordsIn(rows.map((row) => row.join(separator)))).toEqual([
      { title: 'One', year: 2020 },
      { title: 'Two', year: 2021 },
    ]);
  },
);

test.each([
  ['2024/6/30 8:59', '2024-06-30'],
  ['2024年6月30日', '2024-06-30'],
  ['6/30/2024', '2024-06-30'],
  ['30.06.2024', '2024-06-30'],
  ['30-Jun-24', '2024-06-30'],
  ['June 30 2024', '2024-06-30'],
  ['45473', '2024-06-30'],
  ['20240630', '2024-06-30'],
  ['Jun-24', undefined],
])('the date %s', async (text, date) => {
  expect((await recordsIn(['title,date', `One,${text}`]))[0].date).toBe(date);
});

test.each([
  ['1月7日', '1-7'],
  ['7-Jan', '1-7'],
  ['Dec-35', '12-35'],
  ['1–7', '1-7'],
  ["'3-4", '3-4'],
  ['"=""12-17+24"""', '12-17+24'],
  ['e0236904', 'e0236904'],
])('the pages %s, as Excel left them', async (text, pages) => {
  expect((await recordsIn(['title,pages', `One,${text}`]))[0].pages).toBe(pages);
});

test('rows with too many cells or an open quote are reported, and the others read', async () => {
  const { records, unreadable } = await read([
    'title,abstract',
    'One,"two',
    'lines"',
    'Two,a, b',
    '"Deep" nets,x',
    'Four,"open',
    'Five,x',
    'Six,"a b"',
    'Seven,x',
    'Eight,"open',
  ]);
  expect(records.map(({ record }) => record.title)).toEqual(['One', '"Deep" nets', 'Seven']);
  expect(unreadable.map(({ line }) => line)).toEqual([4, 6, 10]);
  expect(unreadable[1].reason).toContain('lines 6 to 8');
});

test("CNKI's .xls: unescaped signs, entities, joined downloads and a cut", async () => {
  const page = (row) =>
    `<html><body><table><tr><td>Title-题名</td><td>Summary-摘要</td><td>Year-年</td></tr>${row}</table></body></html>`;
  const { format, records, unreadable } = await read([
    page('<tr><td>A&amp;B</td><td>若a<b and c>d，则<i>P</i><0.05</td><td>2020</td></tr>'),
    page('<tr><td>乙</td><td><正>开头</td><td></td></tr>'),
    '<table><tr><td>丙',
  ]);
  expect(format).toBe('html-xls');
  expect(records.map(({ record }) => record)).toEqual([
    { title: 'A&B', abstract: '若a<b and c>d，则P<0.05', year: 2020 },
    { title: '乙', opening: '开头' },
  ]);
  expect(unreadable).toEqual([{ line: 3, reason: 'the file ends inside this record', said: { code: 'recordCutOff' } }]);
});

test('the tables of Scopus, PubMed and Web of Science name their source', async () => {
  const files = await Promise.all([
    read([
      'Authors,Title,Year,Source title,Page start,Page end,Source,EID',
      '"Bo L.; Ek A.",One,2020,Tests,3,9,Scopus,2-s2.0-1',
    ]),
    read([
      'PMID,Title,Authors,Citation,First Author,Journal/Book,Publication Year,DOI',
      '123,One,"Bo L, Ek A.",x,Bo L,Tests,2020,',
    ]),
    read(['PT\tAU\tTI\tSO\tAB\tPY\tUT', 'J\tBo, L; Ek, A\tOne\tTests\t"Open quote\t2020\tWOS:0001']),
  ]);
  expect(
    files.map(({ records: [{ source, id, record }] }) => [
      source,
      id,
      record.venue,
      record.year,
      record.authors.length,
    ]),
  ).toEqual([
    ['scopus', '2-s2.0-1', 'Tests', 2020, 2],
    ['pubmed', '123', 'Tests', 2020, 2],
    ['wos', 'WOS:0001', 'Tests', 2020, 2],
  ]);
});

test('a row of totals is no paper, but a title that starts like one is', async () => {
  const records = await recordsIn(['title,volume,citedBy', '小计算机的应用,,', 'Two,3,4', 'Total,3,"1,293"']);
  expect(records.map(({ title }) => title)).toEqual(['小计算机的应用', 'Two']);
});

test.each(['1.250', '1 250', '1,250', '1.25E+03'])('the number %s, as a spreadsheet grouped it', async (number) => {
  const [record] = await recordsIn(['title;volume;citedBy', `One;${number};${number}`]);
  expect(record).toMatchObject({ volume: '1250', citedBy: 1250 });
});

test.each([
  ['xlsx', 'xlsx'],
  ['biff8', 'xls'],
  ['xlml', 'xls'],
])(
  "another program's %s workbook: shared texts, dates, gaps and pages that became a date",
  async (bookType, format) => {
    const rows = [['题名', '作者', 'date', 'pages', 'year'], [], ['古籍 & 分词', null, 45_473, 45_298, 2024]];
    const sheet = utils.aoa_to_sheet(rows);
    sheet.C3.z = 'yyyy"年"m"月"d"日"';
    sheet.D3.z = 'd-mmm';
    const result = await read(write(utils.book_new(sheet), { type: 'buffer', bookType, bookSST: true }));
    expect(result).toMatchObject({ format, unreadable: [], records: [{ line: 3 }] });
    expect(result.records[0].record).toEqual({ title: '古籍 & 分词', date: '2024-06-30', year: 2024, pages: '1-7' });
  },
);

test('colour codes and spreadsheet errors are no values', async () =>
  expect(await recordsIn(['title,citedBy', '\u001b[32mOne\u001b[0m,#DIV/0!'])).toEqual([{ title: 'One' }]));
