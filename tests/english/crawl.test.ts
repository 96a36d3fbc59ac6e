import { describe, expect, onTestFinished, test } from 'vitest';
import { listingsOf } from '../../db/runs/listings.ts';
import { settingsFor } from '../../src/access/settings.ts';
import { crawl, resume } from '../../src/crawl/crawl.ts';
import { parseQuery } from '../../src/search/query/parse-query.ts';
import { withNewLibrary } from '../support/databases.ts';
import { sourceNamed } from '../support/source-named.ts';
import { APIS, feed } from './apis.ts';
import { papers } from './papers.ts';
import { serveApi } from './serve-api.ts';

const NAMES = Object.keys(APIS);
const [KEY, CONTACT] = ['planted+key/77', 'planted.person@example.org'];

async function crawlApi(name, { held = papers(5), quirks, meddle, query = 'study', config, resumes, ...request } = {}) {
  const api = await serveApi(APIS[name](held, quirks), meddle);
  onTestFinished(api.close);
  const notices = [];
  const onEvent = ({ type, message }) => type === 'notice' && notices.push(message);
  const options = { config, leaveNoTrace: true, onEvent };
  const searches = [{ kind: 'query', query: parseQuery(query) }];
  const reach = { sources: [name], baseUrls: { [name]: api.url }, intervalSeconds: 0 };
  return withNewLibrary('sqlite', async (db) => {
    const report = await crawl(db, { searches, limit: 'all', ...reach, ...request }, options);
    const resumed = resumes && (await resume(db, report.run, options));
    const [{ notes }] = await listingsOf(db, [report.run]);
    return { ...report.sources[name], notes, report, resumed, notices, requests: api.requests };
  });
}

const on = (wanted, reply) => (request) => (request.number === wanted ? reply : undefined);
const sent = ({ requests }, name) => requests.map(({ asked }) => asked.get(name));

describe.each(NAMES)('%s', (name) => {
  test('gives just what a query asks for', async () => {
    const query = 'study (river OR glacier) NOT title:survey year:2016..2020';
    const held = papers(30);
    const wanted = held.filter(({ title, year }) => /model.*(river|glacier)/.test(title) && year > 2015 && year < 2021);
    const { report } = await crawlApi(name, { held, query });
    expect(wanted).toHaveLength(6);
    expect(report).toMatchObject({ complete: true, papers: 6 });
  });

  test('an empty result is complete, for one request', async () => {
    const result = await crawlApi(name, { query: 'volcano' });
    expect(result).toMatchObject({ state: 'complete', total: 0, requests: { length: 1 } });
  });

  test('a reply that is cut short is asked for again', async () => {
    const meddle = ({ number }, { body }) => (number === 1 ? { body: body.slice(0, -30) } : undefined);
    expect(await crawlApi(name, { meddle })).toMatchObject({ state: 'complete', listed: 5 });
  });

  test('an error that repeats the address gives away neither key nor contact', async () => {
    const echoes = {
      openalex: (said) => JSON.stringify({ error: 'Bad', message: said }),
      crossref: (said) => JSON.stringify({ status: 'failed', message: [{ message: said }] }),
      arxiv: (said) => feed(1, `<entry><id>https://arxiv.org/api/errors#x</id><summary>${said}</summary></entry>`),
      pubmed: (said) => `{"esearchresult":{"ERROR":"${said}\n"}}`,
    };
    const meddle = ({ url, asked }) => ({
      status: 400,
      body: echoes[name](`no good: ${asked.get('api_key')} ${url.slice(-90)}`),
    });
    const config = { contact: CONTACT, sources: { [name]: { api_key: KEY } } };
    const { report, notices, state, reason, requests } = await crawlApi(name, { meddle, config });
    expect(requests).toHaveLength(1);
    expect({ state, reason }).toEqual({ state: 'failed', reason: expect.stringContaining('no good') });
    expect(JSON.stringify([report, notices])).not.toContain('planted');
  });
});

describe('OpenAlex', () => {
  const held = papers(210);
  const config = { sources: { openalex: { api_key: KEY } } };

  /** What a controller with no key gives at a stored place, in a list of `count` papers. */
  async function atPlace(count, place) {
    const answer = APIS.openalex(papers(count));
    const asked = [];
    const fetch = async (url) => {
      asked.push(new URL(url).searchParams);
      const { status, headers, body } = answer('', asked.at(-1));
      return { status, headers, text: body };
    };
    const source = sourceNamed('openalex');
    const translation = source.translate({ terms: { kind: 'verbatim', text: 'study' } });
    const reading = await source
      .controller({ fetch, isRecorded: () => false })
      .seek(translation, JSON.stringify(place));
    return { reading, pages: asked.map((one) => one.get('page')) };
  }

  test('without a key it asks by page number, and never with a cursor', async () => {
    const result = await crawlApi('openalex', { held });
    expect(result).toMatchObject({ state: 'complete', listed: 210 });
    expect([sent(result, 'page'), sent(result, 'cursor')]).toEqual([
      ['1', '2', '3'],
      [null, null, null],
    ]);
  });

  test('without a key a stored cursor gives way to its page number, and page 100 is a stated cap', async () => {
    const second = await atPlace(210, { shown: 100, token: btoa('100') });
    expect([second.pages, second.reading.hits[0].id]).toEqual([['2'], 'W101']);
    expect((await atPlace(10_050, { shown: 9900 })).reading).toMatchObject({ hasNext: false, reach: 10_000 });
    expect(await atPlace(10_050, { shown: 10_000, token: btoa('10000') })).toEqual({
      reading: { state: 'empty', capped: true },
      pages: [],
    });
  });

  test('a 403 about a plan or a key is not waited out, and one about speed is', async () => {
    const refusing = (message) => ({ meddle: on(1, { status: 403, body: JSON.stringify({ error: 'No', message }) }) });
    const failed = (words) => ({ state: 'failed', reason: expect.stringContaining(words), requests: { length: 1 } });
    const verbatim = { openalex: 'from_updated_date:2026-01-01' };
    expect(await crawlApi('openalex', { verbatim })).toMatchObject(failed('needs a paid plan'));
    expect(await crawlApi('openalex', refusing('Invalid api_key'))).toMatchObject(failed('SIKU_OPENALEX_KEY'));
    expect(await crawlApi('openalex', refusing('Too many requests; get an API key'))).toMatchObject({
      state: 'complete',
    });
  });

  test('it says that keywords are matched whole, and excludes by a part of one itself', async () => {
    const keyed = papers(3).map((paper, at) => ({ ...paper, keywords: [['Learning', 'Deep learning', 'Ice'][at]] }));
    const found = await crawlApi('openalex', { held: keyed, query: 'keyword:learning' });
    expect(found.notices.join()).toContain('whole keywords only');
    const query = '(keyword:ice OR keyword:"deep learning") NOT keyword:learning';
    expect(await crawlApi('openalex', { held: keyed, query })).toMatchObject({ listed: 1, filtered: 1 });
  });

  test('goes on by page number where its cursor stops early', async () => {
    const result = await crawlApi('openalex', { held, config, quirks: { cursorStops: true } });
    expect(result).toMatchObject({ state: 'complete', listed: 210 });
    expect(sent(result, 'page')).toEqual([null, '2', '3']);
  });

  test('a spent budget stops it at once, and a resumed run goes on at its cursor', async () => {
    const spent = { status: 429, headers: { 'x-ratelimit-remaining-usd': '0', 'retry-after': '5000' }, body: '{}' };
    const result = await crawlApi('openalex', { held, config, meddle: on(2, spent), resumes: true });
    expect(result).toMatchObject({ state: 'budget', listed: 100, resumed: { complete: true, papers: 210 } });
    expect(sent(result, 'cursor')).toEqual(['*', btoa('100'), btoa('100'), btoa('200')]);
  });

  test('a 429 with money left is waited out, and a bad key is not tried again', async () => {
    const tooFast = { status: 429, headers: { 'x-ratelimit-remaining-usd': '0.5' }, body: '{}' };
    expect(await crawlApi('openalex', { meddle: on(1, tooFast) })).toMatchObject({ state: 'complete' });
    expect(await crawlApi('openalex', { meddle: () => ({ status: 401 }) })).toMatchObject({
      reason: expect.stringContaining('SIKU_OPENALEX_KEY'),
      requests: { length: 1 },
    });
  });
});

describe('Crossref', () => {
  // Nearly all are filtered out, which spares storing them.
  const long = { held: papers(610), query: 'study title:"site 450"' };
  const whole = { state: 'complete', total: 610, listed: 1 };
  const isStart = (result) => sent(result, 'cursor').map((cursor) => cursor === '*');

  test('after a lost reply, a cursor that the server moves on is not used again', async () => {
    const result = await crawlApi('crossref', { ...long, quirks: { serverKeepsPlace: true }, meddle: on(3, 'drop') });
    expect(result).toMatchObject(whole);
    expect(isStart(result)).toEqual([true, false, false, true, false, false, false]);
  });

  test('after a lost reply, a cursor that names a place is', async () => {
    const result = await crawlApi('crossref', { ...long, meddle: on(3, 'drop'), sort: 'date' });
    expect(result).toMatchObject(whole);
    expect(isStart(result)).toEqual([true, false, false, false, false]);
  });

  test('an expired cursor restarts the list; cursors that never work end as a failure', async () => {
    const expired = { status: 404, body: '{"status":"failed","message":[{"type":"cursor-invalid"}]}' };
    expect(await crawlApi('crossref', { ...long, meddle: on(2, expired) })).toMatchObject(whole);
    const meddle = ({ asked }) => (asked.get('cursor') === '*' ? undefined : expired);
    expect(await crawlApi('crossref', { ...long, meddle })).toMatchObject({ state: 'failed' });
  });

  test('a block stops it at once', async () => {
    const result = await crawlApi('crossref', { meddle: () => ({ status: 403 }) });
    expect(result).toMatchObject({ state: 'failed', requests: { length: 1 } });
  });
});

describe('arXiv', () => {
  test('HTTP 406 is throttling, which is waited out and ends as such', async () => {
    const meddle = () => ({ status: 406, headers: { 'retry-after': '86400' } });
    expect(await crawlApi('arxiv', { meddle })).toMatchObject({ state: 'throttled', requests: { length: 1 } });
  });

  test('short and empty pages in mid-list lose nothing', async () => {
    const meddle = ({ number }) => ({ 2: { body: feed(25) }, 4: { body: feed(0) } })[number];
    const result = await crawlApi('arxiv', { held: papers(25), quirks: { mostRows: 10 }, meddle });
    expect(result).toMatchObject({ state: 'complete', listed: 25 });
    expect(sent(result, 'start')).toEqual(['0', '10', '10', '20', '20']);
  });
});

describe('PubMed', () => {
  test('a silent cap is passed by years, and then by title words', async () => {
    const held = papers(60).map((paper, at) => ({ ...paper, year: at < 40 ? 2020 : paper.year }));
    const result = await crawlApi('pubmed', { held, quirks: { cap: 12 } });
    expect(result).toMatchObject({ state: 'complete', total: 60, listed: 60 });
    expect(sent(result, 'term').join('\n')).toMatch(/2020:2020\[dp\] NOT "\w+"\[ti\]/);
    expect(result.notices).toEqual(['PubMed searched for: study[All Fields]']);
  });

  test('records come in pages, from one search', async () => {
    const result = await crawlApi('pubmed', { held: papers(201) });
    expect(result).toMatchObject({ state: 'complete', listed: 201, requests: { length: 3 } });
  });

  test('an error with status 200 is no empty result', async () => {
    const meddle = () => ({ body: '<eSearchResult><ERROR>Search Backend failed</ERROR></eSearchResult>' });
    const { state, reason } = await crawlApi('pubmed', { meddle });
    expect({ state, reason }).toEqual({ state: 'failed', reason: expect.stringContaining('Search Backend failed') });
  });

  test.each(['study OR zzz', 'zzz'])('the user hears of the unknown term in %s', async (query) => {
    const { state, notices, notes } = await crawlApi('pubmed', { query });
    expect(notes.split('\n')).toEqual(notices);
    expect(state).toBe('complete');
    expect(notices.join()).toContain('does not know the term zzz');
  });

  test('a record that is not given is named, and the run is partial', async () => {
    const meddle = ({ number }, { body }) =>
      number === 2 ? { body: body.replace(/<PubmedArticle>.*?<\/PubmedArticle>/s, '') } : undefined;
    const { report, notices } = await crawlApi('pubmed', { meddle });
    expect(report).toMatchObject({ complete: false, papers: 4 });
    expect(notices).toContain('PubMed gave no record for PMID 1.');
  });

  test('a long verbatim query is posted whole', async () => {
    const text = `${'"Some Disease"[Mesh] OR '.repeat(150)}study`;
    const { listed, requests } = await crawlApi('pubmed', { verbatim: { pubmed: text } });
    expect([listed, requests[0].method, requests[0].asked.get('term')]).toEqual([5, 'POST', text]);
  });
});

test.each([
  ['crossref', { 'x-rate-limit-limit': '2', 'x-rate-limit-interval': '5s' }, 2500],
  ['pubmed', { 'x-ratelimit-limit': '2' }, 500],
])('%s slows to the limit in its headers', async (name, headers, intervalMs) => {
  const source = sourceNamed(name);
  const answer = APIS[name]([]);
  const slowedTo = [];
  const fetch = async (url) => ({ status: 200, headers, text: answer('', new URL(url).searchParams).body });
  const translation = source.translate({ terms: { kind: 'verbatim', text: 'study' } });
  await source.controller({ fetch, slowTo: (ms) => slowedTo.push(ms) }).search(translation);
  expect(slowedTo).toEqual([intervalMs]);
});

test.each([
  ['arxiv', {}, 3000],
  ['pubmed', { contact: CONTACT }, 340],
  ['pubmed', { sources: { pubmed: { api_key: KEY } } }, 110],
  ['crossref', {}, 1000],
  ['crossref', { contact: CONTACT }, 340],
])('no interval takes the real %s past its published limit, given %o', (name, config, intervalMs) => {
  expect(settingsFor(sourceNamed(name), config, { intervalSeconds: 0 }).pace.intervalMs).toBeCloseTo(intervalMs);
});
