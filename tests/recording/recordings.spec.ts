import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@playwright/test';
import { siku } from '../support/cli.ts';

const RECORDINGS = fileURLToPath(new URL('../../recordings', import.meta.url));

for (const { name } of readdirSync(RECORDINGS, { withFileTypes: true }).filter((one) => one.isDirectory())) {
  test(`recordings/${name} replays as recorded`, async () => {
    const { code, stdout, stderr } = await siku(['verify', join(RECORDINGS, name)]);
    expect(code, stdout + stderr).toBe(0);
  });
}
