import { expect, test, vi } from 'vitest';
import { readRecipe } from '../../scrapers/recipe/index.ts';
import { dateIn, numberIn } from '../../scrapers/recipe/typed-value.ts';
import { siteSecrets, variableOf } from '../../src/access/site-secrets.ts';
import { word } from '../../src/words/message.ts';
import { recipeFile, SMALLEST } from './recipe-file.ts';

test.each([
  ['US$1,234.50', 1234.5],
  ['1.234,50 €', 1234.5],
  ['1 234 567', 1234567],
  ['1,23,456', 123456],
  ['４，５ kg', 4.5],
  ['0.125', 0.125],
  ['-$5', -5],
  ['SKU-1000', 1000],
  ['Rs.500', 500],
  ['1,234', undefined],
  ['1.234', undefined],
  ['1,234', 1234, '.'],
  ['1,234', 1.234, ','],
  ['4,5', undefined, '.'],
  ['10-20', undefined],
  ['1.2k', undefined],
  ['3万', undefined],
  ['($5.00)', undefined],
  ['12345678901234567890', undefined],
  ['sold out', undefined],
])('the number in %s is %s', (text, value, decimal) => expect(numberIn(text, decimal)).toBe(value));

test.each([
  ['2020年3月4日 09:30', '2020-03-04'],
  ['2020-03-04T09:30:00+0800', '2020-03-04'],
  ['20200304', '2020-03-04'],
  ['Wed, 4th Mar 2020 09:30', '2020-03-04'],
  ['March 2020', '2020-03'],
  ['13/04/2020', '2020-04-13'],
  ['04/13/2020', '2020-04-13'],
  ['03/04/2020', undefined],
  ['03/04/2020', '2020-04-03', 'dmy'],
  ['13/04/2020', undefined, 'mdy'],
  ['03/04/20', undefined],
  ['2021-02-30', undefined],
  ['2020-03-04 to 2020-03-09', undefined],
  ['yesterday', undefined],
])('the date in %s is %s', (text, value, order) => expect(dateIn(text, order)).toBe(value));

async function read(list, body) {
  const source = await readRecipe(recipeFile({ yields: 'records', list }));
  return source.parse(Buffer.from(body));
}

test('an unclear value stays text and is named, and a row without a required value is unreadable', async () => {
  const price = { css: 'b', type: 'number' };
  const fields = { title: 'a', price, picture: { css: 'img', type: 'url' } };
  const page = '<li><a>Pen</a><b>4.50</b><img src="p.png"><li><a>Mug</a><b>1,234</b><li><a>Jug</a>';
  expect((await read({ rows: 'li', fields }, page)).hits).toMatchObject([
    { data: { price: 4.5, picture: 'https://shelf.example/p.png' } },
    { data: { price: '1,234' }, untyped: [{ field: 'price', text: '1,234' }] },
    { blank: ['price', 'picture'] },
  ]);
  const strict = await read({ rows: 'li', fields: { ...fields, price: { ...price, required: true } } }, page);
  expect([strict.hits.length, strict.unreadable]).toEqual([1, 2]);
  expect(word(strict.notes)).toContain('list.fields.price is required, and "1,234"');
});

test("JSON's own numbers are never unclear", async () => {
  const list = { format: 'json', rows: '$', fields: { title: 'name', price: { json: 'price', type: 'number' } } };
  const { hits } = await read(list, '[{"name":"Pen","price":1.234},{"name":"Mug","price":"1.234"}]');
  expect(hits.map(({ data }) => data.price)).toEqual([1.234, '1.234']);
});

test.each([
  [{ steps: [{ click: 'a', wait: 'b' }] }, 'exactly one of'],
  [{ steps: [{ fill: 'input' }] }, 'fill needs a value'],
  [{ steps: [{ fill: 'input', secret: 'password' }] }, 'only in search.sign_in'],
  [{ sign_in: [{ fill: 'input', secret: 'AWS_SECRET_ACCESS_KEY' }] }, 'letters and digits only'],
])('refuses the steps %j', (steps, words) =>
  expect(readRecipe(recipeFile({ search: { ...SMALLEST.search, ...steps } }))).rejects.toThrow(words),
);

test('a secret is given only for the host that its variable names', () => {
  const places = [
    'https://my-shop.example',
    'https://my.shop.example',
    'http://my-shop.example',
    'https://my-shop.example:8443',
  ];
  const [own, ...others] = places.map((place) => new URL(place));
  vi.stubEnv(variableOf('password', own), 'quiet horse&9');
  const secrets = siteSecrets([own.host]);
  expect(secrets.conceal('<b>quiet horse&amp;9</b>')).not.toContain('horse');
  expect(secrets.valueAt('password', own)).toBe('quiet horse&9');
  for (const other of others) expect(() => secrets.valueAt('password', other)).toThrow('if you trust that host');
  expect(() => variableOf('password', new URL('https://my__shop.example'))).toThrow('no secret can be set');
  expect(() => siteSecrets([], { isTraced: true }).valueAt('password', own)).toThrow('--trace');
  vi.unstubAllEnvs();
});
