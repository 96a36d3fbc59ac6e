import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { pipeline, Readable } from 'node:stream';
import { createGzip } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { ApiClient } from '../../src/access/http.ts';

const URL_WITH_KEY = 'https://api.example/works?api_key=planted';

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}

async function clientOf(answer, settings = {}) {
  const host = await listen(createServer(answer));
  const address = (url) => url.replace('https://api.example', `http://${host}`);
  const client = new ApiClient({ source: { name: 'api' }, address, timeoutMs: 20_000, ...settings });
  onTestFinished(() => client.close());
  return client;
}

test.each(['identity', 'gzip'])('an endless reply in %s is refused at the limit, and hung up on', async (encoding) => {
  const megabyte = Buffer.alloc(1_000_000);
  const endless = new Readable({ read: () => endless.push(megabyte) });
  const hungUp = new Promise((resolve) => endless.on('close', resolve));
  const client = await clientOf((_, response) => {
    response.setHeader('content-encoding', encoding);
    pipeline([endless, ...(encoding === 'gzip' ? [createGzip({ level: 1 })] : []), response], () => {});
  });
  await expect(client.fetch(URL_WITH_KEY)).rejects.toThrow('larger than the limit of 100 MB');
  await hungUp;
});

test('a stalled body and a lost connection are told apart', async () => {
  const stalled = await clientOf((_, response) => response.write('{'), { timeoutMs: 200 });
  await expect(stalled.fetch(URL_WITH_KEY)).rejects.toThrow('did not answer within 0.2 s');
  const lost = await clientOf((_, response) => response.destroy());
  await expect(lost.fetch(URL_WITH_KEY)).rejects.toThrow(/^the connection failed \([\w ]+\)$/);
});

test('a proxy is used, with its password', async () => {
  let account = '';
  const proxy = createServer().on('connect', ({ url, headers }, socket) => {
    account = atob(headers['proxy-authorization'].replace('Basic ', ''));
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(socket, connect(Number(url.split(':')[1]), '127.0.0.1'), socket, () => {});
  });
  const settings = { proxy: `http://ann:p%40ss@${await listen(proxy)}` };
  const client = await clientOf(({ headers }, response) => response.end(headers['user-agent']), settings);
  expect(await client.fetch(URL_WITH_KEY)).toMatchObject({ status: 200, text: expect.stringMatching(/^Siku\//) });
  expect(account).toBe('ann:p@ss');
});
