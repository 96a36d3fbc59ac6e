import { readFileSync } from 'node:fs';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { readSavedPage } from '../../src/site/article/read-article.ts';
import { readDay } from '../../src/site/article/read-day.ts';
import { hasShared, NO_SHARED, sharedPath } from '../support/shared.ts';

const read = (html, url) => readSavedPage(Buffer.from(html), 'page.html', url);
const HEADLINE = '青河县图书馆新馆正式向读者开放';
const FIRST = '本报讯，青河县图书馆新馆昨日开门迎客，首日接待读者三千余人次，办理借书证四百多张。';
const SECOND = '新馆建筑面积一万二千平方米，设有少儿阅览室、地方文献室和自习区，藏书二十万册，全年无休。';
const BODY = `<div class="c"><p>${FIRST}</p><p>${SECOND}</p></div>`;
const MENU = `<ul>${['首页', '新闻中心', '政务公开', '办事服务'].map((name) => `<li><a href="/x">${name}</a>`).join('')}</ul>`;
const TEASERS = `<ul>${[1, 2, 3].map((n) => `<li><a href="/${n}">全县第${n}届读书节活动下月举行，欢迎报名</a> 2023-09-0${n}`).join('')}</ul>`;
const FOOTER =
  '<div><p>主办：青河县人民政府办公室，承办：青河县信息中心，版权所有，地址：青河县人民路一号，邮编：000000，电话：0000-0000000</p></div>';
const page = (title, content, head = '') =>
  `<title>${title}</title>${head}<div><h1>青河县人民政府门户网站</h1>今天是2024年1月2日</div>${MENU}<div>${content}</div>${TEASERS}${FOOTER}`;
const EXPECTED = { title: HEADLINE, date: '2023-05-06', text: `${FIRST}\n${SECOND}` };

describe('layouts of a Chinese news page', () => {
  test.each([
    ['a suffix', page(`${HEADLINE}_要闻_青河县人民政府门户网站`, `<h2>${HEADLINE}</h2><p>2023-05-06 09:30</p>${BODY}`)],
    ['a prefix', page(`青河县人民政府门户网站 - ${HEADLINE}`, `<div>${HEADLINE}</div><div>2023年5月6日</div>${BODY}`)],
    [
      'only the site in the title',
      page('青河县人民政府门户网站', `<div class="tit">${HEADLINE}</div><div>时间：2023/05/06</div>${BODY}`),
    ],
    [
      'no markup and no title',
      page(
        '青河县人民政府门户网站',
        `<table><tr><td><b>${HEADLINE}</b><tr><td>日期：2023.05.06<tr><td>${FIRST}<br>${SECOND}</table>`,
      ),
    ],
    [
      'a breadcrumb',
      page(
        '要闻',
        `<h3><a href="/">主页</a> » <a href="/n">要闻</a></h3><h4>${HEADLINE}</h4><div>2023-05-06</div>${BODY}`,
      ),
    ],
    [
      'a title cut short',
      page(`${HEADLINE.slice(0, 11)}... - 青河网`, `<h2>${HEADLINE}</h2><div>2023-05-06</div>${BODY}`),
    ],
    [
      'a headline on two lines',
      page('青河县人民政府门户网站', `<h2>青河县图书馆新馆<br>正式向读者开放</h2><div>2023-05-06</div>${BODY}`),
    ],
    [
      'a document index above',
      page(
        HEADLINE,
        `<table><tr><td>成文日期：<td>2023-04-28<td>发布日期：<td>2023-05-06</table><h2>${HEADLINE}</h2>${BODY}`,
      ),
    ],
    [
      'an update first',
      page(HEADLINE, `<h2>${HEADLINE}</h2><div>更新时间：2023-08-01 发布时间：2023-05-06</div>${BODY}`),
    ],
    [
      'a date in pieces',
      page(HEADLINE, `<h2>${HEADLINE}</h2><div><div>2023</div><div>05/06</div><div>09:30</div></div>${BODY}`),
    ],
    ['a short year', page(HEADLINE, `<h2>${HEADLINE}</h2><div>发布时间：23-05-06 09:30</div>${BODY}`)],
    [
      'a date only in the metadata',
      page(HEADLINE, `<h2>${HEADLINE}</h2>${BODY}`, '<meta name="PubDate" content="2023-05-06 09:30">'),
    ],
    ['a date at the foot', page(HEADLINE, `<h2>${HEADLINE}</h2>${BODY}<div>发布于 2023-05-06</div>`)],
    [
      'a body in many boxes',
      page(
        HEADLINE,
        `<h2>${HEADLINE}</h2><div>2023-05-06</div><section><section><span>${FIRST}</span></section><section><span>${SECOND}</span></section></section>`,
      ),
    ],
    [
      'longer prose far below',
      page(
        HEADLINE,
        `<h2>${HEADLINE}</h2><div>2023-05-06</div>${BODY}</div>${MENU.repeat(8)}<div class="content">${'<p>青河县位于省境西北部，山川秀美，物产丰饶，历史悠久，民风淳朴，交通便利，欢迎各界人士前来观光。</p>'.repeat(4)}`,
      ),
    ],
  ])('%s', (_name, html) => {
    const article = read(html);
    expect({ ...article, title: article.title.replace(' ', '') }).toMatchObject(EXPECTED);
  });

  test('an undated notice keeps its body and loses the menus', () => {
    expect(read(page(HEADLINE, `<h2>${HEADLINE}</h2>${BODY}`))).toMatchObject({ ...EXPECTED, date: null });
  });

  test('GBK and UTF-8 read alike, whatever they declare', () => {
    const html = page(
      HEADLINE,
      `<h2>${HEADLINE}</h2><p>2023-05-06 来源：青河日报 浏览：12</p>${BODY}`,
      '<meta charset="gb2312">',
    );
    expect(readSavedPage(iconv.encode(html, 'gbk'), 'page.html')).toEqual({ ...EXPECTED, author: '青河日报' });
    expect(read(html)).toEqual({ ...EXPECTED, author: '青河日报' });
  });
});

test('a manual keeps its lists, tables and code, and takes no date from a sentence', () => {
  const html = `<title>Install - Tool</title><nav><a href="/">Home</a></nav><main><h1>Install</h1><p>Version 2 came out on 2020-05-03.</p>
    <ul><li><a href="/a">Linux</a></ul><table><tr><td>a<td>b</table><pre>x\n  y</pre></main><footer>Small print</footer>`;
  expect(read(html)).toEqual({
    title: 'Install',
    date: null,
    author: null,
    text: 'Version 2 came out on 2020-05-03.\nLinux\na b\nx\n  y',
  });
});

test.each([
  ['2019年6月15日08:18', '2019-06-15'],
  ['2019-06-1508:18', '2019-06-15'],
  ['Posted Sept. 3rd, 2021', '2021-09-03'],
  ['Mon 3 May 2021', '2021-05-03'],
  ['2019-02-30', undefined],
])('reads the day in %s', (text, date) => {
  expect(readDay(text)?.date).toBe(date);
});

test('an empty file is an empty page, and absurd nesting is refused', () => {
  expect(read('')).toEqual({ title: '', date: null, author: null, text: '' });
  expect(() => read('<div>'.repeat(50_000))).toThrow(/deeper than the limit/);
});

test('real pages give their title, date and body', ({ skip }) => {
  skip(!hasShared, NO_SHARED);
  const bare = (text) =>
    text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, '');
  for (const { file, title, date, contains, excludes } of JSON.parse(
    readFileSync(sharedPath('articles/expected.json'), 'utf8'),
  )) {
    const article = readSavedPage(readFileSync(sharedPath('articles', file)), file);
    const held = [...contains, ...excludes].filter((snippet) => bare(article.text).includes(bare(snippet)));
    expect([file, bare(article.title), article.date, held]).toEqual([file, bare(title), date, contains]);
  }
});
