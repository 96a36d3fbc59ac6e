import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { printedReading } from '../../scrapers/kit/readings.ts';
import { bodyOf } from '../../src/recording/har/content.ts';
import { scrubFile } from '../../src/recording/scrub/scrub-file.ts';
import { Scrubber, secretsOf } from '../../src/scrub/scrubber.ts';
import { scratchFolder } from '../support/scratch.ts';
import { hasShared, sharedPath } from '../support/shared.ts';
import { sourceNamed } from '../support/source-named.ts';
import { describeShared } from '../support/unless.ts';
import { entry, frame, harOf } from './entries.ts';

const SITE = 'https://kns.cnki.net';
const TOKEN = 'Zx9+planted/Secret7==';
const SCHOOL = '桃花源大学';

async function scrubbed(text, config = {}, name = 'saved.html') {
  const path = join(scratchFolder(), name);
  writeFileSync(path, text);
  return (await scrubFile(path, config)).text;
}
const scrubbedEntries = async (entries, config) =>
  JSON.parse(await scrubbed(harOf(entries), config, 'saved.har')).log.entries;
const scrubberOf = (...words) => new Scrubber(secretsOf({ scrub: words }));

const eachCharacter = (text, spell) => [...text].map((character) => spell(character.charCodeAt(0))).join('');
const SPELLINGS = {
  plain: (text) => text,
  percent: encodeURIComponent,
  'percent twice': (text) => encodeURIComponent(encodeURIComponent(text)),
  form: (text) => new URLSearchParams({ '': text }).toString().slice(1),
  script: (text) => escape(text),
  JSON: (text) => eachCharacter(text, (code) => `\\u${code.toString(16).padStart(4, '0')}`),
  slashes: (text) => text.replaceAll('/', '\\/'),
  HTML: (text) => eachCharacter(text, (code) => `&#${code};`),
};

describe('a secret', () => {
  it('becomes one placeholder in every spelling, and nothing around it changes', () => {
    const secret = fc
      .string({ unit: fc.constantFrom(...'aZ7+/= 桃源'), minLength: 6, maxLength: 30 })
      .map((text) => `q${text}q`);
    const spelling = fc.constantFrom(...Object.values(SPELLINGS));
    const around = fc.string({ unit: fc.constantFrom('%E4%B8%AD', '&amp;', '\\"', '中', ' ', '😀', 'İ') });
    const property = fc.property(secret, spelling, around, (value, spell, text) => {
      const scrubber = scrubberOf(value);
      expect(scrubber.text(`${text}<${spell(value)}>${text}`)).toBe(`${text}<${scrubber.text(value)}>${text}`);
      expect(scrubber.text(value)).toMatch(/^(scrubbed|xx)\d+x*$/);
    });
    fc.assert(property, { seed: 5, numRuns: 200 });
  });

  it.each(['', 'a', 'ab'])('is found in base64 after %j, which still decodes', (lead) => {
    const scrubber = scrubberOf(SCHOOL, TOKEN);
    const plain = `${lead}${SCHOOL}|${TOKEN}|${SCHOOL}`;
    const text = scrubber.text(`x="${Buffer.from(plain).toString('base64')}"`);
    expect(Buffer.from(text.slice(3, -1), 'base64').toString()).toBe(scrubber.text(plain));
  });

  it('keeps its length in protobuf, and is found in GBK', () => {
    const scrubber = scrubberOf(SCHOOL, TOKEN);
    expect(String(scrubber.bytes(iconv.encode(`"${SCHOOL}"`, 'gbk')))).toBe('"scrubbed1x"');
    expect(scrubber.bytes(frame(SCHOOL, 7, TOKEN))).toEqual(frame(scrubber.text(SCHOOL), 7, scrubber.text(TOKEN)));
    expect(scrubber.text(iconv.encode(SCHOOL, 'gbk').toString('hex').replace(/../g, '%$&'))).toBe(
      scrubber.text(SCHOOL),
    );
  });

  it('is not found inside another word', () => {
    expect(scrubberOf('Li').text('list of Li, Lima')).toMatch(/^list of xx\d, Lima$/);
  });
});

describe('a HAR', () => {
  it('loses every planted secret, even where one shows before it is given away', async () => {
    const planted = [
      'c00kieValue1234',
      'setCookie98765',
      'bearerToken12345',
      'urlTicket555xyz',
      'hiddenCsrf777',
      'jsonToken4242',
      'hunter2!pass',
      'zhangsan01',
      '张三丰',
      SCHOOL,
      '李四光',
      '王五常',
      'headerKey31337',
      'me@mail.example',
      'proxyPass',
      'tyy.edu.cn',
      '10.20.30.40',
    ];
    const login = encodeURIComponent(
      JSON.stringify({ UserName: 'zhangsan01', ShowName: encodeURIComponent('张三丰') }),
    );
    const entries = await scrubbedEntries(
      [
        entry(`${SITE}/first`, { body: `<p>${planted.join(' ')}</p>` }),
        entry(`${SITE}/a?ticket=urlTicket555xyz&mailto=me%40mail.example`, {
          headers: {
            Cookie: `x=c00kieValue1234; Ecp_LoginStuts=${login}`,
            Authorization: 'Bearer bearerToken12345',
            'X-Api-Key': 'headerKey31337',
          },
          replyHeaders: { 'Set-Cookie': 'y=setCookie98765; Path=/' },
          body: `<input type=hidden name=_csrf value=hiddenCsrf777><p>欢迎来自<b>${SCHOOL}</b>的朋友</p>`,
        }),
        entry(`${SITE}/me`, {
          type: 'application/json',
          body: '{"accessToken":"jsonToken4242","user":{"name":"\\u674e\\u56db\\u5149"},"clientIp":"10.20.30.40"}',
        }),
        entry(`${SITE}/session`, { sent: 'u=1&password=hunter2!pass' }),
        entry('https://kns-cnki-net.vpn.tyy.edu.cn/b', { type: 'application/gzip', body: gzipSync('jsonToken4242') }),
      ],
      { scrub: ['王五常'], sources: { cnki: { proxy: 'http://someone:proxyPass@127.0.0.1:1' } } },
    );
    const text = JSON.stringify(entries) + gunzipSync(bodyOf(entries[3].response.content));
    expect(planted.filter((secret) => text.includes(secret) || text.includes(encodeURIComponent(secret)))).toEqual([]);
    expect(text).not.toMatch(/"name":"(cookie|set-cookie|authorization)"|\/session/i);
    expect(entries).toHaveLength(4);
  });

  it("turns a proxy's addresses back into the site's", async () => {
    const proxy = 'https://webvpn.tyy.edu.cn';
    const hosts = { 'kns.cnki.net': `${proxy}/https/aa11`, 'www.cnki.net': `${proxy}/https/bb22` };
    const body = `<a href="/https/bb22/x"></a><a href="?back=${encodeURIComponent(`${proxy}/https/aa11/y`)}"></a>`;
    const [page] = await scrubbedEntries([entry(`${proxy}/https/aa11/list`, { body })], {
      sources: { cnki: { hosts } },
    });
    expect(page.request.url).toBe(`${SITE}/list`);
    expect(page.response.content.text).toBe(`<a href="https://www.cnki.net/x"></a><a href="?back=${SITE}%2Fy"></a>`);
  });

  it("keeps nothing of an institution's sign-in but the way to it", async () => {
    const portal = 'https://sso.tyy.edu.cn/cas/login';
    const entries = await scrubbedEntries([
      entry(`${SITE}/list`, { status: 302, replyHeaders: { location: portal } }),
      entry(portal, { body: '<h1>桃花源统一身份认证</h1>' }),
      entry(portal, { sent: 'code=123456' }),
    ]);
    expect(JSON.stringify(entries)).not.toMatch(/tyy|桃花源|123456/);
    expect(entries.map(({ request }) => request.url)).toEqual([`${SITE}/list`, entries[0].response.redirectURL]);
  });

  it('keeps settings, labels and code that only look like secrets', async () => {
    const body =
      '<p>relevance zh-CN 2026-01-01 作者</p><script>f({credentials:"same-origin",token:t,orgName:"机构"});a&&sign==1</script>';
    const [page] = await scrubbedEntries([
      entry(SITE, { body, headers: { cookie: 'order=relevance; l=zh-CN; d=2026-01-01' } }),
    ]);
    expect(page.response.content.text).toBe(body);
  });
});

describe("the user's institution", () => {
  const detail = (
    affiliation,
  ) => `<div class="ecp_header_unitName">${SCHOOL}图书馆</div><p>${SCHOOL}订购</p><p>欢迎您，<b>${SCHOOL}</b></p>
    <div class="wx-tit"><h1>${SCHOOL}<font>桃树</font>考</h1><h3 id="authorpart"><span><a>甄子虚</a></span></h3><h3><span><a>${affiliation}</a></span></h3></div>`;

  it.each([SCHOOL, `1. ${SCHOOL} 农学院`])(
    'stays in a paper from %s, and goes from the rest of its page',
    async (affiliation) => {
      const html = await scrubbed(detail(affiliation));
      const read = (text) => sourceNamed('cnki').parse(Buffer.from(text));
      expect(read(html)).toEqual(read(detail(affiliation)));
      expect(read(html).hit.record.affiliations[0]).toContain(SCHOOL);
      expect(html.split(SCHOOL)).toHaveLength(3);
    },
  );
});

describe("a recipe's omit", () => {
  const PAGE = '<p class="mine">甄子虚</p><p class="user-nav">贾雨村</p><p>public</p>';
  function configWithRecipe() {
    const recipe = join(scratchFolder(), 'club.toml');
    const lines = ['name = "club"', 'omit = [".mine"]', '[search]', 'url = "https://club.example/?q={query}"'];
    writeFileSync(recipe, [...lines, '[list]', 'rows = "li"', '[list.fields]', 'title = "a"'].join('\n'));
    return { sources: { club: { recipe } } };
  }

  it('holds in a saved page', async () => {
    expect(await scrubbed(PAGE, configWithRecipe())).toBe('<p class="mine"></p><p class="user-nav"></p><p>public</p>');
  });

  it("holds in a HAR, but not on another source's pages", async () => {
    const urls = ['https://club.example/', 'https://qikan.cqvip.com/', `${SITE}/`];
    const entries = await scrubbedEntries(
      urls.map((url) => entry(url, { body: PAGE })),
      configWithRecipe(),
    );
    const names = entries.map(({ response }) => response.content.text.match(/甄子虚|贾雨村/g));
    expect(names).toEqual([null, ['甄子虚'], ['甄子虚', '贾雨村']]);
  });
});

describeShared('a real page', () => {
  const pages = ['cnki', 'cqvip'].flatMap((source) =>
    hasShared
      ? readdirSync(sharedPath('sources', source, 'pages')).flatMap((file) =>
          file.endsWith('.html') ? [[source, file]] : [],
        )
      : [],
  );

  it('of an API is left as it is', async () => {
    const body = readFileSync(sharedPath('sources', 'english', 'openalex', 'works-cursor.json'), 'utf8');
    const [reply] = await scrubbedEntries([
      entry('https://api.openalex.org/works', { body, type: 'application/json' }),
    ]);
    expect(reply.response.content.text === body).toBe(true);
  });

  it.each(pages)(
    'reads the same when scrubbed, even of its own authors and their schools: %s %s',
    async (source, file) => {
      const path = sharedPath('sources', source, 'pages', file);
      const read = (bytes) => printedReading(sourceNamed(source).parse(bytes));
      const before = read(readFileSync(path));
      const papers = before.hits ?? [before];
      const schools = papers.flatMap(({ affiliations = [] }) =>
        affiliations.map((name) => /^.+?大学/.exec(name)?.[0] ?? name),
      );
      const scrub = [...papers.flatMap(({ authors = [] }) => authors), ...schools];
      const { text } = await scrubFile(path, { scrub });
      expect(read(Buffer.from(text))).toEqual(before);
      expect(text).not.toMatch(/示例用户|示例机构/);
    },
  );
});
