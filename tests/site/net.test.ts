import { describe, expect, test } from 'vitest';
import { AddressGuard } from '../../src/access/guard.ts';
import { MAX_ROBOTS_BYTES, readRobots } from '../../src/access/robots.ts';
import { readSitemap } from '../../src/site/links/read-sitemap.ts';

const SITE = 'https://site.example';

describe('robots.txt', () => {
  test.each([
    [
      'the longest match wins, and Allow a tie',
      'User-agent: *\nDisallow: /a\nAllow: /a/b\nDisallow: /c\nAllow: /c',
      ['/a/b/c', '/c', '/A'],
      ['/a', '/ab'],
    ],
    ['wildcards', 'User-agent: *\nDisallow: /*.php$\nDisallow: /*?s=', ['/a.php?x', '/s='], ['/b/a.php', '/a?s=1']],
    [
      'its own groups replace *',
      'User-agent: *\nDisallow: /\nUser-agent: SIKU/2\nDisallow: /a\nUser-agent: x\nUser-agent: siku\nDisallow: /b',
      ['/'],
      ['/a', '/b'],
    ],
    ['a longer token is another crawler', 'User-agent: sikubot\nDisallow: /', ['/'], []],
    ['an empty group of its own allows all', 'User-agent: *\nDisallow: /\nUser-agent: siku', ['/'], []],
    ['other records end no group', 'User-agent: siku\nSitemap: /s.xml\n\nUser-agent: x\nDisallow: /a', ['/'], ['/a']],
    [
      'escapes',
      'User-agent: *\nDisallow: /%62az\nDisallow: /~a\nDisallow: /文\nDisallow: /x%2Fy\nDisallow: /p|q\nDisallow: /s%2A',
      ['/x/y', '/s'],
      ['/baz', '/%7ea', '/%e6%96%87', '/x%2fy', '/p|q', '/s*'],
    ],
    ['a mark, comments and bare returns', '\ufeffuser-AGENT : * # all\rDISALLOW:/a # why', ['/'], ['/a']],
    ['rules before any group', 'Disallow: /', ['/'], []],
    ['the file itself', 'User-agent: *\nDisallow: /', ['/robots.txt'], ['/']],
    [
      'past the size limit',
      `${'User-agent: *\nDisallow: /a\n#'.padEnd(MAX_ROBOTS_BYTES - 12, '#')}\nDisallow: /late`,
      ['/', '/late'],
      ['/a'],
    ],
  ])('%s', (_name, text, allowed, disallowed) => {
    const robots = readRobots(SITE, Buffer.from(text));
    expect([...allowed, ...disallowed].filter((path) => robots.allows(SITE + path))).toEqual(allowed);
  });
});

test('a sitemap gives its pages but not their pictures, and may be a plain list', () => {
  const xml =
    '<?xml version="1.0"?><urlset><url><loc> <![CDATA[http://a/1]]> </loc><image:image><image:loc>http://a/p</image:loc></image:image></url></urlset>';
  const pagesOf = (text) => readSitemap(Buffer.from(text)).pages;
  expect([xml, 'http://a/1\r\n', '<html><p>Not found'].map(pagesOf)).toEqual([['http://a/1'], ['http://a/1'], []]);
});

// These only classify: nothing is looked up or connected to.
describe('the address guard', () => {
  const PUBLIC = '93.184.215.14';
  const guardWith = (names) => new AddressGuard({ resolver: async (name) => names[name] });

  test.each(
    `127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1 255.255.255.255 198.18.0.1 [::1] [::] [fe80::1]
    [fd00::1] [fec0::1] [::ffff:7f00:1] [::7f00:1] [64:ff9b::a00:1] [2002:a00:1::] localhost a.localhost LOCALHOST. 2130706433 inner.example`.split(
      /\s+/,
    ),
  )('refuses %s', async (host) => {
    await expect(guardWith({ 'inner.example': ['10.0.0.5', '::1'] }).addressesOf(host)).rejects.toThrow(/private/);
  });

  test('gives only the public addresses of a name', async () => {
    const guard = guardWith({ 'mixed.example': ['10.0.0.5', PUBLIC, '2606:2800::1'] });
    expect(await guard.addressesOf('mixed.example')).toEqual([PUBLIC, '2606:2800::1']);
  });

  test('a private start host reaches itself alone, at the address that it had', async () => {
    const names = { 'wiki.example': ['10.0.0.5'] };
    const guard = guardWith(names);
    await guard.trust('wiki.example');
    names['wiki.example'] = ['10.0.0.6'];
    expect(await guard.addressesOf('wiki.example')).toEqual(['10.0.0.5']);
    await expect(guard.addressesOf('10.0.0.6')).rejects.toThrow(/private/);
  });

  test('a public start host cannot turn private', async () => {
    const names = { 'site.example': [PUBLIC] };
    const guard = guardWith(names);
    await guard.trust('site.example');
    names['site.example'] = ['127.0.0.1'];
    await expect(guard.addressesOf('site.example')).rejects.toThrow(/private/);
  });
});
