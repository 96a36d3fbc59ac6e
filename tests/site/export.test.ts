import { marked } from 'marked';
import { readSheet } from 'read-excel-file/node';
import { describe, expect, test } from 'vitest';
import { up as addMarkup } from '../../db/migrations/14-page-markup.ts';
import { getPages, storedMarkupOf, storePages } from '../../db/pages/pages.ts';
import { readArticle } from '../../src/site/article/read-article.ts';
import { choosePageFormat, pageFileName, pageText } from '../../src/site/export/page-formats.ts';
import { streamRecords, tableChunks } from '../../src/site/export/page-table.ts';
import { toMarkdown } from '../../src/site/export/to-markdown.ts';
import { DIALECTS, withNewLibrary } from '../support/databases.ts';

const ITEM = { url: null, date: null, author: null, source: 'shop' };
const RECORDS = [
  { ...ITEM, title: 'Mug', text: '-4.5', data: { id: '007', price: -4.5 } },
  { ...ITEM, title: 'Jug', text: '=a\nb\nfalse', data: { id: '008', tags: ['=a', 'b'], sold: false } },
];

async function table(pages, format) {
  const chunks = [];
  for await (const chunk of tableChunks(() => pages, format)) chunks.push(Buffer.from(chunk));
  return Buffer.concat(chunks);
}

test('a table of records has a column for each field in use, no padding and no formula', async () => {
  expect(`${await table(RECORDS, 'csv')}`).toBe(
    `\uFEFFid,title,price,tags,sold\r\n007,Mug,-4.5,,\r\n008,Jug,,"'=a; b",false\r\n`,
  );
  expect(await readSheet(await table(RECORDS, 'xlsx'))).toEqual([
    ['id', 'title', 'price', 'tags', 'sold'],
    ['007', 'Mug', -4.5, null, null],
    ['008', 'Jug', null, '=a; b', 'false'],
  ]);
  const page = { ...ITEM, source: 'a.example', title: 'Home', text: 'Hello', data: null };
  expect(`${await table([page, RECORDS[0]], 'csv')}`).toBe(
    '\uFEFFid,title,source,price,text\r\n,Home,a.example,,Hello\r\n007,Mug,shop,-4.5,\r\n',
  );
});

describe.each(DIALECTS)('on %s', (dialect) => {
  test('records stream with their own fields, and a page keeps its markup', () =>
    withNewLibrary(dialect, async (db) => {
      const page = { source: 'a.example', url: 'https://a.example/', title: 'A', text: 'B', markup: '<h2>B</h2>' };
      const { ids } = await storePages(db, [page, { ...RECORDS[0], key: '007' }]);
      await addMarkup(db);
      const records = [];
      for await (const record of streamRecords(db)) records.push(record);
      expect(records).toEqual([{ id: '007', title: 'Mug', price: -4.5 }]);
      expect(pageText((await getPages(db, ids))[0], 'md', await storedMarkupOf(db, ids[0]))).toBe(
        '# A\n\n- url: <https://a.example/>\n\n## B\n',
      );
    }));
});

const markupIn = (html) =>
  readArticle(
    `<html><head><title>Guide</title></head><body><main><h1>Guide</h1>${html}</main></body></html>`,
    'https://a.example/docs/',
  ).markup;

test.each([
  [
    '<h2>Set <em>up</em></h2><p>See <a href="../b">the <b>list</b></a> and <code>a_b</code>.</p>',
    '## Set up\n\nSee [the list](https://a.example/b) and `a_b`.',
  ],
  ['<ol start="3"><li><p>One</p><ul><li>Inner</li></ul></li><li>Two</li></ol>', '3.  One\n    -   Inner\n4.  Two'],
  ['<blockquote><p>One</p><p>Two</p></blockquote>', '> One\n> \n> Two'],
  [
    '<pre><code class="language-js">if (a &lt; b)\n\n  <span>go</span>(```)</code></pre>',
    '```js\nif (a < b)\n\n  go(```)\n```',
  ],
  ['<pre><div>a</div><div>  b</div></pre>', '```\na\n  b\n```'],
  [
    '<table><caption>Sizes</caption><tr><th>A</th><th>B</th><th>C</th></tr><tr><td rowspan="2">a|b</td><td></td><td><p>x</p><p>y</p></td></tr><tr><td>1</td><td>2</td></tr><tr><td colspan="2">all</td><td>3</td></tr></table>',
    'Sizes\n\n| A | B | C |\n| --- | --- | --- |\n| a\\|b |  | x y |\n|  | 1 | 2 |\n| all |  | 3 |',
  ],
  ['<table><tr><td><h2>News</h2><p>Text</p></td><td>Side</td></tr></table>', '## News\n\nText\n\nSide'],
  [
    '<p>&lt;img src=x&gt; Look!<a href="/p.png">this</a> <a href="javascript:go()">go</a></p>',
    '\\<img src=x> Look\\![this](https://a.example/p.png) go',
  ],
])('Markdown keeps %s', (html, markdown) => {
  expect(toMarkdown(markupIn(html))).toBe(markdown);
});

test('plain paragraphs are not stored twice', () => {
  expect(markupIn('<p>One <b>two</b></p><div>Three<br>four</div>')).toBeNull();
});

test("a site's text stays text in Markdown and in a file name", () => {
  const text = '<script>x</script>\n# ![a](http://b/c.png)\n1. one\n---';
  const page = {
    id: 7,
    url: null,
    title: '../CON: <b>题</b>',
    date: null,
    author: null,
    text,
    source: 'r',
    data: { tags: ['<i>'] },
  };
  expect(new Set(marked.parse(pageText(page, 'md'), { gfm: false }).match(/<\w+/g))).toEqual(
    new Set(['<h1', '<ul', '<li', '<p']),
  );
  expect(pageFileName(page, 'txt')).toBe('00007-CON-b-题-b.txt');
  expect(JSON.parse(pageText(page, 'jsonl'))).toMatchObject({ text, source: 'r', data: page.data });
});

test('the name given to --out tells a file from a folder', () => {
  expect(choosePageFormat({ out: 'all.MD' })).toEqual({ format: 'md', isFolder: false });
  expect(choosePageFormat({ format: 'text', out: 'corpus' })).toEqual({ format: 'txt', isFolder: true });
  expect(() => choosePageFormat({ format: 'ris' })).toThrow(/jsonl, md, txt/);
});
