import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { bodyOf } from '../../src/recording/har/content.ts';
import { headerList } from '../../src/recording/har/har.ts';
import { scrubFile } from '../../src/recording/scrub/scrub-file.ts';
import { scratchFolder } from '../support/scratch.ts';
import { frame, harOf } from './entries.ts';

const SITE = 'https://kns.cnki.net';
const CHAOXING = 'https://qikan.chaoxing.com';
const SCHOOL = '桃花源大学';
const JSON_TYPE = 'application/json';
const DETAIL = '<div class="wx-tit"><h1>桃树考</h1><h3 id="authorpart"><span><a>甄子虚</a></span></h3></div>';

/** Chrome's usual export has no cookies to learn from, and no charset in a type. */
function chrome(url, { body = '', type = 'text/html', postData, referer, resource = 'document' } = {}) {
  const isBytes = Buffer.isBuffer(body);
  const content = { mimeType: type, text: body.toString('base64'), ...(isBytes && { encoding: 'base64' }) };
  return {
    _initiator: { type: 'parser', url: referer },
    _resourceType: resource,
    request: { method: postData ? 'POST' : 'GET', url, headers: headerList(referer && { referer }), postData },
    response: { status: 200, headers: [], cookies: [], content, _error: null },
  };
}

/** Firefox's does not say what a request was for, and gives every body a list of parameters. */
function firefox(url, options) {
  const { request, response } = chrome(url, options);
  return { request: { ...request, postData: request.postData && { params: [], ...request.postData } }, response };
}

async function scrubbed(name, text) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, text);
  return (await scrubFile(path, {})).text;
}

/** All that the scrubbed file says, with its bodies decoded. */
async function saidIn(entries) {
  const text = await scrubbed('saved.har', harOf(entries));
  return text + JSON.parse(text).log.entries.map(({ response }) => bodyOf(response.content));
}

const replying = (body, type = JSON_TYPE, url = `${SITE}/data`) => [url, { body, type, resource: 'xhr' }];
const posting = (mimeType, text, params) => [
  `${SITE}/send`,
  { postData: { mimeType, text, ...(params && { params }) } },
];
const jwtOf = (claims) => `eyJhbGciOiJIUzI1NiJ9.${Buffer.from(JSON.stringify(claims)).toString('base64url')}.c2ln`;
const LINK_TOKEN = 'aZ9_'.repeat(20);

describe.each([chrome, firefox].map((saved) => [saved.name, saved]))('a HAR from %s', (_, saved) => {
  it.each([
    ['a password in camel case', 'hunter 二', posting(JSON_TYPE, '{"passWord":"hunter 二"}')],
    ['a password in one word', 'hunter2!', posting('application/x-www-form-urlencoded', 'userpwd=hunter2!')],
    ['a password in XML', 'hunter2!', posting('text/xml', '<user><password>hunter2!</password></user>')],
    ['a password in an unlabelled form', 'hunter2!', posting('text/plain', 'u=1&pwd=hunter2!')],
    [
      'a password in parts',
      'hunter2!',
      posting('multipart/form-data; boundary=x', '', [{ name: 'pwd', value: 'hunter2!' }]),
    ],
    ['a token in a posted address', 'planted12345', posting(JSON_TYPE, '{"page":"/a?token=planted12345"}')],
    ['the name inside a token', 'zhangsan01', replying(`"${jwtOf({ userName: 'zhangsan01' })}"`)],
    ['a bound account', '李四光', replying('cb({"BShowName":"李四光"})', 'text/javascript')],
    [
      'a long JSONP reply',
      '李四光',
      replying(`cb({"ShowName":"李四光","x":"${' '.repeat(5000)}"})`, 'text/javascript'),
    ],
    ['a user with roles', '李四光', replying('{"loginUser":{"roles":[{"id":1}],"name":"李四光"}}')],
    [
      "the account's own reply",
      '李四光',
      replying('{"data":{"name":"李四光"}}', JSON_TYPE, `${SITE}/api/user/getUserInfo`),
    ],
    [
      'an account in protobuf',
      '王五常',
      replying(frame('王五常'), 'application/grpc-web+proto', `${SITE}/User/getUserInfo`),
    ],
    ['a student number', '2021123456', replying('{"studentNo":"2021123456"}')],
    ['a number that looks scrubbed', '90012345678', replying('{"uid":90012345678}')],
    ['an address that is shown', '203.0.113.77', replying('<p>您的IP：<b>203.0.113.77</b></p>', 'text/html')],
    ['an address under any key', '203.0.113.77', replying('{"cip": "203.0.113.77"}')],
    ['a greeting with no space', SCHOOL, replying(`<li>欢迎<a>${SCHOOL}<i></i></a></li>`, 'text/html')],
    ['an indented greeting', '李四光', replying(`<li>欢迎您\n${' '.repeat(60)}<a>李四光</a></li>`, 'text/html')],
    ['an OAuth code', 'planted0123456789abcdef', [`${SITE}/back?code=planted0123456789abcdef`]],
    ['a download link', LINK_TOKEN, replying(`<a href="/bar/download/order?id=${LINK_TOKEN}">`, 'text/html')],
    ['the portal that it came from', 'tyy.edu.cn', [SITE, { referer: 'https://lib.tyy.edu.cn/' }]],
    ["the portal's name", SCHOOL, ['https://lib.tyy.edu.cn/', { body: `<title>欢迎访问${SCHOOL}图书馆</title>` }]],
    ['a proxy with no telling name', '203.0.113.9', ['http://203.0.113.9:8080/abstract', { body: DETAIL }]],
    ['a PDF of no type', '全文内容', replying(Buffer.from('%PDF-1.7\n\0全文内容'), 'application/octet-stream')],
    ['a CAJ file', '全文内容', replying(Buffer.from('KDH 2.00\0全文内容'), 'application/x-download')],
    [
      "a reader's text",
      '全文内容',
      replying('{"p":"全文内容"}', JSON_TYPE, `${SITE}/nzkhtml/knsread/litNotes/getPaperInfo`),
    ],
    [
      'what a reader loads',
      '全文内容',
      [`${SITE}/api/chapter`, { body: '{"p":"全文内容"}', type: JSON_TYPE, referer: `${SITE}/reader/xml?x=1` }],
    ],
    [
      "what Chaoxing's article loads",
      '全文内容',
      [`${CHAOXING}/part`, { body: '<p>全文内容</p>', referer: `${CHAOXING}/detail_38502727e7` }],
    ],
    [
      "a name that CQVIP's state holds only by reference",
      '李四光',
      replying(
        `<script>window.__NUXT__=(function(a){return {state:{currentUser:{name:a}}}}("李四光"));</script>`,
        'text/html',
        'https://www.cqvip.com/',
      ),
    ],
  ])('loses %s', async (_, secret, exchange) => {
    const echo = /全文内容|王五常/.test(secret) ? [] : [saved(`${SITE}/other`, { body: `<p>${secret}</p>` })];
    expect(await saidIn([saved(SITE), ...echo, saved(...exchange)])).not.toContain(secret);
  });

  it('keeps what only looks private', async () => {
    const body = `${DETAIL}<a href="https://www.pku.edu.cn/?key=U%3Dice&id=7106650924">欢迎投稿</a><script>//proxy.call(true)</script>`;
    const entries = [saved(`${SITE}/reader/1`, { body }), saved(...posting(JSON_TYPE, '{"rememberPwd":true}'))];
    expect(await saidIn(entries)).toContain(body);
  });
});

it('reads a request that was blocked, which a browser leaves half empty', async () => {
  const blocked = {
    _resourceType: null,
    request: { method: 'GET', url: `${SITE}/ad`, headers: [], cookies: [{ name: 'flag' }] },
    response: { status: 0, content: { mimeType: null } },
  };
  expect(await saidIn([blocked])).toContain(`${SITE}/ad`);
});

it('reads a GBK page whether base64 holds its own bytes or the UTF-8 that Chrome made of them', async () => {
  const page = `<meta charset=gbk><p>欢迎您，李四光</p>`;
  for (const body of [Buffer.from(page), iconv.encode(page, 'gbk')])
    expect(await saidIn([chrome(SITE, { body })])).toMatch(/欢迎您，(scrubbed|xx)\d/);
});

it('hides the proxy in a saved page that does not say where it is from', async () => {
  const links = '<a href="https://kns-cnki-net-s.tyy.edu.cn/a"></a><img src="//webvpn.hgs.edu.cn/b">';
  expect(await scrubbed('saved.html', links)).not.toMatch(/tyy|hgs/);
});
