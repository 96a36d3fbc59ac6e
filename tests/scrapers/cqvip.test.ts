import { describe, expect, test } from 'vitest';
import { cqvip } from '../../scrapers/cqvip/index.ts';
import { nuxtState } from '../../scrapers/cqvip/nuxt-state.ts';
import { searchesFor } from '../../scrapers/kit/query/alternatives.ts';
import { InputError } from '../../src/errors.ts';
import { inEnglish } from '../support/in-english.ts';
import { article, listPage, row, stateScript } from './cqvip-pages.ts';
import { and, not, or, term, years } from './queries.ts';

const parse = (body, options) => cqvip.parse(Buffer.from(body), options);
const reply = (rows, total = rows.length) => JSON.stringify({ code: 200, data: { total, rows } });

describe('the page state', () => {
  test('is read with its arguments and the statements before its return', () => {
    const script = `window.__NUXT__=(function(a,b,c,d,e){b.name=a;b["x y"]=-.5;c[0]=b;c[1]=!0;
      return {list:c,again:b,none:d,path:"\\u002Fa",empty:e}}("甲",{},Array(2),void 0,Array(0)));`;
    const shared = { name: '甲', 'x y': -0.5 };
    expect(nuxtState(script)).toEqual({ list: [shared, true], again: shared, path: '/a', empty: [] });
  });

  test('runs nothing, and reaches nothing outside its own data', () => {
    const script = `window.__NUXT__=(function(a,b){a.__proto__.planted=1;b.__proto__.planted=1;b.constructor.prototype.planted=1;
      b.length=4e9;b[4e9]=1;globalThis.planted=1;while(true){};return {b:b,c:process.exit(1)}}({},[]))`;
    expect(nuxtState(script)).toEqual({ b: [] });
    expect([{}.planted, [].planted, globalThis.planted]).toEqual([undefined, undefined, undefined]);
    expect(nuxtState(`window.__NUXT__=${'['.repeat(100_000)}`)).toBeUndefined();
  });

  test('is scrubbed of the user, wherever the script keeps them, and still holds the results', () => {
    const records = JSON.stringify([article('1', '论&lt;风')]).replace('&lt;', '\\u003c/script>');
    const script = `window.__NUXT__=(function(a,b){b.name="某用户";return {data:[{listData:{count:1,records:${records}}}],
      state:{token:a,uuid:"secret-2",currentUser:b,ssoCurrentUser:b}}}("secret-1",{}));`;
    const html = listPage(row('1'), { script });
    expect(cqvip.scrub(html)).not.toMatch(/secret|某用户/);
    expect(parse(cqvip.scrub(html))).toEqual(parse(html));
    expect(parse(html).hits[0].record.title).toBe('论</script>风');
  });
});

describe('data', () => {
  test('a record gives every field', () => {
    const english = (name) => [{ lang: 'en', _v: [name] }];
    const record = article('00075JL1', '纸鸢航迹', {
      doi: '10.5555/x.1',
      abstr: '量了&gt；300只纸鸢。',
      authorInfo: [
        { name: '周三', order: 2, orgs: [1, 2], nameAlt: english('ZHOU San') },
        { name: '林一', order: 1, orgs: [2], nameAlt: english('LIN Yi') },
      ],
      organInfo: [{ name: '302医院' }, { name: '虚构大学' }],
      subjectInfo: [{ name: '不是关键词' }],
      fundInfo: [{ name: '虚构基金(001).' }],
      beginPage: '60',
      endPage: '63',
      jumpPage: '69',
      byRefCnt: 0,
      isRetraction: 1,
      netFirst: true,
      providerSource: [
        { _v: { uri: 'https://kns.cnki.net/kcms2/article/abstract?v=x' } },
        { _v: { uri: 'http://www.wanfangdata.com.cn/details/detail.do?_type=perio&id=xgxb202108014' } },
        { _v: { uri: 'https://d.wanfangdata.com.cn/periodical/xgxb202108014' } },
      ],
    });
    expect(parse(reply([record], 90))).toEqual({
      state: 'results',
      total: 90,
      hits: [
        {
          id: '00075JL1',
          url: 'https://www.cqvip.com/doc/journal/00075JL1',
          record: {
            type: 'journal',
            title: '纸鸢航迹',
            authors: ['林一', '周三'],
            authorsEn: ['LIN Yi', 'ZHOU San'],
            affiliations: ['302医院', '虚构大学'],
            authorAffiliations: [[1], [0, 1]],
            abstract: '量了>300只纸鸢。',
            keywords: ['纸鸢'],
            venue: '虚构学报',
            date: '2021-08-01',
            year: 2021,
            volume: '41',
            issue: '8',
            pages: '60-63,69',
            doi: '10.5555/x.1',
            funds: ['虚构基金(001)'],
            citedBy: 0,
            retracted: true,
            onlineFirst: true,
            sameAs: [{ source: 'wanfang', id: 'periodical_xgxb202108014' }],
          },
        },
      ],
    });
  });

  test("a thesis's date is its year and its venue its school; a bad field costs only itself", () => {
    const thesis = article(7, '论风', {
      type: 2,
      pubDate: '2021-01-01',
      journalInfo: null,
      keywordInfo: 'x',
      doi: null,
    });
    const reading = parse(reply([thesis, { id: '8' }, null]));
    expect(reading).toMatchObject({ unreadable: 2, hits: [{ id: '7', record: { date: '2021', venue: '虚构大学' } }] });
  });

  test('only a total of 0 is certainly empty, and a refusal is not empty at all', () => {
    expect(parse(reply([]))).toEqual({ state: 'empty', certain: true });
    expect(parse(reply([], 90))).toEqual({ state: 'empty' });
    for (const body of ['', '{"code":403,"data":null}']) expect(parse(body).state).toBe('unknown-layout');
  });
});

describe('pages', () => {
  test('a served page takes its titles from its state, and needs no detail', () => {
    const reading = parse(
      listPage(row('1') + row('2'), { script: stateScript([article('1', '甲'), article('2', '乙')]) }),
    );
    expect(reading).toMatchObject({ total: 45, page: 1, hasNext: true });
    expect(reading.hits.map(({ record, link }) => [record.title, record.volume, link])).toEqual([
      ['甲', '41', undefined],
      ['乙', '41', undefined],
    ]);
  });

  test('after a click the state is stale, so the rows are read, with links to their details', () => {
    const reading = parse(listPage(row('3', '丙'), { page: 2, script: stateScript([article('1', '甲')]) }));
    expect(reading.page).toBe(2);
    expect(reading.hits).toEqual([
      {
        id: '3',
        url: 'https://www.cqvip.com/doc/journal/3',
        link: expect.objectContaining({ url: expect.stringContaining('sign=abc') }),
        record: {
          type: 'journal',
          title: '丙',
          authors: ['林一'],
          authorsCut: true,
          affiliations: ['无有研究所', '虚构大学'],
          authorAffiliations: [[1]],
          abstract: '量了纸鸢。',
          keywords: ['纸鸢'],
          venue: '2049年鉴',
          date: '2021',
          year: 2021,
          issue: '8',
          pages: '73-87',
        },
      },
    ]);
  });

  test('a record that contradicts its row is not taken', () => {
    const [hit] = parse(listPage(row('1', '丙'), { script: stateScript([article('1', '甲')]) })).hits;
    expect([hit.record.title, hit.record.volume]).toEqual(['丙', undefined]);
  });

  test('states are told by structure and address, not by 暂无数据 or 登录', () => {
    expect(parse(listPage(row('1'))).state).toBe('unknown-layout');
    expect(parse(listPage('')).state).toBe('unknown-layout');
    expect(parse(listPage('', { total: 0 })).state).toBe('empty');
    expect(parse('<div id="aliyunCaptcha-sliding-slider"></div>').state).toBe('challenge');
    for (const path of ['/account/?serve=x', '/?serve=x&appCode=101']) {
      expect(parse('', { url: `http://127.0.0.1:1${path}` }).state).toBe('login');
    }
  });

  test('a detail page is read by its labels', () => {
    const item = (label, value) =>
      `<div class="mainContainerDataList-item"><div class="Container-item-title">${label}：</div><div>${value}</div></div>`;
    const html = `<div class="detail-left-title"><span class="font-size24">纸鸢航迹</span></div>
      ${item('作 者', '<a>林一<sup>1</sup></a><a>周三</a>')}${item('关 键 词', '<a>纸鸢</a>；<a>风</a>')}
      ${item('来源', '《虚构学报》2021年第41卷第8期')}${item('DOI', '10.5555/x.1')}`;
    expect(parse(html, { url: 'https://www.cqvip.com/doc/journal/3?sign=abc' }).hit).toEqual({
      id: '3',
      url: 'https://www.cqvip.com/doc/journal/3',
      record: {
        type: 'journal',
        title: '纸鸢航迹',
        authors: ['林一', '周三'],
        keywords: ['纸鸢', '风'],
        venue: '虚构学报',
        year: 2021,
        volume: '41',
        issue: '8',
        doi: '10.5555/x.1',
      },
    });
  });
});

describe('translation', () => {
  const searchOf = (query, more) => ({ terms: { kind: 'query', query }, ...more });

  test('keywords go in the box, under the 中文 tab', () => {
    const translation = cqvip.translate({ terms: { kind: 'keywords', keywords: ['甲', '乙'], field: 'title' } });
    expect(translation).toMatchObject({ text: '甲 乙', field: '篇名', sort: '相关度', unexpressed: [] });
    expect(inEnglish(translation).where).toContain('中文');
  });

  test('words of several fields are sought in any field, and what the box cannot say is listed', () => {
    const rest = [term('林一', 'author'), not(term('丙')), or(term('丁'), term('戊')), years(2020, 2021)];
    const translation = cqvip.translate(searchOf(and(term('甲'), ...rest)));
    expect(translation).toMatchObject({ text: '甲 林一', field: '任意字段', unexpressed: rest });
    expect(inEnglish(translation).where).toContain('2020, 2021 ticked where offered');
  });

  test('a venue is sought as a journal only where only journals are wanted', () => {
    const venue = term('虚构大学', 'venue');
    expect(cqvip.translate(searchOf(venue))).toMatchObject({ field: '任意字段', unexpressed: [venue] });
    expect(cqvip.translate(searchOf(and(venue, term('journal', 'type'))))).toMatchObject({
      field: '刊名',
      unexpressed: [],
    });
  });

  test('a split by year, type and title word is all expressed, and leaves the box as it was', () => {
    const within = [years(2020, 2020), term('thesis', 'type'), term('乙', 'title'), not(term('丙', 'title'))];
    const translation = cqvip.translate(searchOf(term('甲'), { within, sort: 'citations' }));
    expect(translation).toMatchObject({ text: '甲', sort: '被引量', unexpressed: [] });
    expect(inEnglish(translation).where).toMatch(
      /学位论文 tab, 篇名 乙 在结果中检索, 篇名 丙 在结果中去除, 2020 ticked$/,
    );
  });

  test('an OR that leaves the box empty becomes one search for each branch', () => {
    const search = searchOf(and(or(term('甲'), term('乙')), or(term('丙'), term('丁'), term('戊'))));
    expect(() => cqvip.translate(search)).toThrow(/no OR/);
    expect(searchesFor(cqvip, search).map((one) => cqvip.translate(one))).toMatchObject([
      { text: '甲', unexpressed: [search.terms.query.parts[1]] },
      { text: '乙' },
    ]);
    expect(searchesFor(cqvip, searchOf(term('甲')))).toEqual([searchOf(term('甲'))]);
    expect(() => searchesFor(cqvip, searchOf(or(term('甲'), not(term('乙')))))).toThrow(InputError);
  });

  test('a query that is too long is refused', () => {
    expect(() => cqvip.translate(searchOf(term('风'.repeat(501))))).toThrow(/500 characters/);
  });
});
