import { expect, test } from 'vitest';
import { learnAddress } from '../../scrapers/recipe/shortcut/reply-address.ts';

const SITE = 'https://shop.example';
const row = (path, more) => ({ record: { title: '' }, link: { url: SITE + path }, ...more });
const learn = (...pairs) =>
  learnAddress(...pairs.map(([path, reply, more]) => ({ row: row(path, more), url: SITE + reply })));

test.each([
  ['a step of the path', '/item/N', '/api/item/N'],
  ['a parameter', '/view?id=N&from=list', '/api?lang=en&key=N'],
  ['the digits of a file name', '/news/tN.html', '/api/N.json'],
  ['a route', '/#/item/N', '/api/N'],
])("a reply's address follows from %s", (_, link, reply) => {
  const pair = (n) => [link.replace('N', n), reply.replace('N', n)];
  expect(learn(pair(11), pair(12))(row(pair(907)[0]))).toBe(SITE + pair(907)[1]);
});

test('it follows from a field of the row, which stays one value', () => {
  const addressOf = learn(
    ['/p/pen', '/api?sku=A1', { data: { sku: 'A1' } }],
    ['/p/ink', '/api?sku=B2', { data: { sku: 'B2' } }],
  );
  expect(addressOf(row('/p/cap', { data: { sku: 'C&x=1' } }))).toBe(`${SITE}/api?sku=C%26x%3D1`);
  expect(addressOf(row('/p/cap', { data: {} }))).toBeUndefined();
});

test('a section that the first rows shared is not taken for that of every row', () => {
  const shown = learn(['/news/1', '/api/news/1'], ['/news/2', '/api/news/2']);
  expect(shown(row('/blog/3'))).toBe(`${SITE}/api/blog/3`);
  const hidden = learn(['/news/1', '/api/7/1'], ['/news/2', '/api/7/2']);
  expect([hidden(row('/news/3')), hidden(row('/blog/3'))]).toEqual([`${SITE}/api/7/3`, undefined]);
});

test('nothing is guessed where two parts of the row could each be meant', () => {
  const addressOf = learn(['/p/1', '/api/1', { data: { rank: 1 } }], ['/p/2', '/api/2', { data: { rank: 2 } }]);
  expect(addressOf(row('/p/9', { data: { rank: 3 } }))).toBeUndefined();
});

test('a signed address is not learnt, but one with the time in it is', () => {
  expect(learn(['/p/1', '/api/1?sign=ab12'], ['/p/2', '/api/2?sign=cd34'])).toBeUndefined();
  const addressOf = learn(['/p/1', '/api/1?_=1700000000001'], ['/p/2', '/api/2?_=1700000000002']);
  expect(addressOf(row('/p/3'))).toBe(`${SITE}/api/3?_=1700000000002`);
});
