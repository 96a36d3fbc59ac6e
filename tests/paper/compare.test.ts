import { describe, expect, test } from 'vitest';
import { compare } from '../../src/paper/match/compare.ts';
import { matchKeys, profileOf } from '../../src/paper/match/profile.ts';

const abstractOn = (plant, count) =>
  `为了解${plant}种植对土壤水分的影响，于2019至2021年在试验站设置${count}个样地，测定各土层含水量与根系分布。结果表明，${plant}使表层含水量提高${count}.5%，深层变化不显著。`;
const CHINESE = {
  type: 'journal',
  title: '干旱区苜蓿种植对土壤水分的影响：三年定位试验',
  authors: ['林小满', '周望舒', '何青'],
  venue: '虚构大学学报(自然科学版)',
  year: 2022,
  volume: '41',
  issue: '3',
  pages: '12-19',
  abstract: abstractOn('苜蓿', 12),
};
const ENGLISH = {
  type: 'journal',
  title: 'Tumour β-catenin and survival after hypofractionated therapy: a phase II trial',
  authors: ['Müller, Anna K.', 'van der Berg, Piet', "O'Neil, T."],
  venue: 'Journal of the National Imaginary Institute',
  year: 2015,
  volume: '107',
  issue: '4',
  pages: '1528-1535',
};
const UNNUMBERED = { volume: undefined, issue: undefined, pages: undefined };
const ROW = { ...UNNUMBERED, abstract: undefined };
const SISTER = { title: CHINESE.title.replace('苜蓿', '柠条'), abstract: abstractOn('柠条', 18) };

/** The verdict as the library would reach it: a pair that shares no key is never compared. */
function verdict(base, change, { other = {}, sources = ['cnki', 'wanfang'], depth = 'import' } = {}) {
  const [a, b] = [change, other].map((fields, at) =>
    profileOf({ source: sources[at], sourceId: `id${at}`, depth, record: { ...base, ...fields } }),
  );
  expect(compare(b, a)).toEqual(compare(a, b));
  return matchKeys(a).some((key) => matchKeys(b).includes(key)) ? compare(a, b).verdict : 'unrelated';
}

describe('one Chinese paper', () => {
  test.each(
    Object.entries({
      'width, punctuation and markup': { title: '干旱区<i>苜蓿</i>种植对土壤水分的影响——三年定位试验', issue: '０３' },
      'traditional characters': { title: '乾旱區苜蓿種植對土壤水分的影響：三年定位試驗', authors: ['林小滿'], ...ROW },
      'no subtitle': { title: '干旱区苜蓿种植对土壤水分的影响', abstract: undefined },
      'pinyin repeats': { authors: [...CHINESE.authors, 'LIN Xiaoman', 'ZHOU Wangshu', 'HE Qing'] },
      'a cut list': { authors: ['林小满', '等.'], abstract: undefined },
      'a shortened edition': { venue: '虚构大学学报：自科版', abstract: undefined },
      'no edition': { venue: '虚构大学学报', abstract: undefined },
      'a renamed journal': { venue: '旱地虚构科学' },
      'other pages': { pages: '16-23+40' },
      'a thin row': ROW,
      'a rewritten abstract': {
        abstract: '水资源短缺制约着西北农牧业发展，而人工草地能否长期维持尚无定论，本研究给出了肯定的答案。',
      },
      'online first, a year before, retitled': {
        ...UNNUMBERED,
        title: '基于定位试验的苜蓿土壤水分研究',
        year: 2021,
        pages: '1-9',
      },
      'online first, reordered': { ...ROW, title: '三年定位试验：干旱区苜蓿种植对土壤水分的影响', onlineFirst: true },
    }),
  )('%s', (_, change) => {
    expect(verdict(CHINESE, change)).toBe('same');
  });

  test('two DOIs of one registrant, only where two sites agree in pages and abstract', () => {
    const [first, second] = [{ doi: '10.5555/a.3' }, { doi: '10.5555/b.7' }];
    expect(verdict(CHINESE, first, { other: second })).toBe('same');
    expect(verdict(CHINESE, first, { other: { ...second, abstract: undefined } })).not.toBe('same');
    expect(verdict(CHINESE, first, { other: second, sources: ['cnki', 'cnki'] })).not.toBe('same');
  });

  test('two DOIs', () => {
    expect(verdict(CHINESE, { doi: '10.16751/j.cnki.x.3' }, { other: { doi: '10.3969/j.issn.7' } })).toBe('same');
  });
  test('a row dated by the day it went online', () => {
    expect(verdict(CHINESE, { ...ROW, year: 2021, date: '2021-11-30' }, { depth: 'list' })).toBe('same');
  });
  test('an id that one site names, whatever the numbering', () => {
    expect(verdict(CHINESE, { issue: '9', abstract: undefined, sameAs: [{ source: 'wanfang', id: 'id1' }] })).toBe(
      'same',
    );
  });
  test('its English record, by DOI', () => {
    const english = {
      title: 'Alfalfa and soil water',
      authors: ['Lin, X.'],
      venue: 'J Imag Univ',
      abstract: undefined,
    };
    expect(verdict({ ...CHINESE, doi: '10.5555/A1' }, { ...english, doi: '10.5555/a1' })).toBe('same');
  });
});

describe('two Chinese papers', () => {
  const titled = (suffix) => ({ title: CHINESE.title + suffix });
  test.each([
    ['上 and 下', titled('(上)'), titled('（下）')],
    ['一 and 二', titled('(一)'), titled('(二)')],
    ['之一 and 之二', titled('之一'), titled('之二')],
    ['Ⅰ and Ⅱ', titled('Ⅰ'), titled('Ⅱ')],
    ['a sequel', titled('(续)'), {}],
    ['a thesis and its article', { ...UNNUMBERED, type: 'thesis', venue: '虚构大学', authors: ['林小满'] }, {}],
    ['the same, with no type', { ...UNNUMBERED, type: undefined, venue: '虚构大学', authors: ['林小满'] }, {}],
    ['a yearly report', { title: '2020年苜蓿产业发展报告', ...ROW }, { title: '2021年苜蓿产业发展报告', ...ROW }],
    ['a yearly report with no year in its title', { year: 2023, volume: '42' }, {}],
    ['an erratum', { title: `《${CHINESE.title}》更正`, pages: '90', abstract: undefined }, {}],
    ['a reprint', { venue: '虚构文摘', volume: '9', issue: '8' }, {}],
    ['another edition of the journal', { venue: '虚构大学学报(社会科学版)', issue: '5' }, {}],
    ['namesakes', { authors: ['欧阳远'], abstract: undefined }, {}],
    ['sister papers', { ...SISTER, pages: '20-27' }, {}],
    ['sister papers that two sites give the same pages', SISTER, {}],
    [
      'one team, the same pages, another subject',
      { title: '柠条林下草本多样性：三年定位试验', abstract: undefined },
      {},
    ],
    ['sister papers, one online first', { ...SISTER, ...UNNUMBERED, onlineFirst: true }, {}],
    ['sister papers, one a thin row', { ...SISTER, ...ROW }, {}],
    ['a recurring column', { title: '主持人语', issue: '4', abstract: undefined }, { title: '主持人语' }],
    ['a recurring column, one a thin row', { title: '主持人语', ...ROW }, { title: '主持人语' }],
    [
      'a newspaper column',
      { ...ROW, type: 'newspaper', date: '2022-03-01' },
      { ...ROW, type: 'newspaper', date: '2022-03-08' },
    ],
    ['two patents', { type: 'patent', number: 'CN100001A' }, { type: 'patent', number: 'CN100002A' }],
  ])('%s', (_, change, other) => {
    expect(verdict(CHINESE, change, { other })).not.toBe('same');
  });

  test('two rows of one site are in doubt, unless one is online first', () => {
    const options = { other: ROW, sources: ['cnki', 'cnki'], depth: 'list' };
    expect(verdict(CHINESE, ROW, options)).toBe('doubt');
    expect(verdict(CHINESE, { ...ROW, onlineFirst: true }, options)).toBe('same');
  });
});

test('a CNKI row whose id names another issue waits for its detail', () => {
  const whole = profileOf({ source: 'wanfang', sourceId: 'w', depth: 'list', record: CHINESE });
  const row = (sourceId) => profileOf({ source: 'cnki', sourceId, depth: 'list', record: { ...CHINESE, ...ROW } });
  expect(['XGDX202203004', 'XGDX202209004'].map((id) => compare(row(id), whole).verdict)).toEqual(['same', 'doubt']);
});

describe('one English paper', () => {
  test.each(
    Object.entries({
      'spelling and Greek': {
        title: 'TUMOR BETA-CATENIN AND SURVIVAL AFTER HYPOFRACTIONATED THERAPY - A PHASE 2 TRIAL',
        pages: undefined,
      },
      "a database's notes": { title: `${ENGLISH.title}.[Erratum appears in J Natl Imag Inst. 2016;108:12]` },
      'other forms of names': { authors: ['Muller AK', 'Berg P', 'Tom ONeil'], pages: undefined },
      'an abbreviated journal': { venue: 'J Natl Imag Inst', pages: undefined },
      'a translated name of the journal': { venue: 'Guojia Xugou Yanjiusuo Zazhi', pages: undefined },
      'an acronym': { venue: 'JNII', pages: undefined },
      'a group as author': { authors: ['Imaginary Trial Group'] },
      'a Greek letter that was lost': { title: ENGLISH.title.replace('β', '') },
      'short pages': { pages: '1528-35' },
      'pages that a spreadsheet took for a date': { pages: '01-Sep' },
      'an article number': { pages: 'e10432' },
      'ahead of print': { ...UNNUMBERED, year: 2014 },
      'another translation of the title': { title: '[Phase II study of survival by beta-catenin in tumours]' },
    }),
  )('%s', (_, change) => {
    expect(verdict(ENGLISH, change)).toBe('same');
  });
});

test.each([
  ['CD4+ cells', 'CD4(+) cells'],
  ['CD4+ cells', 'CD4 cells'],
  ['age ≥65', 'age >or=65'],
  ['non-small cells', 'non small cells'],
])('%s and %s are one title', (...ends) => {
  const [change, other] = ends.map((end) => ({ title: `${ENGLISH.title} of ${end}` }));
  expect(verdict(ENGLISH, change, { other })).toBe('same');
});

describe('two English papers', () => {
  const onOnePage = { pages: 'S12', doi: '10.5555/supplement' };
  test.each([
    ['a meeting abstract and its article', { pages: 'S12', issue: 'Suppl 1' }, {}],
    ['one abstract at two meetings', { venue: 'Imaginary Oncology', volume: '9', pages: undefined }, {}],
    ['an erratum', { title: `Erratum: ${ENGLISH.title}`, pages: undefined }, {}],
    ['a reply', { title: `${ENGLISH.title}: authors' reply`, pages: undefined }, {}],
    ['phases', { title: ENGLISH.title.replace('II', 'III'), pages: undefined }, {}],
    ['hypo and hyper', { title: ENGLISH.title.replace('hypo', 'hyper'), pages: undefined }, {}],
    [
      'sister abstracts on one page, with one DOI',
      { ...onOnePage, title: ENGLISH.title.replace('survival', 'pain') },
      onOnePage,
    ],
    ['an updated review', { ...UNNUMBERED, year: 2019 }, UNNUMBERED],
    ['two PMIDs', { pmid: '1' }, { pmid: '2' }],
    ['a preprint', { ...UNNUMBERED, type: 'preprint', venue: undefined }, {}],
    ['editorials', { title: 'Editorial', issue: '5', pages: undefined }, { title: 'Editorial' }],
    ['editorials with no issue', { title: 'Editorial', issue: undefined, pages: undefined }, { title: 'Editorial' }],
  ])('%s', (_, change, other) => {
    expect(verdict(ENGLISH, change, { other })).not.toBe('same');
  });
});
