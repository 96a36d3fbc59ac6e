import { describe, expect, it } from 'vitest';
import { Replies } from '../../src/recording/replay/replies.ts';
import { entry, frame } from './entries.ts';

const SITE = 'https://site.example/api';
const NOW = Date.now();
const UUIDS = ['0b1f7a52-3c1e-4b8a-9d55-6f0c2a7e9b11', '7c9e6679-7425-40de-944b-e07fc1f90ae7'];
const json = (value) => ({ sent: JSON.stringify(value), sentType: 'application/json' });
const grpc = (...values) => ({ sent: frame(...values), sentType: 'application/grpc-web+proto' });
const requestOf = (form) => (typeof form === 'string' ? entry(SITE + form) : entry(SITE, form));
const answers = (recorded, live, before = []) =>
  new Replies([...before, requestOf(recorded)]).take(requestOf(live).request) !== undefined;

describe('a request is answered', () => {
  it.each([
    ['in another order', '?a=1&b=2', '?b=2&a=1'],
    ['with another timestamp, whatever its name', `?q=a&when=${NOW}`, `?q=a&when=${NOW + 5}`],
    [
      'with seconds in a form',
      { sent: `q=a&x=${Math.floor(NOW / 1000)}` },
      { sent: `q=a&x=${Math.floor(NOW / 1000) + 9}` },
    ],
    ['with a timestamp in its path', `/${NOW}/list`, `/${NOW + 7}/list`],
    ['with a bare cache-buster', '?0.4711081512', '?0.1234567890'],
    ['with a nonce and a signature', '?nonce=k3x&sign=aa11bb22', '?nonce=9zq&sign=cc33dd44'],
    [
      'with a new id deep in its JSON',
      json({ q: 'a', meta: { x: UUIDS[0] } }),
      json({ meta: { x: UUIDS[1] }, q: 'a' }),
    ],
    ['with a timestamp in protobuf', grpc('甲', 1, String(NOW)), grpc('甲', 1, String(NOW + 3))],
    ['without the key and address that it had', '?q=a&api_key=scrubbed1xx&mailto=scrubbed2x', '?q=a'],
    ['without a token that came from a cookie', { sent: 'q=a&csrf=scrubbed1xx' }, { sent: 'q=a&csrf=undefined' }],
  ])('%s', (_, recorded, live) => expect(answers(recorded, live)).toBe(true));

  it('as it was each time, and then as it was last', () => {
    const replies = new Replies([429, 0, 200].map((status) => entry(SITE, { status })));
    const take = () => replies.take(entry(SITE).request).response.status;
    expect([take(), take(), take()]).toEqual([429, 200, 200]);
  });

  it('with a broken connection where it met one, but not where the page gave it up', () => {
    const failed = (_error) => ({ ...entry(SITE), response: { ...entry(SITE, { status: 0 }).response, _error } });
    const replies = new Replies([failed('Aborted'), failed('ConnectionReset'), entry(SITE)]);
    const take = () => replies.take(entry(SITE).request).response;
    expect([take()._error, take().status, take().status]).toEqual(['ConnectionReset', 200, 200]);
  });
});

describe('a request is not given the reply to', () => {
  it.each([
    ['another page', `?page=1&t=${NOW}`, `?page=2&t=${NOW + 1}`],
    ['another query', '?q=covid19abc', '?q=h5n1virus2'],
    ['another query in GBK', '?w=%BC%D7', '?w=%D2%D2'],
    ['another type under a short name', '?t=1', '?t=2'],
    ['another day', '?from=1600000000', '?from=1700000000'],
    ['a search with one more filter', '?q=a', '?q=a&year=2020'],
    ['another page in JSON inside a form', { sent: 'j={"p":1}' }, { sent: 'j={"p":2}' }],
    ['another page in protobuf', grpc('甲', 1), grpc('甲', 2)],
    ['another query in protobuf', grpc('甲', 1), grpc('乙', 1)],
    ['another scrubbed link', '?v=scrubbed1xxx', '?v=scrubbed2xxx'],
    ['a search for a scrubbed name', '?name=scrubbed1xxx', '?name=other'],
  ])('%s', (_, recorded, live) => expect(answers(recorded, live)).toBe(false));

  it('another item whose id only looks like a nonce', () => {
    const list = entry('https://site.example/list', { body: UUIDS.join() });
    expect(answers(`?uuid=${UUIDS[0]}`, `?uuid=${UUIDS[1]}`, [list])).toBe(false);
  });

  it('the page after it, whose cursor was scrubbed', () => {
    const first = entry('https://site.example/first', { body: 'scrubbed1xxx' });
    expect(answers('?q=a&nextToken=scrubbed1xxx', '?q=a', [first])).toBe(false);
  });
});
