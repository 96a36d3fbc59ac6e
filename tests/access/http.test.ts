import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { pipeline, Readable } from 'node:stream';
import { createGzip, gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { AddressGuard, PrivateAddressError } from '../../src/access/guard.ts';
import { HttpClient } from '../../src/access/http.ts';

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}

async function clientOf(answer, settings = {}) {
  const host = await listen(createServer(answer));
  const { signal } = new AbortController();
  const client = new HttpClient({ name: 'api', signal, timeoutMs: 20_000, ...settings });
  onTestFinished(() => client.close());
  const turns = [];
  const turn = async (url) => void turns.push(new URL(url).pathname);
  return {
    turns,
    port: host.split(':')[1],
    call: () => client.call({ url: `http://${host}/works?api_key=planted` }, turn),
    download: (url, maxBytes = 1000) => client.download(new URL(url, `http://${host}`).href, maxBytes, turn),
  };
}

test.each(['identity', 'gzip'])('an endless reply in %s is refused at the limit, and hung up on', async (encoding) => {
  const megabyte = Buffer.alloc(1_000_000);
  const endless = new Readable({ read: () => endless.push(megabyte) });
  const hungUp = new Promise((resolve) => endless.on('close', resolve));
  const client = await clientOf((_, response) => {
    response.setHeader('content-encoding', encoding);
    pipeline([endless, ...(encoding === 'gzip' ? [createGzip({ level: 1 })] : []), response], () => {});
  });
  await expect(client.call()).rejects.toThrow('larger than the limit of 100 MB');
  await hungUp;
});

test('a stalled body and a lost connection are told apart', async () => {
  const stalled = await clientOf((_, response) => response.write('{'), { timeoutMs: 200 });
  await expect(stalled.call()).rejects.toThrow('did not answer within 0.2 s');
  const lost = await clientOf((_, response) => response.destroy());
  await expect(lost.call()).rejects.toThrow(/^the connection failed \([\w ]+\)$/);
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
  const { status, body } = await client.call();
  expect([status, body.toString()]).toEqual([200, expect.stringMatching(/^Siku\//)]);
  expect(account).toBe('ann:p@ss');
});

test('a file is unpacked or cut off, keeps no cookie, and each redirect to it takes a turn', async () => {
  const client = await clientOf(({ url }, response) => {
    if (url === '/moved') return response.writeHead(302, { location: '/map.gz' }).end();
    response
      .setHeader('set-cookie', 'id=planted')
      .end(url === '/map.gz' ? gzipSync('listed') : Buffer.alloc(5_000_000));
  });
  expect(await client.download('/moved')).toEqual({ status: 200, headers: {}, body: Buffer.from('listed') });
  expect(client.turns).toEqual(['/moved', '/map.gz']);
  const { body } = await client.download('/long');
  expect([body.length > 1000, body.length < 5_000_000]).toEqual([true, true]);
});

test('a guarded client reaches a private host only under the name that was trusted, redirects included', async () => {
  const guard = new AddressGuard({ resolver: async () => ['127.0.0.1'] });
  await guard.trust('own.test');
  const asked = [];
  const client = await clientOf(
    ({ url, headers }, response) => {
      asked.push(headers.host + url);
      response.writeHead(url === '/moved' ? 302 : 200, { location: `http://127.0.0.1:${client.port}/` }).end();
    },
    { guard },
  );
  const own = `own.test:${client.port}`;
  expect((await client.download(`http://${own}/`)).status).toBe(200);
  for (const url of ['/', `http://other.test:${client.port}/`, `http://${own}/moved`])
    await expect(client.download(url)).rejects.toThrow(PrivateAddressError);
  await expect(client.call()).rejects.toThrow(PrivateAddressError);
  expect(asked).toEqual([`${own}/`, `${own}/moved`]);
});
