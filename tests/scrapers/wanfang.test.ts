import { load } from 'cheerio';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { wanfang } from '../../scrapers/wanfang/index.ts';
import { judgeList } from '../../scrapers/wanfang/judge.ts';
import { identifyAddress } from '../../scrapers/wanfang/urls.ts';
import { InputError, RetryError } from '../../src/errors.ts';
import { inEnglish } from '../support/in-english.ts';
import { and, not, or, term, years } from './queries.ts';
import { labelled, listPage, reply, row, searchReply, TRAILER } from './wanfang-pages.ts';

const parse = (body, options) => wanfang.parse(Buffer.from(body), options);

const ARTICLE = {
  1: 'xgxb202403007',
  2: ["纸鸢<span class='highlight'>航迹</span>的P<0.05检验", 'Testing kite tracks'],
  3: ['林一', '欧阳双', 'LIN Yi', 'OUYANG Shuang'],
  8: '虚构大学',
  10: ['虚构大学风学院', '虚构大学风学院', '无有研究所'],
  12: 'V21',
  16: ['纸鸢', "<span class='highlight'>航迹</span>"],
  20: ['量了三百只纸鸢.', 'We measured kites.'],
  21: 12,
  24: ['虚构学报', 'Journal of Fiction'],
  27: '虚构基金(001)',
  28: '2024-03-15 00:00:00',
  33: 2024,
  34: '3',
  35: '41',
  36: '8-13,20',
  41: '10.5555/j.issn.0000?0000.2024.03',
  44: 'chi',
  45: '0000-0000',
};

describe('replies', () => {
  test('a journal article gives every field, without highlights or pinyin repeats', () => {
    expect(parse(searchReply([{ 1: 'Periodical', 101: ARTICLE }], 7618))).toEqual({
      state: 'results',
      total: 7618,
      hits: [
        {
          id: 'periodical_xgxb202403007',
          url: 'https://d.wanfangdata.com.cn/periodical/xgxb202403007',
          record: {
            type: 'journal',
            title: '纸鸢航迹的P<0.05检验',
            titleEn: 'Testing kite tracks',
            authors: ['林一', '欧阳双'],
            authorsEn: ['LIN Yi', 'OUYANG Shuang'],
            affiliations: ['虚构大学风学院', '无有研究所'],
            abstract: '量了三百只纸鸢.',
            abstractEn: 'We measured kites.',
            keywords: ['纸鸢', '航迹'],
            venue: '虚构学报',
            venueEn: 'Journal of Fiction',
            date: '2024-03-15',
            year: 2024,
            volume: '41',
            issue: '3',
            pages: '8-13,20',
            doi: '10.5555/j.issn.0000-0000.2024.03',
            issn: '0000-0000',
            funds: ['虚构基金(001)'],
            citedBy: 12,
            language: 'zh',
            classCodes: ['V21'],
          },
        },
      ],
    });
  });

  test('pinyin for only the first names is dropped too, but a co-author is not', () => {
    const authorsOf = (names) => parse(searchReply([{ 101: { ...ARTICLE, 3: names } }])).hits[0].record.authors;
    expect(authorsOf(['林一', '周三', 'LIN Yi'])).toEqual(['林一', '周三']);
    expect(authorsOf(['林一', '周三', 'Wei Chen'])).toEqual(['林一', '周三', 'Wei Chen']);
  });

  test('each kind has its own field numbers, and an unknown kind is counted', () => {
    const reading = parse(
      searchReply([
        {
          102: {
            1: 'D001',
            3: '论风',
            4: '周三',
            8: '虚构大学',
            21: '2019-01-01',
            26: 2019,
            27: '88',
            30: '硕士',
            36: '吴四',
          },
        },
        { 104: { 1: '95', 3: '谈线', 4: ['郑五', 'Gunnar Smith'], 29: '4-9', 37: '首届纸鸢会', 39: '2018-10-12' } },
        { 119: { 1: 'ZL_CN1_CN2_20260717', 2: '一种线轴', 4: 'CN2A', 5: '王六' } },
        { 122: { 1: 'x' } },
      ]),
    );
    expect(reading.unreadable).toBe(1);
    expect(reading.hits).toMatchObject([
      {
        id: 'thesis_D001',
        record: { venue: '虚构大学', date: '2019', degree: '硕士', supervisors: ['吴四'], citedBy: 0 },
      },
      { id: 'conference_95', record: { authors: ['郑五', 'Gunnar Smith'], venue: '首届纸鸢会', date: '2018-10-12' } },
      { id: 'patent_ZL_CN1_CN2_20260717', record: { type: 'patent', number: 'CN2A' } },
    ]);
    expect(reading.hits[0].record.pages).toBeUndefined();
  });

  test('a detail reply numbers its kinds differently, and its abstract is never marked as cut', () => {
    const abstract = '风'.repeat(128);
    expect(parse(reply({ 1: { 104: { 1: 'D001', 3: '论风', 18: abstract } } }))).toMatchObject({
      state: 'detail',
      hit: { id: 'thesis_D001', record: { abstract } },
    });
  });

  test.each([
    ['128 characters', `${'风'.repeat(127)}。`, true],
    ['long, with no full stop', '风'.repeat(200), true],
    ['long and finished', `${'风'.repeat(200)}.`, false],
    ['short', '风起了', false],
  ])('an abstract that is %s', (_name, abstract, isCut) => {
    const [hit] = parse(searchReply([{ 101: { ...ARTICLE, 20: abstract } }])).hits;
    expect(hit.record.abstract).toBe(isCut ? `${abstract}…` : abstract);
  });

  test('only an accepted search with a total of 0 is certainly empty', () => {
    expect(parse(reply({ 1: 1 }))).toEqual({ state: 'empty', certain: true });
    for (const refusal of [reply({ 2: '检索参数为空' }), TRAILER, searchReply([], 40)]) {
      expect(parse(refusal)).toEqual({ state: 'empty' });
    }
  });

  test('papers under other field numbers are an unknown layout, not an empty result', () => {
    expect(parse(reply({ 1: 1, 14: { 101: ARTICLE } })).state).toBe('unknown-layout');
  });

  test('a reply that is cut short is not read, and no damage past its first bytes throws', () => {
    const whole = searchReply([{ 101: ARTICLE }]);
    expect(parse(whole.subarray(0, 200)).state).toBe('unknown-layout');
    fc.assert(
      fc.property(fc.integer({ min: 2, max: whole.length - 1 }), fc.nat(255), (at, byte) => {
        expect(parse(Buffer.from(whole).fill(byte, at, at + 1))).toHaveProperty('state');
      }),
      { seed: 2, numRuns: 300 },
    );
  });
});

describe('result pages', () => {
  const article = row(
    'periodical_xgxb202610001',
    '纸鸢<span class="highlight"><span>航迹</span></span>',
    `<div class="author-area"><span class="essay-type">期刊论文</span><span class="authors">林一</span>
       <span class="authors">周三</span><span class="authors">等</span><span class="periodical-title">《2049论坛》</span>
       <span class="authors">2026年10期</span></div>
     <div class="abstract-area"><span>摘要：</span><span>没有命中的记录也是记录。</span></div>
     <div class="keywords-area"><span class="keywords-li">纸鸢</span><span class="keywords-list">风</span></div>
     <div class="stat-item quote">被引 3</div>`,
  );
  const thesis = row(
    'thesis_D002',
    '论线',
    `<div class="author-area"><span class="essay-type">博士论文</span><span class="authors">吴四</span>
       <span class="authors">虚构大学</span><span class="authors">2021</span></div>`,
  );

  test('rows give their fields, and the year is no author', () => {
    const reading = parse(listPage(article + thesis + row('', '无号'), { total: 7618, lastPage: 381 }));
    expect(reading).toMatchObject({ total: 7618, page: 1, hasNext: true, unreadable: 1 });
    expect(reading.reach).toBeUndefined();
    expect(reading.hits.map(({ record }) => record)).toEqual([
      {
        type: 'journal',
        title: '纸鸢航迹',
        authors: ['林一', '周三'],
        authorsCut: true,
        abstract: '没有命中的记录也是记录。',
        keywords: ['纸鸢', '风'],
        venue: '2049论坛',
        date: '2026',
        year: 2026,
        issue: '10',
        citedBy: 3,
      },
      { type: 'thesis', title: '论线', authors: ['吴四'], venue: '虚构大学', date: '2021', year: 2021, degree: '博士' },
    ]);
  });

  test("a thesis's row gives its school and year", () => {
    const byline =
      '<div class="author-area"><span class="authors">林一</span><span class="org"><span>虚构中心</span> 2019</span></div>';
    const [hit] = parse(listPage(row('thesis_D1', '论风', byline))).hits;
    expect(hit.record).toMatchObject({ authors: ['林一'], venue: '虚构中心', year: 2019 });
  });

  test("a patent's row names its applicant, who is no author", () => {
    const byline = `<div class="author-area"><span class="authors">虚构有限公司</span>
      <span class="applyDate">申请日：2020-01-02 公开日：2021-03-04</span></div>`;
    const [hit] = parse(listPage(row('patent_ZL_CN202000000001.X_CN100000001A_20210304', '纸鸢', byline))).hits;
    expect(hit.record).toEqual({
      title: '纸鸢',
      type: 'patent',
      affiliations: ['虚构有限公司'],
      number: 'CN100000001A',
      date: '2021-03-04',
      year: 2021,
    });
  });

  test('the pager tells the last page, and a reach below the total', () => {
    expect(parse(listPage(article, { page: 4 })).hasNext).toBe(false);
    expect(parse(listPage(article, { total: 900 })).reach).toBe(80);
  });

  test.each([
    ['<div class="tip-content">没有命中的记录</div>', { state: 'empty', certain: true }],
    ['<p>没有找到您要的资源</p>', { state: 'empty', certain: true }],
    [listPage('<p>已达查看上限</p>'), { state: 'empty', capped: true }],
    [`${listPage('')}<p style="display: none;">没有检索到数据</p>`, { state: 'empty' }],
    ['<div id="aliyunCaptcha-sliding-wrapper"></div>', { state: 'challenge' }],
  ])('a page without rows: %#', (html, reading) => {
    expect(parse(html)).toEqual(reading);
  });

  test('the shell, and rows in other markup, are unknown until a selector is overridden', () => {
    expect(parse('<title>万方数据知识服务平台</title><div id="app">登录</div>').state).toBe('unknown-layout');
    const changed = listPage(thesis).replace('normal-list', 'card');
    expect(parse(changed).state).toBe('unknown-layout');
    expect(parse(changed, { selectors: { listRow: '.card' } }).hits).toHaveLength(1);
  });

  test('the challenge is known by its path before its slider appears', () => {
    expect(parse('', { url: 'http://127.0.0.1:1/verify?ip=anymous&redirect=x' })).toEqual({ state: 'challenge' });
  });
});

describe('a live result page', () => {
  const shown = row('periodical_xgxb202403007', '纸鸢航迹的P&lt;0.05检验');
  const judge = (html, bodies, quietMs, before) =>
    judgeList({ $: load(html), replies: bodies.map((body) => ({ body })), quietMs }, wanfang.selectors, before);
  const [AT_ONCE, SETTLED] = [0, 2000];

  test('takes the reply that holds its rows', () => {
    const other = searchReply([{ 101: { ...ARTICLE, 1: 'other' } }]);
    expect(judge(listPage(shown), [searchReply([{ 101: ARTICLE }]), other], AT_ONCE).hits[0].record.volume).toBe('41');
    expect(judge(listPage(shown), [other], AT_ONCE)).toBeUndefined();
    expect(judge(listPage(shown), [other], SETTLED).hits[0].record).toEqual({
      type: 'journal',
      title: '纸鸢航迹的P<0.05检验',
    });
  });

  test('is not the next page while it shows the old rows or the old number', () => {
    const before = parse(listPage(row('thesis_1', '旧')));
    const replies = [searchReply([{ 101: ARTICLE }])];
    expect(judge(listPage(row('thesis_1', '旧'), { page: 2 }), replies, SETTLED, before)).toBeUndefined();
    expect(judge(listPage(shown), replies, AT_ONCE, before)).toBeUndefined();
    expect(() => judge(listPage(shown), replies, SETTLED, before)).toThrow(RetryError);
    expect(judge(listPage(shown, { page: 2 }), replies, AT_ONCE, before).page).toBe(2);
  });

  test('is not certainly empty when its search was refused, whatever it says', () => {
    const html = '<div class="tip-content">没有命中的记录</div>';
    expect(judge(html, [reply({ 2: '系统繁忙' })], AT_ONCE)).toEqual({ state: 'empty' });
    expect(judge(html, [reply({ 1: 1 })], AT_ONCE)).toEqual({ state: 'empty', certain: true });
  });
});

describe('detail pages', () => {
  test('an article', () => {
    const html = `<meta property="og:url" content="https://d.wanfangdata.com.cn/Periodical/xgxb2019z1002">
      <div class="detailTitleCN"><span>纸鸢航迹</span><div class="miner">文摘阅读 90 下载 7 被引 5</div></div>
      <div class="doiStyle">DOI: <a>10.5555/j.0000?0000.1</a></div>
      <div class="author detailTitle"><div class="itemUrl"><a class="test-detail-author">林一 <sup>1,2</sup></a>
        <a class="test-detail-author">周三<sup>2</sup></a></div></div>
      <div class="organization">1.虚构大学,北京 1000842.第302医院,上海 200000</div>
      <div class="detailList">
        ${labelled('summary', '摘要', '量了纸鸢.<span class="abstractIcon btn">查看全部</span>')}
        ${labelled('keyword', '关键词', '<a>纸鸢</a><a>风</a>')}
        ${labelled('keywordEN', '英文关键词', '<div class="itemKeyword"><a>kite</a></div>')}
        ${labelled('', '资助基金', '<span>甲基金(1)</span><span>乙基金(2)</span>')}
        ${labelled('', '在线出版日期', '2020-02-02')}${labelled('', '文献发表日期', '2019-05-30')}
        ${labelled('publishData', '年,卷(期)', '2019,70(z1)')}${labelled('pages', '页数', '9 (15-22+40)')}
      </div><a class="periodicalName">虚构学报</a><div class="periodicalDataItem">ISSN：0000-000X</div>`;
    expect(parse(html).hit).toEqual({
      id: 'periodical_xgxb2019z1002',
      url: 'https://d.wanfangdata.com.cn/periodical/xgxb2019z1002',
      record: {
        type: 'journal',
        title: '纸鸢航迹',
        authors: ['林一', '周三'],
        affiliations: ['虚构大学', '第302医院'],
        authorAffiliations: [[0, 1], [1]],
        abstract: '量了纸鸢.',
        keywords: ['纸鸢', '风'],
        keywordsEn: ['kite'],
        venue: '虚构学报',
        date: '2019-05-30',
        year: 2019,
        volume: '70',
        issue: 'z1',
        pages: '15-22+40',
        doi: '10.5555/j.0000-0000.1',
        issn: '0000-000X',
        funds: ['甲基金(1)', '乙基金(2)'],
        citedBy: 5,
      },
    });
  });

  test('a standard takes no keywords from the standards that it cites', () => {
    const html = `<div class="detailTitleCN">纸鸢通则</div><div class="detailList">${labelled('issueDate', '发布', '2020-01-02')}
      <div class="citeStandard list"><span class="item">引用标准：</span><div class="itemKeyword"><a>GB/T 0</a></div></div></div>`;
    expect(parse(html).hit.record).toEqual({ title: '纸鸢通则', date: '2020-01-02', year: 2020 });
  });

  test('a thesis takes no DOI from its references', () => {
    const html = `<span class="detailTitleCN">论风<div class="miner">下载 1</div></span>
      <div class="detailOrganization">虚构大学</div><div class="detailList">${labelled('degree', '授予学位', '硕士')}
      ${labelled('tutor', '导师姓名', '<a>吴四</a>')}${labelled('thesisYear', '学位年度', '2019')}</div>
      <ol><li>别的论文. DOI:<a>10.5555/other</a></li></ol>`;
    expect(parse(html).hit.record).toEqual({
      type: 'thesis',
      title: '论风',
      affiliations: ['虚构大学'],
      venue: '虚构大学',
      date: '2019',
      year: 2019,
      degree: '硕士',
      supervisors: ['吴四'],
    });
  });

  test.each([
    ['http://www.wanfangdata.com.cn/details/detail.do?_type=perio&id=ab202108014', 'periodical_ab202108014'],
    ['http://www.wanfangdata.com.cn/details/detail.do?_type=degree&id=Y1', 'thesis_Y1'],
    ['http://d.wanfangdata.com.cn/Periodical_ab1.aspx', 'periodical_ab1'],
    [`https://d.wanfangdata.com.cn/periodical/Ch${'lQZXJpb2Rp'.repeat(6)}%3D`, undefined],
  ])('the id in %s', (address, id) => {
    expect(identifyAddress(address)?.id).toBe(id);
  });
});

describe('translation', () => {
  const byQuery = (query, within) => inEnglish(wanfang.translate({ terms: { kind: 'query', query }, within }));
  const byKeywords = (keywords, field = 'subject') =>
    wanfang.translate({ terms: { kind: 'keywords', keywords, field } });

  test('keywords', () => {
    expect(byKeywords(['循环神经网络']).text).toBe('循环神经网络');
    expect(byKeywords(['*']).text).toBe('*');
    expect(byKeywords(['甲', '乙']).text).toBe('主题:(甲) and 主题:(乙)');
    expect(byKeywords(['周志华'], 'author')).toMatchObject({ text: '作者:(周志华)', field: '作者' });
  });

  test('a word with no field may be an author, and the user is told where it is not looked for', () => {
    expect(byQuery(term('林一'))).toMatchObject({ text: '林一', notes: [] });
    expect(byQuery(and(term('林一'), term('甲', 'title')))).toMatchObject({
      text: '(主题:(林一) or 作者:("林一")) and 题名:(甲)',
      notes: [expect.stringContaining('主题 and 作者 only')],
    });
    const long = byQuery(and(...['甲', '乙', '丙'].map((word) => term(word.repeat(90)))));
    expect(long).toMatchObject({ field: '主题', notes: [expect.stringContaining('in 主题 only')] });
  });

  test('text that looks like syntax stays text', () => {
    expect(byKeywords(['a") or 作者:("b'], 'title').text).toBe('题名:("a ) or 作者:( b")');
    expect(byKeywords(['war and peace']).text).toBe('主题:("war and peace") or 作者:("war and peace")');
  });

  test('operators and fields go in the expression, years and types in the filter, and the rest is listed', () => {
    const fund = term('自然', 'fund');
    const { text, where, unexpressed, plan } = byQuery(
      and(
        or(term('甲', 'title'), term('乙', 'keyword')),
        not(term('丙')),
        fund,
        years(2020, 2024),
        term('thesis', 'type'),
      ),
      [years(2023), not(term('丁', 'title'))],
    );
    expect(text).toBe('(题名:(甲) or 关键词:(乙)) not (主题:("丙") or 作者:("丙")) not 题名:("丁")');
    expect(where).toContain('学位论文, 年份 2023-2024 ticked');
    expect(unexpressed).toEqual([fund]);
    expect(JSON.parse(new URL(plan.url).searchParams.get('facet'))).toEqual([
      { Type: { label: ['学位论文'], title: '资源类型', value: ['Thesis'] } },
      { PublishYear: { label: ['2023', '2024'], title: '年份', value: ['2023', '2024'] } },
    ]);
  });

  test('a type that has no filter, or an excluded one, is left to the local filter', () => {
    for (const condition of [term('book', 'type'), not(term('journal', 'type'))]) {
      expect(byQuery(term('甲'), [condition])).toMatchObject({ text: '甲', unexpressed: [condition] });
    }
  });

  test('verbatim text is sent as it stands, and can still be split', () => {
    const terms = { kind: 'verbatim', text: '中图分类号:(R) or 会议名称:(风)' };
    expect(wanfang.translate({ terms }).text).toBe(terms.text);
    expect(wanfang.translate({ terms, within: [term('甲', 'title', true)] }).text).toBe(
      `(${terms.text}) and 题名:("甲")`,
    );
  });

  test('what would be cut short, or has no words, is refused', () => {
    expect(() => byKeywords(['风'.repeat(101)])).toThrow(/100 characters/);
    expect(() => byKeywords(Array(6).fill('风'.repeat(90)))).toThrow(/500 characters/);
    expect(() => byQuery(term('虚构学报', 'venue'))).toThrow(InputError);
  });
});
