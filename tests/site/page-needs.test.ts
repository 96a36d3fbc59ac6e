import { expect, test } from 'vitest';
import { statusInBody } from '../../scrapers/kit/drive/side-requests.ts';
import { Scope } from '../../src/site/links/scope.ts';
import { isStandIn, lackOf, PageNeeds } from '../../src/site/render/page-needs.ts';

const SITE = 'https://site.example';
const SHELL = 'What every page of this site says before its data has come.';
const ownText = (at) => `${SHELL} And what page ${at} has to say.`;

/** The importance of a request that goes wrong on each of three pages in turn. */
function importances(urlAt, { textAt = ownText, answered = [], stored, ...fault } = {}) {
  const needs = new PageNeeds(new Scope({ url: SITE }));
  needs.noteAnswered({ answered: answered.map((path) => SITE + path), faults: [] });
  return [1, 2, 3].map((at) =>
    needs.importanceOf(
      { url: new URL(urlAt(at), SITE).href, status: 500, headers: {}, isData: true, ...fault },
      { url: `${SITE}/${at}`, text: textAt(at), stored },
    ),
  );
}
const thrice = (importance) => [importance, importance, importance];
const ALWAYS_NEEDED = thrice('needed');
const longText = (at) => ownText(at).repeat(5);

test("a request that only ever fails, on pages that have their own text, is a widget's", () => {
  for (const urlAt of [() => '/poll', (at) => `/poll?_=170000000000${at}`, (at) => `/poll?r=0.12345678${at}`])
    expect(importances(urlAt)).toEqual(['needed', 'incidental', 'incidental']);
  expect(importances(() => 'https://other.example/x', { textAt: longText })).toEqual(thrice('incidental'));
});

test('a counter or an advert costs no page anything, whatever it answers', () => {
  const stored = { text: longText(0), lacks: [] };
  for (const url of ['/analytics/event?page=', '/count.php?aid=', 'https://ads.other.example/slot?on='])
    for (const status of [0, 403, 429, 500, undefined])
      expect(importances((at) => url + at, { status, stored })).toEqual(thrice('incidental'));
});

test("a page's data is needed, though it is refused or comes from another site", () => {
  for (const [host, status] of [
    [SITE, 403],
    [SITE, 401],
    ['https://other.example', 503],
  ]) {
    const urlAt = (at) => `${host}/posts/${at}.json`;
    for (const text of [SHELL, SHELL.repeat(9)])
      expect(importances(urlAt, { status, textAt: () => text })).toEqual(ALWAYS_NEEDED);
    expect(importances(urlAt, { status, textAt: longText })).toEqual(['needed', 'doubtful', 'doubtful']);
  }
});

test('a failed request may not cost a page its stored text, but a page that has changed is updated', () => {
  const url = 'https://other.example/x';
  const withStored = (text, lacks = []) =>
    importances(() => url, { status: 404, textAt: () => longText(1), stored: { text, lacks } })[0];
  const longer = `${longText(1)}\nThe body.`;
  expect(withStored(longer)).toBe('harmful');
  expect(withStored(longer, [lackOf({ url })])).toBe('incidental');
  expect(withStored(longText(2).repeat(3))).toBe('incidental');
});

test('pages are never taken for whole because others failed in the same way', () => {
  expect(importances(() => '/app.js', { textAt: () => SHELL })).toEqual(ALWAYS_NEEDED);
  expect(importances(() => '/app.js', { answered: ['/app.js'] })).toEqual(ALWAYS_NEEDED);
  expect(importances(() => '/app.js', { status: 429 })).toEqual(ALWAYS_NEEDED);
  expect(importances(() => '/page', { status: 0, isDocument: true })).toEqual(ALWAYS_NEEDED);
  expect(importances((at) => `/data?id=170000000000${at}`, { answered: ['/data?id=7'] })).toEqual(ALWAYS_NEEDED);
});

test('a widget or long poll whose address varies leaves its pages kept, but not as whole ones', () => {
  const kept = ['needed', 'doubtful', 'doubtful'];
  expect(importances((at) => `/likes.php?aid=${at}`)).toEqual(kept);
  expect(importances((at) => `/poll?t=${'xyz'.slice(-at)}`, { status: undefined })).toEqual(kept);
});

test('data that stalls now and then is no long poll', () => {
  const needs = new PageNeeds(new Scope({ url: SITE }));
  const stall = (at) => needs.importanceOf({ url: `${SITE}/data/${at}` }, { url: `${SITE}/${at}`, text: SHELL });
  expect(stall(1)).toBe('needed');
  needs.noteAnswered({ answered: [`${SITE}/data/2`], faults: [] });
  expect(stall(3)).toBe('needed');
});

test.each([
  ['{"code":500,"msg":"busy","data":{"items":[],"total":0}}', 500],
  ['{"status":"401"}', 401],
  ['{"success":false}', 400],
  ['{"errors":[{"message":"boom"}],"data":null}', 400],
  ['{"ret":-1,"msg":"系统繁忙"}', 400],
  [' ', 204],
  ['{"code":0,"data":null}', 204],
  ['{"code":200,"data":[]}', undefined],
  ['{"code":500,"name":"Room 500"}', undefined],
  ['{"success":false,"msg":"没有更多了"}', undefined],
  ['{"code":0,"msg":"ok"}', undefined],
  ['[]', undefined],
])('the body %s stands for the status %s', (body, status) => {
  expect(statusInBody(body)).toBe(status);
});

test('a notice in place of a stored text is told from a page that has changed', () => {
  const stored = { title: 'Tides', text: longText(1), lacks: [] };
  const standsIn = (text, title = 'Tides') => isStandIn({ title, text }, stored);
  expect(
    ['', 'Loading…', '系统维护中', 'Sorry, this page could not be found.'].filter((text) => !standsIn(text)),
  ).toEqual([]);
  expect(standsIn('Wartungsarbeiten', 'Hinweis')).toBe(true);
  expect(
    ['No boats sail today.', longText(2), `${stored.text}\nComments failed to load.`].filter((text) => standsIn(text)),
  ).toEqual([]);
  expect(standsIn(longText(2), 'Currents')).toBe(false);
});
