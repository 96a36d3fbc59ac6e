import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { startServer } from '../../src/web/server.ts';
import { scratchFolder } from '../support/scratch.ts';

const NOBODY = 65_534;
const canBeAnother = process.platform === 'linux' && process.getuid() === 0;

test.runIf(canBeAnother)('another account needs a token (needs root on Linux, to act as one)', async () => {
  async function statuses(token) {
    const location = join(scratchFolder(), 'library.db');
    const { url, close } = await startServer({ location, config: {}, host: '127.0.0.1', port: 0, token });
    onTestFinished(close);
    const address = url.replace(/(\/(?=\?)|$)/, '/api/papers');
    const script = `fetch('${address}').then(({ status }) => console.log(status))`;
    const { stdout } = await promisify(execFile)(process.execPath, ['-e', script], { uid: NOBODY, cwd: '/' });
    return { own: (await fetch(address)).status, other: Number(stdout) };
  }
  expect(await statuses()).toEqual({ own: 200, other: 403 });
  expect(await statuses('sixteen-characters')).toEqual({ own: 200, other: 200 });
});
