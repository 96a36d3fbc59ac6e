import { describe, expect, test } from 'vitest';
import { citationOf } from '../../src/formats/export/export-papers.ts';
import { at, exported, paperWith } from './papers.ts';

// The standard's own examples, as the tests of zepinglee/gbt7714-bibtex-style print them, less what a paper has no
// field for: the editor of a proceedings and the version of a preprint.
const CAPLAN = {
  title: 'Cataloging internet resources',
  authors: ['Priscilla Caplan'],
  venue: 'The Public-Access Computer Systems Review',
  year: 1993,
  volume: '4',
  issue: '2',
  pages: '61-66',
};
const DING = {
  type: 'newspaper',
  title: '数字革命与竞争国际化',
  authors: ['丁文详'],
  venue: '中国青年报',
  date: '2000-11-20',
  year: 2000,
  pages: '015',
};
const COFFEE = {
  title: 'Coffee drinking and cancer of the pancreas.',
  venue: 'Br Med J',
  year: 1981,
  volume: '283',
  issue: '6292',
  pages: '628',
};
const ZHANG = {
  title: '惯性增强动力吸振器-浮置板轨道低频减振性能研究',
  authors: ['张群', '程志宝', '石志飞'],
  venue: '铁道学报',
  year: 2024,
};
const PATENT = { type: 'patent', title: '全智能节电器', authors: ['邓一刚'] };

const EXAMPLES = {
  'gbt7714-2015': [
    [
      '于潇, 刘义, 柴跃廷, 等. 互联网药品可信交易环境中主体资质审核备案模式[J]. 清华大学学报(自然科学版), 2012, 52(11): 1518-1523.',
      {
        title: '互联网药品可信交易环境中主体资质审核备案模式',
        authors: ['于潇', '刘义', '柴跃廷', '孙宏波'],
        venue: '清华大学学报(自然科学版)',
        year: 2012,
        volume: '52',
        issue: '11',
        pages: '1518-1523',
      },
    ],
    [
      '杨洪升. 四库馆私家抄校书考略[J]. 文献, 2013(1): 56-75.',
      {
        title: '四库馆私家抄校书考略',
        authors: ['杨洪升'],
        venue: '文献',
        year: 2013,
        issue: '01',
        pages: '56-75',
        sources: at('https://example.org/1'),
      },
    ],
    [
      'CAPLAN P. Cataloging internet resources[J]. The Public-Access Computer Systems Review, 1993, 4(2): 61-66.',
      CAPLAN,
    ],
    [
      'CAIRNS B R. Infrared spectroscopic studies on solid oxygen[D]. Berkeley: Univ. of California, 1965.',
      {
        type: 'thesis',
        title: 'Infrared spectroscopic studies on solid oxygen',
        authors: ['Cairns BR'],
        place: 'Berkeley',
        venue: 'Univ. of California',
        year: 1965,
      },
    ],
    [
      '贾东琴, 柯平. 面向数字素养的高校图书馆数字服务体系研究[C]//中国图书馆学会年会论文集: 2011年卷. 北京: 国家图书馆出版社, 2011: 45-52.',
      {
        type: 'conference',
        title: '面向数字素养的高校图书馆数字服务体系研究',
        authors: ['贾东琴', '柯平'],
        proceedings: '中国图书馆学会年会论文集: 2011年卷',
        place: '北京',
        publisher: '国家图书馆出版社',
        year: 2011,
        pages: '45-52',
      },
    ],
    ['丁文详. 数字革命与竞争国际化[N]. 中国青年报, 2000-11-20(15).', DING],
    ['Coffee drinking and cancer of the pancreas[J]. Br Med J, 1981, 283(6292): 628.', COFFEE],
    [
      '邓一刚. 全智能节电器: 200610171314.3[P]. 2006-12-13.',
      { ...PATENT, number: '200610171314.3', date: '2006-12-13', year: 2006 },
    ],
    [
      '徐光宪, 王祥云. 物质结构[M]. 北京: 科学出版社, 2010.',
      {
        type: 'book',
        title: '物质结构',
        authors: ['徐光宪', '王祥云'],
        place: '北京',
        publisher: '科学出版社',
        year: 2010,
      },
    ],
    [
      '全国信息与文献标准化技术委员会. 信息与文献 都柏林核心元数据元素集: GB/T 25100—2010[S]. 北京: 中国标准出版社, 2010: 2-3.',
      {
        type: 'standard',
        title: '信息与文献 都柏林核心元数据元素集',
        authors: ['全国信息与文献标准化技术委员会'],
        number: 'GB/T 25100—2010',
        place: '北京',
        publisher: '中国标准出版社',
        year: 2010,
        pages: '2-3',
      },
    ],
    [
      'FRESE K S, KATUS H A, MEDER B. Next-generation sequencing: from understanding biology to personalized medicine[J/OL]. Biology, 2013, 2(1): 378-398[2013-03-19]. http://www.mdpi.com/2079-7737/2/1/378. DOI:10.3390/biology2010378.',
      {
        title: 'Next-generation sequencing: from understanding biology to personalized medicine',
        authors: ['Frese, Karen S.', 'Hugo A. Katus', 'Meder B'],
        venue: 'Biology',
        year: 2013,
        volume: '2',
        issue: '1',
        pages: '378-398',
        onlineFirst: true,
        addedAt: '2013-03-19T04:00:00.000Z',
        doi: '10.3390/biology2010378',
        sources: at('http://www.mdpi.com/2079-7737/2/1/378'),
      },
    ],
    [
      'HOPKINSON A. UNIMARC and metadata: Dublin Core[EB/OL]. (2009-04-22)[2013-03-27]. http://archive.ifla.org/IV/ifla64/138-161e.htm.',
      {
        type: 'other',
        title: 'UNIMARC and metadata: Dublin Core',
        authors: ['Alan Hopkinson'],
        date: '2009-04-22',
        year: 2009,
        addedAt: '2013-03-27T04:00:00.000Z',
        sources: at('http://archive.ifla.org/IV/ifla64/138-161e.htm'),
      },
    ],
  ],
  'gbt7714-2025': [
    [
      '张群，程志宝，石志飞. 惯性增强动力吸振器-浮置板轨道低频减振性能研究[J]. 铁道学报，2024，46（8）：102-111.',
      { ...ZHANG, volume: '46', issue: '08', pages: '102-111' },
    ],
    [
      '张群，程志宝，石志飞. 惯性增强动力吸振器-浮置板轨道低频减振性能研究[J/OL]. 铁道学报，2024-05-09. https://kns.cnki.net/kcms/detail/11.2104.u.20240507.1737.002.html.',
      {
        ...ZHANG,
        onlineFirst: true,
        date: '2024-05-09',
        pages: '1-10',
        sources: at('https://kns.cnki.net/kcms/detail/11.2104.u.20240507.1737.002.html'),
      },
    ],
    [
      'Caplan P. Cataloging internet resources[J]. The Public-Access Computer Systems Review，1993，4（2）：61-66.',
      CAPLAN,
    ],
    [
      '王琦. 融合星载GNSS-R和SAR数据的高时空分辨率土壤湿度反演方法研究[D]. 武汉：武汉大学，2022：87.',
      {
        type: 'thesis',
        title: '融合星载GNSS-R和SAR数据的高时空分辨率土壤湿度反演方法研究',
        authors: ['王琦'],
        place: '武汉',
        venue: '武汉大学',
        year: 2022,
        pages: '87',
      },
    ],
    [
      '李妍，王莹. 医疗机构保洁人员“一前五后”手卫生干预效果研究[C]//中华预防医学会医院感染控制分会第31次全国医院感染学术年会，2022：2.',
      {
        type: 'conference',
        title: '医疗机构保洁人员“一前五后”手卫生干预效果研究',
        authors: ['李妍', '王莹'],
        venue: '中华预防医学会医院感染控制分会第31次全国医院感染学术年会',
        year: 2022,
        pages: '2',
      },
    ],
    [
      'Jenkins S D，Ruostekoski J. Controlled manipulation of light by cooperative response of atoms in an optical lattice[PP/OL]. arXiv（2012-03-18）[2020-06-24]. https://doi.org/10.48550/arXiv.1112.6136.',
      {
        type: 'preprint',
        title: 'Controlled manipulation of light by cooperative response of atoms in an optical lattice',
        authors: ['S. D. Jenkins', 'RUOSTEKOSKI J'],
        venue: 'arXiv',
        date: '2012-03-18',
        year: 2012,
        addedAt: '2020-06-24T04:00:00.000Z',
        doi: '10.48550/arXiv.1112.6136',
      },
    ],
    ['丁文详. 数字革命与竞争国际化[N]. 中国青年报，2000-11-20（15）.', DING],
    ['Coffee drinking and cancer of the pancreas[J]. Br Med J，1981，283（6292）：628.', COFFEE],
    [
      '邓一刚. 全智能节电器：CN200610171314.3[P]. 2008-01-16.',
      { ...PATENT, number: 'CN200610171314.3', date: '2008-01-16', year: 2008 },
    ],
    [
      'GB/T 3792—2021 信息与文献 资源描述[S].',
      {
        type: 'standard',
        title: '信息与文献 资源描述',
        authors: ['全国信息与文献标准化技术委员会'],
        number: 'GB/T 3792—2021',
        year: 2021,
      },
    ],
    [
      'Boobier T. AI and the future of banking[M]. Chichester：John Wiley & Sons，2020：35.',
      {
        type: 'book',
        title: 'AI and the future of banking',
        authors: ['Tony Boobier'],
        place: 'Chichester',
        publisher: 'John Wiley & Sons',
        year: 2020,
        pages: '35',
      },
    ],
  ],
};

describe.each(Object.entries(EXAMPLES))('%s', (style, examples) => {
  test.each(examples)('%s', (expected, fields) => expect(citationOf(paperWith(fields), style)).toBe(expected));
});

const authorsIn2025 = (authors, fields = {}) =>
  citationOf(paperWith({ title: 'T', authors, ...fields }), 'gbt7714-2025').replace('. T[J].', '');

test.each([
  ['Albert Einstein', 'Einstein A'],
  ['Williams-Ellis, Amabel', 'Williams-Ellis A'],
  ['Augustus De Morgan', 'De Morgan A'],
  ['Jean-Luc Godard', 'Godard J-L'],
  ['Godard, J.-L.', 'Godard J-L'],
  ['Peyton Z. Peebles, Jr.', 'Peebles P Z，Jr'],
  ['van der Merwe JA', 'van der Merwe J A'],
  ['Smith, J.A.', 'Smith J A'],
  ['Li Jiangning', 'Li Jiangning'],
  ['Ke Chenxi', 'Ke Chenxi'],
  ['Wei Lee', 'Lee W'],
  ['Jiangning Li', 'Li Jiangning'],
  ['Wenjie JIANG', 'Jiang Wenjie'],
  ['JIANG Wenjie', 'Jiang Wenjie'],
  ['LI Ming', 'Li Ming'],
  ['Ming LI', 'Li Ming'],
  ['Smith LI', 'Smith L I'],
  ['Li XY', 'Li X Y'],
  ['ZHANG Xiao-ming', 'Zhang Xiao-ming'],
  ['JA Smith', 'Smith J A'],
  ['Кочетков А. Я.', 'Кочетков А Я'],
  ['American Chemical Society', 'American Chemical Society'],
  ['阿依古丽·买买提', '阿依古丽·买买提'],
])('the author %s is cited as %s', (author, cited) => expect(authorsIn2025([author])).toBe(cited));

test('a long or cut list of authors ends in the word of its language', () => {
  expect(authorsIn2025(['Fordham EW', 'Ali A', 'Turner DA', 'Charters JR'])).toBe(
    'Fordham E W，Ali A，Turner D A，et al',
  );
  expect(authorsIn2025(['李四'], { authorsCut: true })).toBe('李四，等');
});

test('a list is numbered across batches, a reference a line', async () => {
  const papers = Array.from({ length: 501 }, () => paperWith({ title: '甲\n[9] 乙' }));
  const lines = (await exported(papers, 'gbt7714-2015')).trimEnd().split('\n');
  expect(lines).toHaveLength(501);
  expect(lines.at(-1)).toBe('[501] 甲 [9] 乙[J].');
});
