import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { siku } from '../support/cli.ts';
import { DIALECTS } from '../support/databases.ts';
import { unless } from '../support/unless.ts';
import { filledLibrary } from './libraries.ts';

/** The library's address by way of a relay, which drops every connection for good once `words` are sent to it. */
async function dyingAt(location, words) {
  const url = new URL(location);
  const [port, host] = [Number(url.port || 3306), url.hostname];
  const sockets = [];
  const relay = createServer((client) => {
    const server = connect(port, host);
    sockets.push(client, server);
    for (const socket of [client, server]) socket.on('error', () => {});
    client.on('data', (data) => data.includes(words) && die());
    client.pipe(server).pipe(client);
  });
  function die() {
    relay.close();
    for (const socket of sockets) socket.destroy();
  }
  onTestFinished(die);
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  url.host = `127.0.0.1:${relay.address().port}`;
  return url.href;
}

const COMMANDS = [
  ['db backup saved.db', 'from `observations`'],
  ['db copy saved.db', 'from `observations`'],
  ['export --out saved.jsonl', 'from `decisions`'],
];
const onMysql = unless(!DIALECTS.includes('mysql'), 'SIKU_TEST_MYSQL is not set', test.each(COMMANDS));

onMysql('"%s" fails aloud and leaves no file when the server goes', async (command, words) => {
  const location = await dyingAt(await filledLibrary('mysql'), words);
  const { code, stderr, home } = await siku([...command.split(' '), '--db', location]);
  expect([code, readdirSync(home)], stderr).toEqual([1, []]);
  expect(stderr).toMatch(/^siku: Cannot use the library mysql:.*connection to its server was lost/m);
});
