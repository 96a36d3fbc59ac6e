import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, test } from 'vitest';
import { openDatabase } from '../../db/connection/open.ts';
import { addWatch } from '../../src/watch/watch.ts';
import { startSiku } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

test('what one watch reported is printed, though the command is killed at the next', { timeout: 60_000 }, async () => {
  const reply = { meta: { count: 1 }, results: [{ id: 'https://openalex.org/W1', title: 'Glacier melt' }] };
  const server = createServer((request, response) => {
    if (request.url.includes('stall')) server.emit('stalled');
    else response.end(JSON.stringify(reply));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const baseUrls = { openalex: `http://127.0.0.1:${server.address().port}` };
  const home = scratchFolder();
  const db = await openDatabase(`${home}/watched.db`);
  for (const query of ['glacier', 'stall'])
    await addWatch(db, { query, sources: ['openalex'], baseUrls, intervalSeconds: 0 });
  await db.close();
  const { child, ended } = startSiku(['watch', 'run', '--db', 'watched.db'], { home });
  await once(server, 'stalled');
  child.kill('SIGKILL');
  server.close().closeAllConnections();
  expect((await ended).stdout).toMatch(/1 new paper.*Glacier melt/s);
});
