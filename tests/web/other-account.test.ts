import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startSiku } from '../support/cli.ts';

const NOBODY = 65_534;
const canBeAnother = process.platform === 'linux' && process.getuid() === 0;

test.runIf(canBeAnother)('another account needs a token (needs root on Linux, to act as one)', async () => {
  async function statuses(...args) {
    const { child, output } = startSiku(['serve', '--port', '0', ...args]);
    onTestFinished(() => child.kill());
    const printed = () => /http:\S+/.exec(output.stdout + output.stderr)?.[0];
    const url = await vi.waitUntil(printed, { timeout: 60_000 });
    const address = new URL(`/api/papers${new URL(url).search}`, url);
    const script = `fetch('${address}').then(({ status }) => console.log(status))`;
    const { stdout } = await promisify(execFile)(process.execPath, ['-e', script], { uid: NOBODY, cwd: '/' });
    return { own: (await fetch(address)).status, other: Number(stdout) };
  }
  expect(await statuses()).toEqual({ own: 200, other: 403 });
  expect(await statuses('--token', 'sixteen-characters')).toEqual({ own: 200, other: 200 });
});
