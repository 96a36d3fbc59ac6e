import { describe, expect, it } from 'vitest';
import { translate } from '../../scrapers/cnki/translate.ts';
import { InputError } from '../../src/errors.ts';
import { inEnglish } from '../support/in-english.ts';
import { and, not, or, term, years } from './queries.ts';

const keywords = (words, field = 'subject', rest = {}) =>
  inEnglish(translate({ terms: { kind: 'keywords', keywords: words, field }, ...rest }));
const query = (tree, rest = {}) => inEnglish(translate({ terms: { kind: 'query', query: tree }, ...rest }));
const verbatim = (text, rest = {}) => inEnglish(translate({ terms: { kind: 'verbatim', text }, ...rest }));

describe('keywords for CNKI', () => {
  it('go in the search box', () => {
    expect(keywords(['灵芝', 'GLP4'])).toMatchObject({
      text: '灵芝 GLP4',
      field: '主题',
      plan: { fieldCode: 'SU' },
      unexpressed: [],
    });
    expect(keywords(['周志华'], 'author', { sort: 'citations' })).toMatchObject({
      sort: '被引',
      plan: { fieldCode: 'AU', order: { code: 'CF' } },
    });
    expect(keywords(['*']).text).toBe('*');
  });

  it('go in the expert form where the box could misread them', () => {
    expect(keywords(['甲一', '乙二'], 'author').text).toBe("AU='甲一' AND AU='乙二'");
    expect(keywords(['a - b']).text).toBe("SU%='a - b'");
  });

  it('are refused past the length of the box', () => {
    expect(keywords(['字'.repeat(100)]).text).toHaveLength(100);
    expect(() => keywords(['字'.repeat(50), '词'.repeat(50)])).toThrow(/at most 100 characters/);
  });

  it('are narrowed by years, title terms and a tab', () => {
    const within = [years(2020, 2021), term('模型', 'title'), not(term('综述', 'title')), term('thesis', 'type')];
    expect(keywords(['灵芝'], 'subject', { within })).toMatchObject({
      text: "SU%='灵芝' AND TI='模型' AND YE >= '2020' AND YE <= '2021' NOT TI='综述'",
      where: 'expert search (专业检索), then the 学位论文 tab',
      unexpressed: [],
    });
  });

  it('report a type that no tab holds', () => {
    const within = [not(term('thesis', 'type'))];
    expect(keywords(['灵芝'], 'subject', { within })).toMatchObject({
      text: '灵芝',
      unexpressed: within,
      plan: { tab: undefined },
    });
  });

  it('use the journals tab, which is narrower than the type, only to split a search', () => {
    const journal = term('journal', 'type');
    expect(keywords(['灵芝'], 'subject', { within: [journal] }).where).toContain('学术期刊');
    expect(query(and(term('灵芝'), journal))).toMatchObject({ unexpressed: [journal], plan: { tab: undefined } });
  });
});

describe('a query for CNKI', () => {
  it('keeps its fields and operators, and excludes only exact matches', () => {
    const tree = and(
      or(term('深度学习'), term('神经 网络', 'any', true)),
      term('南京大学', 'affiliation'),
      not(or(term('综述'), term('某院', 'affiliation'))),
    );
    expect(query(tree).text).toBe("(SU%='深度学习' OR SU='神经 网络') AND AF%'南京大学' NOT (SU='综述' OR AF='某院')");
  });

  it('brackets an OR before it adds years', () => {
    expect(query(and(or(term('甲'), term('乙')), years(2020))).text).toBe("(SU%='甲' OR SU%='乙') AND YE >= '2020'");
  });

  it('reports what it cannot ask', () => {
    const hard = [not(years(2020, 2020)), or(term('乙'), term('cqvip', 'source'))];
    expect(query(and(term('甲'), ...hard))).toMatchObject({ text: "SU%='甲'", unexpressed: hard });
  });

  it('lets no term close its quotes', () => {
    expect(query(term("x' OR AU='y", 'title')).text).toBe("TI='x OR AU= y'");
  });

  it('is refused when it has no words, or is too long', () => {
    expect(() => query(years(2020, 2021))).toThrow(InputError);
    expect(() => query(or(...Array.from({ length: 400 }, (_, at) => term(`词${at}`))))).toThrow(/at most 3633/);
  });

  it('is sent verbatim when given so', () => {
    const text = "SU=('甲'+'乙') OR AU='丙'";
    expect(verbatim(text)).toMatchObject({ text, where: 'expert search (专业检索)' });
    expect(verbatim(text, { within: [years(undefined, 2019)] }).text).toBe(`(${text}) AND YE <= '2019'`);
    expect(verbatim('甲 + 乙')).toMatchObject({ text: '甲 + 乙', plan: { fieldCode: 'SU' } });
    expect(verbatim('甲 + 乙', { within: [years(2019)] })).toMatchObject({
      text: '甲 + 乙',
      unexpressed: [years(2019)],
    });
  });
});
