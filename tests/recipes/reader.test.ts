import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readRecipe } from '../../scrapers/recipe/index.ts';
import { shippedRecipes } from '../../scrapers/sources.ts';
import { settingsFor } from '../../src/access/settings.ts';
import { loadConfig } from '../../src/config/load.ts';
import { chooseSources, findSource } from '../../src/crawl/plan/choose-sources.ts';
import { InputError } from '../../src/errors.ts';
import { parseQuery } from '../../src/search/query/parse-query.ts';
import { inEnglish } from '../support/in-english.ts';
import { scratchFolder } from '../support/scratch.ts';
import { recipeFile, SMALLEST } from './recipe-file.ts';

const withFields = (fields, more = {}) => ({ list: { rows: 'li', fields: { title: 'a', ...fields } }, ...more });
const withRows = (rows) => ({ list: { ...SMALLEST.list, rows } });
const folder = scratchFolder();
const sourceOf = (recipe) => readRecipe(recipeFile(recipe, folder));
const parsed = async (recipe, page) => inEnglish((await sourceOf(recipe)).parse(Buffer.from(page)));
const seeded = { seed: 5, numRuns: 150 };

describe('a mistake is named, with its fix', () => {
  test.each([
    [{ list: { row: 'li', fields: { title: 'a' } } }, 'list.row: unknown key (did you mean "rows"?)'],
    [{ pagination: {} }, /pagination: unknown key \(use one of .*paging/],
    [
      withFields({ url: { css: 'a', atribute: 'href' } }),
      'list.fields.url.atribute: unknown key (did you mean "attribute"?)',
    ],
    [withRows('li['), 'list.rows: "li[" is not a CSS selector'],
    [withRows('ul >'), 'list.rows: "ul >" is not a CSS selector'],
    [withRows('li:frist-child'), 'list.rows: "li:frist-child" is not a CSS selector'],
    [withRows('//ul/li'), 'XPath is not read'],
    [withFields({ url: 'a::attr(href)' }), 'write { css = "a", attribute = "href" }'],
    [{ list: { fields: { title: 'a' } } }, 'list.rows: missing; give a CSS selector'],
    [{ list: { rows: 'li', fields: { url: 'a' } } }, 'list.fields.title: missing; every row needs a title'],
    [withFields({ author: 'b' }), 'list.fields.author: a paper has no such field (did you mean "authors"?)'],
    [withFields({ price: 'b' }), 'put yields = "records" at the top'],
    [withFields({ type: { value: 'article' } }), /list.fields.type: .*journal, thesis/],
    [withFields({ year: { pattern: '(?<=x)\\d' } }), 'look-around and back-references are not supported'],
    [withFields({ year: { pattern: '(\\d' } }), 'list.fields.year.pattern: '],
    [
      withFields({}, { detail: { fields: { abstract: 'p' } } }),
      "list.fields.url: missing; [detail] needs each row's link",
    ],
    [{ list: { ...SMALLEST.list, ajax: '/api', rows: 'ul > li' } }, 'for CSS, set format = "html"'],
    [{ search: { url: 'file:///etc/hosts' } }, 'search.url: expected a whole address'],
    [{ search: { url: 'https://a.example/?q={keyword}' } }, '{keyword} means nothing here; use {query}'],
    [{ paging: { url: 'https://shelf.example/?p={page}' } }, 'paging.url: it needs {query} too'],
    [{ paging: { button: 'a', scroll: true } }, 'paging: give exactly one of'],
    ['name = "a"\n[search\n', 'line 2'],
    ['', /name: missing.*search: missing.*list: missing/],
  ])('%j', async (recipe, message) => {
    const error = await sourceOf(recipe).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });
});

describe('a page', () => {
  test('with no rows is empty only where it says so', async () => {
    const recipe = { signs: { empty: 'p:contains("Nothing")' }, list: { ...SMALLEST.list, total: '#n' } };
    expect(await parsed(recipe, '<p>Welcome')).toMatchObject({
      state: 'unknown-layout',
      reason: expect.stringMatching(/list.rows.*signs.empty/),
    });
    expect((await parsed(recipe, '<b id=n>40</b>')).state).toBe('unknown-layout');
    expect((await parsed(recipe, '<p hidden>Nothing')).state).toBe('unknown-layout');
    expect((await parsed(recipe, '<p>Nothing found')).state).toBe('empty');
    expect((await parsed(recipe, '<b id=n>0 results</b>')).state).toBe('empty');
  });

  test('whose rows lack a title, or share an id, names the key', async () => {
    expect((await parsed({}, '<li>x<li>y')).reason).toContain('list.fields.title found no text');
    expect((await parsed({}, '<li><a href=/1>x</a><li>y')).unreadable).toBe(1);
    expect((await parsed({}, '<li><a href=/1>x</a><li><a href=/1>y</a>')).reason).toContain('set list.fields.id');
  });

  test.each([
    ['1,345 results for covid 2019 (0.52 s)', 1345],
    ['Showing 1-2 of 1 345', 1345],
    ['Results 21 to 40 of about 345', 345],
    ['Showing 2 results out of 345', 345],
    ['Page 1 of 18 (345 results)', 345],
    ['第 1/18 页，每页 20 条，共 345 条', 345],
    ['共18页 345条', 345],
    ['2/345', 345],
    ['345 pages found', 345],
    ['Page 2 of 18', undefined],
    ['1 filter', undefined],
  ])('that says "%s" has the total %s', async (line, total) => {
    const recipe = { list: { ...SMALLEST.list, total: 'p' } };
    expect((await parsed(recipe, `<p>${line}</p><li><a>One</a><li><a>Two</a>`)).total).toBe(total);
  });

  test.each([
    ['By Ann Lee, Bo Xu, and Cy Roe', ['Ann Lee', 'Bo Xu', 'Cy Roe']],
    ['Lee, A. &amp; Xu, B.', ['Lee, A.', 'Xu, B.']],
    ['Food and Drug Administration', ['Food and Drug Administration']],
  ])('splits the byline %s', async (byline, authors) => {
    const { hits } = await parsed(withFields({ authors: 'i' }), `<li><a>One</a><i>${byline}</i>`);
    expect(hits[0].record.authors).toEqual(authors);
  });

  test("gives papers in Siku's own terms", async () => {
    const fields = { url: 'a', authors: 'b', keywords: 'i', date: 'time', doi: 'u', citedBy: 's', pages: 'q' };
    const page = `<li><a href="p/1">Deep <em>n</em>ets</a><b>王红, 李四</b><i>甲；乙</i><i>丙</i><time>2020年3月4日</time>
      <u>https://doi.org/10.1000/X1.</u><s>Cited by 1,204</s><q>pp. 3–9</q>`;
    const [hit] = (await parsed(withFields(fields), page)).hits;
    expect(hit.url).toBe('https://shelf.example/p/1');
    expect(hit.record).toEqual({
      ...{
        title: 'Deep nets',
        authors: ['王红', '李四'],
        keywords: ['甲', '乙', '丙'],
        date: '2020-03-04',
        year: 2020,
      },
      ...{ doi: '10.1000/X1', citedBy: 1204, pages: '3-9' },
    });
  });

  test('gives records by selector, attribute, list, pattern, fallback and embedded JSON', async () => {
    const fields = {
      url: 'a',
      text: { css: 'div', omit: '.ad' },
      tags: { css: 'i', split: ',' },
      price: ['.sale', { attribute: 'data-price', pattern: '(\\d+)', template: '¥{}' }],
      maker: { css: 'script', json: 'brand.name' },
    };
    const page = `<li data-price="RMB 12"><a href="javascript:go()">Pen</a><i>red, blue</i>
      <div><p>One.</p><p>Two\n more.</p><p class=ad>Buy</div><script type="application/ld+json">{"brand":{"name":"Hero"}}</script>`;
    const [hit] = (await parsed(withFields(fields, { yields: 'records' }), page)).hits;
    expect(hit.url).toBeUndefined();
    expect(hit.data).toEqual({ text: 'One.\nTwo more.', tags: ['red', 'blue'], price: '¥12', maker: 'Hero' });
  });

  test('in JSON is read by paths', async () => {
    const fields = { title: '["dc.title"][0]', authors: 'by[*].name', url: { json: 'n', template: '/view?n={}' } };
    const recipe = { list: { ajax: '/api', rows: 'data.items', total: 'data.count', fields } };
    const item = { 'dc.title': ['P<0.05 <em>again</em>'], by: [{ name: 'Smith, John' }, { name: 'Li Si' }], n: 'a&b' };
    expect(await parsed(recipe, JSON.stringify({ data: { count: 7, items: [item] } }))).toMatchObject({
      total: 7,
      hits: [
        {
          url: 'https://shelf.example/view?n=a%26b',
          record: { title: 'P<0.05 again', authors: ['Smith, John', 'Li Si'] },
        },
      ],
    });
    expect((await parsed(recipe, '{"data":{"items":[]}}')).state).toBe('empty');
    expect((await parsed(recipe, '{"error":"busy"}')).state).toBe('unknown-layout');
  });

  test('cannot make a pattern run away', async () => {
    const recipe = withFields({ venue: { css: 'b', pattern: '^(a+)+$' } });
    expect((await parsed(recipe, `<li><a>T</a><b>${'a'.repeat(50_000)}!</b>`)).hits[0].record).toEqual({ title: 'T' });
  });
});

describe('a query', () => {
  const sent = (source, query) => source.translate({ terms: { kind: 'query', query: parseQuery(query) } });

  test("is put in the site's syntax, and stays text there", async () => {
    const qikan = await findSource('cqvip-qikan');
    expect(sent(qikan, '(keyword:CAD OR title:雷达) abstract:机械 NOT author:"a OR b" year:2020')).toMatchObject({
      text: '(K=CAD OR T=雷达) AND R=机械 NOT A="a OR b"',
      unexpressed: [{ kind: 'years' }],
    });
  });

  test('is widened for a plain box, and filtered afterwards', async () => {
    expect(sent(await sourceOf({}), 'nets author:Li NOT fish')).toMatchObject({
      text: 'nets Li',
      unexpressed: [{ field: 'author' }, { kind: 'not' }],
    });
  });
});

describe('a source is found', () => {
  const request = (sources) => ({ searches: [], sources });

  test('by the name of each shipped recipe', async () => {
    const names = [...(await shippedRecipes()).keys()];
    expect(names).toEqual(['cqvip-qikan', 'python-docs']);
    for (const name of names) expect((await findSource(name.toUpperCase())).name).toBe(name);
    await expect(findSource('qikan')).rejects.toThrow(/cqvip-qikan.*by its path/);
  });

  test('by the name that the config gives a path, with its selectors overridden', async () => {
    const file = join(dirname(recipeFile()), 'config.toml');
    writeFileSync(file, '[sources.shelf]\nrecipe = "shelf.toml"\nselectors = { listRow = "p" }\n[sources.cqvip-qikan]');
    const config = await loadConfig(file);
    const [source] = await chooseSources(request(['shelf']), config);
    const { selectors } = settingsFor(source, config);
    expect(source.parse(Buffer.from('<p><a>One</a>'), { selectors }).hits).toHaveLength(1);
    expect(await chooseSources(request(['cnki']), config)).toHaveLength(1);
  });

  test("but never under another source's name", async () => {
    await expect(findSource(recipeFile({ name: 'cnki' }))).rejects.toThrow('choose another name');
    await expect(chooseSources(request([recipeFile(), recipeFile()]), {})).rejects.toThrow('Two of the recipes');
  });

  test('and cannot lower the pace of a real site below a second', async () => {
    expect(settingsFor(await sourceOf({ pace: { interval: 0 } }), {}).pace.intervalMs).toBe(1000);
  });
});

describe('properties', () => {
  const loadsOrRefuses = async (recipe) => {
    const source = await sourceOf(recipe).catch((error) => void expect(error).toBeInstanceOf(InputError));
    const page = Buffer.from('<ul><li class=a><a href=/1>One</a></ul><h1>x</h1>');
    if (source) expect(source.parse(page).state).toMatch(/^(results|empty|detail|challenge|login|unknown-layout)$/);
  };

  test('a damaged recipe is read or refused, and never crashes', async () => {
    const text = readFileSync((await shippedRecipes()).get('python-docs'), 'utf8');
    const damage = fc.tuple(fc.nat(text.length), fc.nat(12), fc.string({ maxLength: 4 }));
    const damaged = damage.map(([at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut));
    await fc.assert(fc.asyncProperty(damaged, loadsOrRefuses), seeded);
  });

  test('so is any value under any key', async () => {
    const token = fc.constantFrom(
      ...'li a .a # > + ~ , * ( ) [ ] = " :not( :has( :contains( :nth-child( :is( :: | < \\ {} 1'.split(' '),
    );
    const text = fc.array(token, { maxLength: 5 }).map((tokens) => tokens.join(''));
    const key = fc.constantFrom(
      'css',
      'json',
      'omit',
      'pattern',
      'split',
      'list',
      'attribute',
      'template',
      'value',
      '__proto__',
    );
    const plain = fc.oneof(text, text, fc.integer(), fc.boolean());
    const value = fc.oneof(plain, fc.dictionary(key, plain, { maxKeys: 2 }), fc.array(plain, { maxLength: 2 }));
    const places = [
      withRows,
      (title) => withFields({ title }),
      (url) => withFields({ url }),
      (gate) => ({ signs: { gate } }),
    ];
    const recipe = fc.tuple(fc.constantFrom(...places), value).map(([place, one]) => place(one));
    await fc.assert(fc.asyncProperty(recipe, loadsOrRefuses), { ...seeded, numRuns: 400 });
  });

  test('rows come back as they were written, in HTML and in JSON', async () => {
    const word = fc.stringMatching(/^[a-z四库"'&<=]{1,8}$/).map((text) => `x${text}x`);
    const rows = fc.array(fc.record({ note: word, tags: fc.array(word, { minLength: 1 }) }), { minLength: 1 });
    const listOf = (list) => sourceOf({ yields: 'records', list });
    const html = await listOf({ rows: 'li', fields: { title: 'a', note: 'b', tags: { css: 'i', list: true } } });
    const json = await listOf({
      format: 'json',
      rows: '$',
      fields: { title: { value: 'T' }, note: 'note', tags: { json: 'tags', list: true } },
    });
    const tag = (name) => (text) => `<${name}>${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</${name}>`;
    const dataIn = (source, page) => source.parse(Buffer.from(page)).hits.map(({ data }) => data);
    fc.assert(
      fc.property(rows, (all) => {
        const page = all.map(({ note, tags }) => `<li><a>T</a>${tag('b')(note)}${tags.map(tag('i')).join('')}`);
        expect(dataIn(html, page.join(''))).toEqual(all);
        expect(dataIn(json, JSON.stringify(all))).toEqual(all);
      }),
      seeded,
    );
  });
});

test('every whole recipe in the docs is valid', async () => {
  const docs = ['recipes', 'tutorial'].map((name) =>
    readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), 'utf8'),
  );
  const recipes = [...docs.join('').matchAll(/```toml\r?\n(name = [^`]+)```/g)].map(([, text]) => text);
  expect(recipes.length).toBeGreaterThan(2);
  for (const recipe of recipes) await sourceOf(recipe);
});
