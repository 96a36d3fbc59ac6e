import { expect, test } from 'vitest';
import { InputError } from '../../src/errors.ts';
import { read } from './read.ts';

// The layouts are those of real exports; the records are made up.

const first = async (lines) => {
  const { records, unreadable } = await read(lines);
  expect(unreadable).toEqual([]);
  const [{ source, id, record }] = records;
  return { source, id, ...record };
};
const ris = (...lines) => ['TY  - JOUR', 'TI  - Tides', ...lines, 'ER  - '];
const csv = (row) => [Object.keys(row), Object.values(row)].map((cells) => `"${cells.join('","')}"`);

const EMBASE_LINK = 'https://www.embase.com/search/results?subaction=viewrecord&id=L12&from=export';
const EMBASE_PLACES = ['(Li N., li@example.org; Wu B.) Sea Lab, Qingdao', '(Wu B.) Salt College'];
const EMBASE = {
  source: 'embase',
  id: 'L12',
  type: 'journal',
  pmid: '345',
  venue: 'Ocean Science',
  affiliations: ['Sea Lab, Qingdao', 'Salt College'],
  authorAffiliations: [[0], [0, 1]],
};

test("Embase's RIS is Embase's even where a record names only Medline", async () => {
  const lines = ['JF  - Ocean Science', `UR  - ${EMBASE_LINK}`, 'C5  - 345', 'DB  - Medline'];
  const people = ['A1  - Li, N.', 'A1  - Wu, B.', ...EMBASE_PLACES.map((place) => `M1  - ${place}`)];
  expect(await first(ris(...lines, ...people, 'AD  - N. Li, Sea Lab'))).toMatchObject(EMBASE);
});

test("Embase's CSV, with fields by column", async () => {
  const table = csv({
    Title: 'Tides',
    'Author Names': 'Li N., Wu B.',
    'Author Addresses': `${EMBASE_PLACES.join('. , ')}.`,
    Source: 'Ocean Science (2024) 15:1. Date of Publication: 1 Dec 2024',
    'Source title': 'Ocean Science',
    'Date of Publication': '1 Dec 2024',
    'Publication Type': 'Conference Abstract',
    'Conference Name': 'Fifth Sea Meeting',
    'Medline PMID': '345',
    'Embase Link': EMBASE_LINK,
  });
  const record = await first(['"SEARCH QUERY","tides:ti"', '-------', '', ...table]);
  expect(record).toMatchObject({ ...EMBASE, authors: ['Li N.', 'Wu B.'], date: '2024-12-01' });
});

test("Embase's CSV, with fields by row", async () => {
  const rows = (title) => [
    `"TITLE","${title}"`,
    '"AUTHOR NAMES","Li N.","Wu B."',
    '"SOURCE","Ocean Science (2024) 40:3 (307-356). Date of Publication: 1 Jun 2024"',
    '',
  ];
  const { records } = await read([...rows('Tides'), ...rows('Waves')]);
  const shared = { authors: ['Li N.', 'Wu B.'], venue: 'Ocean Science', year: 2024, issue: '3', pages: '307-356' };
  expect(records.map(({ record }) => record)).toMatchObject(['Tides', 'Waves'].map((title) => ({ title, ...shared })));
});

test("Cochrane's RIS gives its id and the PMID, and its link is no DOI", async () => {
  const link = 'UR  -  https://www.cochranelibrary.com/central/doi/10.1002/central/CN-0012/full';
  const lines = ['C3  -  PUBMED 345,EMBASE 678', 'KW  -  *Sea', 'KW  -  Salt [*analysis]', link];
  const record = await first(['Record #3 of 18', 'Provider: A Publisher', '', ...ris(...lines)]);
  expect(record).toMatchObject({
    source: 'cochrane',
    id: 'CN-0012',
    pmid: '345',
    keywords: ['Sea', 'Salt [analysis]'],
  });
  expect(record.doi).toBeUndefined();
});

test("Web of Science's RIS does not take an institution for proceedings", async () => {
  const lines = ['T2  - SEA 2020', 'C3  - Salt College', 'AN  - WOS:0001'];
  const cited = ['N1  - Times Cited in Web of Science Core Collection:  14', 'Total Times Cited:  16'];
  const record = await first(['TY  - CPAPER', ...ris(...lines, ...cited).slice(1)]);
  expect([record.venue, record.proceedings, record.citedBy]).toEqual(['SEA 2020', undefined, 14]);
});

test.each([
  ['J', 'Article; Proceedings Paper', 'journal', 'OCEAN SCIENCE'],
  ['J', 'Book Review', 'journal', 'OCEAN SCIENCE'],
  ['S', '', 'book', 'OCEAN SCIENCE'],
  ['C', 'Proceedings Paper', 'conference', 'Fifth Sea Meeting'],
])("Web of Science's PT %s with DT %j is a %s", async (kind, document, type, venue) => {
  const lines = [`PT ${kind}`, 'TI Tides', 'SO OCEAN SCIENCE', `DT ${document}`, 'CT Fifth Sea Meeting', 'ER'];
  expect(await first(lines)).toMatchObject({ type, venue });
});

test.each([
  [
    "EBSCO's DOI and notice",
    ris('AB  - High. [ABSTRACT FROM AUTHOR]', 'AB  - Copyright of Sea is the property of X.', 'L3  - 10.1000/a'),
    { abstract: 'High.', doi: '10.1000/a' },
  ],
  [
    "Ovid's database and link",
    ['6. ', ...ris('DB  - Embase <1974 to 2024>', 'L1  - https://dx.doi.org/10.1000/a')],
    { source: 'embase', doi: '10.1000/a' },
  ],
  [
    "EndNote's untagged items",
    ris('AD  - Sea Lab', 'Salt College', 'DB  - Embase', 'Medline'),
    { source: 'embase', affiliations: ['Sea Lab', 'Salt College'] },
  ],
  ['a name in capitals', ris('AU  - DE LA CRUZ, MARIA J'), { authors: ['DE LA CRUZ, MARIA J'] }],
  ["Zotero's note", ris('N1  - PMID: 345', 'PMCID: PMC1'), { pmid: '345' }],
  ["a publisher's link", ris('UR  - https://example.org/doi/10.1000/a/abstract?x=1'), { doi: '10.1000/a' }],
  [
    "PubMed's CSV",
    csv({
      PMID: '345',
      Title: 'Tides',
      Authors: 'Li N, de la Mar BC; Sea Study Group.',
      Citation: 'Ocean Sci. 2020 Feb 3;63(2):117-55. doi: 10.1000/a. Epub 2019 Mar 25.',
      'Journal/Book': 'Ocean Sci',
      'Publication Year': '2020',
    }),
    { authors: ['Li N', 'de la Mar BC', 'Sea Study Group.'], date: '2020-02-03', issue: '2', pages: '117-55' },
  ],
  [
    "Google Scholar's CSV",
    csv({ Authors: 'Li, Na; Wu, Bo; ', Title: 'Tides', Publication: 'Ocean Science', Volume: '7', Number: '3' }),
    { authors: ['Li, Na', 'Wu, Bo'], venue: 'Ocean Science', issue: '3' },
  ],
  [
    "EBSCO's CSV",
    ['Article Title,Journal Title,Publication Date,Doctype', '"Tides","Ocean Science",="Jun2023","Article"'],
    { type: 'journal', venue: 'Ocean Science', date: '2023-06' },
  ],
  ["Rayyan's CSV", csv({ title: 'Tides', authors: 'Li, N. and Wu, B.' }), { authors: ['Li, N.', 'Wu, B.'] }],
  ["Excel's month", csv({ title: 'Tides', year: '2023', date: 'Jun-23' }), { date: '2023-06' }],
  [
    "Web of Science's BibTeX",
    ['@article{ WOS:1,', 'Title = {Tides},', 'DOI = {10.1000/a\\\\_1},', '}'],
    { doi: '10.1000/a_1' },
  ],
])('%s', async (_, lines, expected) => expect(await first(lines)).toMatchObject(expected));

test("Ovid's own tagged text is refused, not taken for Web of Science's", () =>
  expect(read(['<1. >', 'UI  - 345', 'TI  - Tides', 'PT  - Journal Article'])).rejects.toThrow(InputError));

test("CSSCI's text", async () => {
  const record = (title) => [
    `【来源篇名】${title}`,
    '【来源作者】张明/李华',
    '【期    刊】测试学报',
    '【机构名称】[张明]甲大学.文学院/[李华]乙研究所.',
    '【年代卷期】2019,40(010):3-19 ',
    '【关 键 词】古籍/分词',
    '-'.repeat(40),
  ];
  const { records } = await read(['某某评价中心', '', ...record('古籍分词'), ...record('再论古籍分词')]);
  expect(records.map(({ source }) => source)).toEqual(['cssci', 'cssci']);
  expect(records[0].record).toMatchObject({
    authors: ['张明', '李华'],
    affiliations: ['甲大学.文学院', '乙研究所'],
    keywords: ['古籍', '分词'],
    ...{ venue: '测试学报', year: 2019, volume: '40', issue: '1', pages: '3-19' },
  });
});

test("a record's number is no part of the abstract above it", async () => {
  const { records } = await read(['1/2', '【题　名】甲', '【文　摘】摘要一。', '', '2/2', '【题　名】乙']);
  expect(records.map(({ record }) => record.abstract)).toEqual(['摘要一。', undefined]);
});

test("EndNote's XML", async () => {
  const field = (name, text) => `<${name}><style face="normal">${text}</style></${name}>`;
  const xml = `<?xml version="1.0" encoding="UTF-8" ?><xml><records><record><database name="My.enl">My.enl</database>
    <ref-type name="Journal Article">17</ref-type><contributors><authors>${field('author', 'Li, N.')}</authors>
    <secondary-authors>${field('author', 'Editor, E.')}</secondary-authors></contributors>
    ${field('auth-address', 'Sea Lab&#xD;Salt College')}
    <titles><title><style>Tides &amp; </style><style face="italic">waves</style></title>
    ${field('secondary-title', 'Ocean Sci')}</titles>${field('pages', '211-6')}${field('number', '4')}
    <dates>${field('year', '2014')}<pub-dates>${field('date', 'Dec')}</pub-dates></dates>
    ${field('accession-num', '345')}${field('remote-database-provider', 'NLM')}</record></records></xml>`;
  expect(await first(xml)).toMatchObject({
    ...{ source: 'pubmed', pmid: '345', type: 'journal', title: 'Tides & waves', authors: ['Li, N.'] },
    ...{ affiliations: ['Sea Lab', 'Salt College'], venue: 'Ocean Sci', date: '2014-12', issue: '4', pages: '211-6' },
  });
});

test.each([
  [
    "Springer's CSV",
    csv({
      'Item Title': 'Tides',
      'Publication Title': 'The Sea',
      'Book Series Title': 'Waters',
      'Item DOI': '10.1000/a',
      Authors: 'Prof. Dr. Ann McLeodXiaoLong WuJo DeWitt Jr.Émile van Dijk',
      'Content Type': 'Chapter',
    }),
    {
      ...{ source: 'springer', type: 'chapter', venue: 'The Sea', doi: '10.1000/a' },
      authors: ['Ann McLeod', 'XiaoLong Wu', 'Jo DeWitt Jr.', 'Émile van Dijk'],
    },
  ],
  [
    "OpenAlex's CSV",
    csv({
      display_name: 'Tides',
      type: 'article',
      type_crossref: 'proceedings-article',
      'ids.openalex': 'https://openalex.org/W12',
      'primary_location.source.display_name': 'Sea Meeting',
      'biblio.first_page': '3',
      'biblio.last_page': '9',
      'authorships.author.display_name': 'Na Li|Bo Wu',
      is_retracted: 'True',
    }),
    {
      source: 'openalex',
      id: 'W12',
      type: 'conference',
      venue: 'Sea Meeting',
      pages: '3-9',
      authors: ['Na Li', 'Bo Wu'],
      retracted: true,
    },
  ],
  [
    "Lens's CSV",
    csv({
      'Lens ID': '000-111-222-333-44X',
      Title: 'Tides',
      'Date Published': '2020-03-04',
      'Author/s': 'Na Li; Bo Wu',
      'Issue Number': '2',
      'MeSH Terms': 'Seas; Salts',
      'Citing Works Count': '7',
    }),
    {
      source: 'lens',
      id: '000-111-222-333-44X',
      date: '2020-03-04',
      authors: ['Na Li', 'Bo Wu'],
      issue: '2',
      subjects: ['Seas', 'Salts'],
      citedBy: 7,
    },
  ],
  [
    "Dimensions' CSV",
    [
      '"About the data: exported today."',
      ...csv({
        'Publication ID': 'pub.12',
        Title: 'Tides',
        'Publication Date (online)': '2019-12-01',
        PubYear: '2020',
        Pagination: '3-9',
        Authors: 'Li, Na; Wu, Bo',
        'Authors (Raw Affiliation)': 'Li, Na (Sea Lab (SL); Salt College); Wu, Bo (Salt College)',
      }),
    ],
    {
      source: 'dimensions',
      id: 'pub.12',
      year: 2020,
      pages: '3-9',
      authors: ['Li, Na', 'Wu, Bo'],
      affiliations: ['Sea Lab (SL)', 'Salt College'],
      authorAffiliations: [[0, 1], [1]],
    },
  ],
  [
    "RefWorks' table",
    [
      'Authors, Primary\tTitle Primary\tPeriodical Full\tPub Year\tStart Page\tOther Pages',
      'Li,Na;Wu,Bo\tTides\tOcean Science\t2020\t3\t9',
    ],
    { title: 'Tides', authors: ['Li, Na', 'Wu, Bo'], venue: 'Ocean Science', year: 2020, pages: '3-9' },
  ],
  [
    "IEEE's CSV",
    csv({ 'Document Title': 'Tides', 'Publication Title': 'Sea Meeting', 'Document Identifier': 'IEEE Conferences' }),
    { source: 'ieee', type: 'conference', venue: 'Sea Meeting' },
  ],
  [
    "ProQuest's table",
    csv({
      Title: 'Tides',
      StoreId: '1',
      pubtitle: 'Ocean Science',
      pubdate: 'Mar 2020',
      digitalObjectIdentifier: '10.1000/a',
    }),
    { source: 'proquest', venue: 'Ocean Science', date: '2020-03', doi: '10.1000/a' },
  ],
  [
    "EBSCO's month before the day",
    csv({ Title: 'Tides', 'Publication Date': '4/3/2024', PLink: '' }),
    { date: '2024-04-03' },
  ],
  [
    "Cochrane's text",
    [
      'Record #1 of 2',
      'ID: CN-0012',
      'AU: Li N',
      'TI: Tides',
      'SO: Ocean Science',
      'YR: 2020',
      'NO: 2',
      'PM: PUBMED 345',
      'AB: High.',
      '',
      'Record #2 of 2',
      'ID: CD000001',
      'TI: Waves',
    ],
    { source: 'cochrane', authors: ['Li N'], venue: 'Ocean Science', issue: '2', pmid: '345', abstract: 'High.' },
  ],
  [
    "SinoMed's text",
    [
      '1.【标题】: 艾灸的观察',
      '【作者】: 张明(1,2); 李华(2);',
      '【作者单位】: (1)甲医院; (2)乙大学;',
      '【出处】: 测试学报 2018; 12(4) : 31-35',
    ],
    {
      source: 'sinomed',
      authors: ['张明', '李华'],
      authorAffiliations: [[0, 1], [1]],
      venue: '测试学报',
      year: 2018,
      volume: '12',
      issue: '4',
      pages: '31-35',
    },
  ],
  [
    "SinoMed's RefWorks",
    ['RT Journal Article', 'T1 艾灸', 'YR 2004.02.20', 'OP 5-6'],
    { source: 'sinomed', date: '2004-02-20', pages: '5-6' },
  ],
  [
    "ACM's CSV",
    csv({
      type: 'article',
      author: 'Na Li and Bo Wu',
      title: 'Tides',
      journal: '',
      booktitle: 'Sea Papers',
      conf_loc: 'Rome',
    }),
    { authors: ['Na Li', 'Bo Wu'], venue: 'Sea Papers', proceedings: 'Sea Papers' },
  ],
  [
    "Publish or Perish's CSV",
    csv({ Cites: '3', Authors: 'N Li, B Wu…', Title: 'Tides', GSRank: '1' }),
    { authors: ['N Li', 'B Wu'], authorsCut: true, citedBy: 3 },
  ],
  [
    "a book's DOI beside the paper's",
    csv({ Title: 'Tides', 'Book DOI': '10.1000/b', 'Item DOI': '10.1000/a' }),
    { doi: '10.1000/a' },
  ],
  ['RefWorks tags with colons', ['RT: Journal Article', 'T1: 古籍分词', 'YR：2020'], { title: '古籍分词', year: 2020 }],
  [
    "IEEE's magazines",
    csv({ 'Document Title': 'Tides', 'Document Identifier': 'IEEE Magazines' }),
    { type: 'journal' },
  ],
  [
    'a DOI in a link, beside a type under M3',
    ris('M3  - Article', 'UR  - https://doi.org/10.1000/a'),
    { doi: '10.1000/a' },
  ],
  [
    "Embase's terms, from every column",
    csv({
      Title: 'Tides',
      'Emtree Drug Index Terms': 'salt (dose, oral), iodine',
      'Emtree Medical Index Terms': 'sea',
      'Embase Link': '',
    }),
    { subjects: ['sea', 'salt (dose, oral)', 'iodine'] },
  ],
  ['a DOI under M3', ris('M3  - doi:10.1000/a'), { doi: '10.1000/a' }],
  [
    'a chapter in RIS',
    ['TY  - CHAP', 'TI  - Tides', 'BT  - The Sea', 'A2  - Wu, Bo', 'ER  - '],
    { type: 'chapter', title: 'Tides', venue: 'The Sea', editors: ['Wu, Bo'] },
  ],
  [
    "PubMed's headings beside keywords",
    ['PMID- 1', 'TI  - Tides', 'PT  - Review', 'MH  - Seas', 'OT  - ebb'],
    { keywords: ['ebb'], subjects: ['Seas'], publicationTypes: ['Review'] },
  ],
])('%s', async (_, lines, expected) => expect(await first(lines)).toMatchObject(expected));

test.each([
  ['010', '1'],
  ['100', '10'],
  ['120', '12'],
  ['2', '2'],
  ['10', '10'],
])("CSSCI's issue (%s) is %s", async (written, issue) =>
  expect(await first(['【来源篇名】古籍', `【年代卷期】2019,(${written}):3-19`])).toMatchObject({ issue }),
);

test("CNKI's table under English names alone: with no column for the issue, page 1 is no sign of online first", async () => {
  const record = await first(['SrcDatabase;Title;Literature Source;PageCount', '期刊;古籍分词;测试学报;1-8']);
  expect(record).toEqual({ source: 'cnki', type: 'journal', title: '古籍分词', venue: '测试学报', pages: '1-8' });
});
