import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cleanUrl, keyOf, readStartUrl } from '../../src/access/addresses.ts';
import { Scope } from '../../src/site/links/scope.ts';
import { isAbsurd, Traps } from '../../src/site/links/traps.ts';
import { checkRequest } from '../../src/site/request.ts';

const SITE = 'https://site.example';

test('spellings of one address share a key, and different pages do not', () => {
  const key = (url) => keyOf(cleanUrl(url));
  const spellings = [
    'HTTP://WWW.Site.example:80/x/../%7Ea;jsessionid=1?b=2&utm_source=z&a=%e4#/',
    `${SITE}/~a?a=%E4&sessionId=0123456789abcdef&b=2&`,
  ];
  expect(new Set(spellings.map(key)).size).toBe(1);
  const pages = ['/a', '/A', '/a?sid=3', '/a?session_id=3', '/a?x=1&x=2', '/a?x=2&x=1', '/a#/b', '/a%2Fb', '/a/b'];
  expect(new Set(pages.map((path) => key(SITE + path))).size).toBe(pages.length);
  expect(['file:///a', 'javascript:1', 'data:text/html,a', 'ftp://a/'].flatMap((url) => cleanUrl(url) ?? [])).toEqual(
    [],
  );
});

test('cleaning an address twice changes nothing more', () => {
  const urls = fc.webUrl({ withQueryParameters: true, withFragments: true });
  fc.assert(
    fc.property(urls, (url) => {
      const clean = cleanUrl(url);
      return clean === undefined || cleanUrl(clean) === clean;
    }),
    { seed: 5 },
  );
});

test.each([
  [
    {},
    ['/other', 'http://www.site.example/'],
    ['https://blog.site.example/', `${SITE}:8443/`, '/a.PDF', '/user/logout'],
  ],
  [{ scope: 'path' }, ['/docs', '/docs/a/b'], ['/docs2/', '/']],
  [{ scope: 'domain' }, ['https://blog.site.example/'], ['https://site.example.other.example/']],
  [{ include: ['/news/*.html$', '通知'] }, ['/news/1/2.html', '/a/通知/b'], ['/old/news/1.html', '/news/1.html?x']],
  [{ exclude: ['print=', `${SITE}/tag`] }, ['/a', '/a/tag'], ['/a?print=1', '/tag/x']],
])('the scope of %j', (options, inside, outside) => {
  const scope = new Scope({ url: `${SITE}/docs/index.html`, ...options });
  expect([...inside, ...outside].filter((url) => scope.has(cleanUrl(url, SITE)))).toEqual(inside);
});

test('an address may be typed loosely, but bad input is named', () => {
  expect([' site.example/a#b ', 'localhost:3000'].map(readStartUrl)).toEqual([`${SITE}/a`, 'http://localhost:3000/']);
  for (const url of ['file:///etc/hostname', 'C:\\a.html', './a.html', 'words', ''])
    expect(() => readStartUrl(url)).toThrow(/not the address/);
  expect(() => readStartUrl('https://me:secret@site.example')).toThrow(/no user or password/);
  expect(() => checkRequest({ url: SITE, concurrency: 0 })).toThrow(/concurrency/);
  expect(() => checkRequest({ url: SITE, intervalSeconds: Number.NaN })).toThrow(/interval/);
});

test('a loop of relative links is absurd', () => {
  expect(['/a/b'.repeat(4), '/2020/01/01/01', '/docs/docs/a'].map((path) => isAbsurd(SITE + path))).toEqual([
    true,
    false,
    false,
  ]);
});

/** After how many pages their family is closed. */
function pagesUntilClosed(pageAt) {
  const traps = new Traps();
  for (let n = 1; n <= 600; n++) {
    const { path, ...page } = pageAt(n);
    traps.judge({ url: SITE + path, depth: 3, isRepeat: false, newLinks: [], ...page });
    if (traps.isClosed(SITE + path)) return n;
  }
  return Infinity;
}
const wordFor = (n) => [...String(n)].map((digit) => 'qwrtpsdfgh'[digit]).join('');

test.each([
  ['an empty calendar', (n) => ({ path: `/${2020 + n}/5/`, text: `${2020 + n}年五月 没有活动` }), 26],
  ['filters that change nothing', (n) => ({ path: `/shop?c=${wordFor(n)}`, text: 'Shoes', isRepeat: true }), 25],
  ['filters that are echoed', (n) => ({ path: `/shop?a=${wordFor(n)}&b=x`, text: `No ${wordFor(n)} here` }), 201],
  ['an endless chain', (n) => ({ path: `/n/${n}`, depth: n, text: `Number ${n}` }), 201],
  ['an archive with posts', (n) => ({ path: `/${2020 + n}/5/`, text: `About ${wordFor(n)}` }), Infinity],
  ['tables of figures', (n) => ({ path: `/report?id=${n}`, text: `Rainfall ${n} mm` }), Infinity],
  [
    'a list that leads to new pages',
    (n) => ({ path: `/list?p=${n}`, text: 'News', isRepeat: true, newLinks: [`${SITE}/news/${n}`] }),
    Infinity,
  ],
])('%s', (_name, pageAt, expected) => {
  expect(pagesUntilClosed(pageAt)).toBe(expected);
});
