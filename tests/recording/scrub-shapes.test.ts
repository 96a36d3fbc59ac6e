import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scrubFile } from '../../src/recording/scrub/scrub-file.ts';
import { scratchFolder } from '../support/scratch.ts';
import { entry, harOf } from './entries.ts';

const SITE = 'https://press.example';
const SECRET = 'Qp7vLm2Xw9Kd41';
const MAIL = 'li.wu@school.example';
const PHONE = '13700001234';

async function scrubbed(one) {
  const path = join(scratchFolder(), 'saved.har');
  writeFileSync(path, harOf([one]));
  return JSON.parse((await scrubFile(path, {})).text).log.entries[0];
}
const data = (value) => entry(`${SITE}/data`, { type: 'application/json', body: JSON.stringify(value) });
const page = (body) => entry(`${SITE}/page`, { body: `<html><body>${body}</body></html>` });
const script = (code) => page(`<script>${code}</script>`);

describe('nothing is left of a secret, phone number or e-mail address', () => {
  const keys = [
    'secret_key',
    'PRIVATE-KEY',
    'tokenId',
    'apikeyValue',
    'signingKey',
    'passphrase',
    'authCode',
    'token2',
  ];
  it.each([
    ...keys.map((key) => [`under ${key}`, data({ [key]: SECRET })]),
    ['in a list', data({ tokens: ['x', SECRET] })],
    ['deep in an object', data({ credentials: { issued: { at: 1 }, current: { value: SECRET } } })],
    ['in JSON inside JSON', data({ state: JSON.stringify({ token: JSON.stringify({ v: SECRET }) }) })],
    ['as a named value', data([{ name: 'csrf_token', value: SECRET }])],
    ['in a password with signs', data({ password: `${SECRET}#&` })],
    ['in a private key', data({ pem: `-----BEGIN PRIVATE KEY-----\n${SECRET}\n-----END PRIVATE KEY-----` })],
    ['put into storage', script(`sessionStorage.setItem('app:auth', '${SECRET}')`)],
    ['put into storage as an object', script(`localStorage.setItem("session", JSON.stringify({ a: "${SECRET}" }))`)],
    ['set as a header', script(`xhr.setRequestHeader("X-Auth-Token", "${SECRET}")`)],
    ['set as a cookie', script(`document.cookie = "remember=${SECRET}; path=/"`)],
    ['in a template', script(`const config = { accessToken: \`${SECRET}\` }`)],
    [
      'in a long script',
      entry(`${SITE}/a.js`, { type: 'text/javascript', body: `${'f();'.repeat(2000)}s.setItem("token","${SECRET}")` }),
    ],
    ['in an unquoted attribute', page(`<div data-token=${SECRET}></div>`)],
    ['in XML', entry(SITE, { type: 'text/xml', body: `<secretKey kind="a"><![CDATA[${SECRET}]]></secretKey>` })],
    ['in a query', entry(`${SITE}/?client_secret_value=${SECRET}`)],
    ['in a path', entry(`${SITE}/token/${SECRET}/list`)],
    ['in a header, and echoed', entry(SITE, { headers: { 'X-Subscription-Key': SECRET }, body: `Bad ${SECRET}` })],
    ['under a phone key', data({ contactPhoneNumber: PHONE })],
    ['as a number', data({ tel: Number(PHONE) })],
    ['in a list of phones', data({ phones: [{ number: PHONE }] })],
    ['after its label', page(`<b>联系电话：</b><span>${PHONE}</span>`)],
    ['under any key', data({ note: `Write to\n${MAIL}.` })],
    ['in a link', page(`<a href="/?to=${encodeURIComponent(MAIL)}">Write</a>`)],
  ])('%s', async (_, one) => {
    const result = await scrubbed(one);
    expect(JSON.stringify(result)).not.toMatch(new RegExp(`${SECRET}|${PHONE}|li\\.wu`));
    const { mimeType, text } = result.response.content;
    if (mimeType.includes('json')) expect(() => JSON.parse(text)).not.toThrow();
  });

  it('in base64 JSON, which can still be read', async () => {
    const { response } = await scrubbed(data({ state: btoa(JSON.stringify({ page: 2, secretKey: SECRET })) }));
    const state = JSON.parse(atob(JSON.parse(response.content.text).state));
    expect(state).toEqual({ page: 2, secretKey: expect.stringMatching(/^scrubbed/) });
  });
});

it('what only stands under such a name stays, since a replay may need it', async () => {
  const one = data({
    tokens: ['machine', 'learning'],
    tokenType: 'refresh',
    tokenExpiresAt: '2030-01-01T00:00:00Z',
    tokenUrl: 'https://press.example/v2/issue',
    authScript: 'widget2.min.js',
    phoneLabel: 'Telephone',
    mobileWidth: 768,
    icon: 'logo@2x.png',
    columns: ['password', 'username'],
  });
  expect((await scrubbed(one)).response.content.text).toBe(one.response.content.text);
});
