import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, expect } from '@playwright/test';
import { findBrowser } from '../../src/access/browser/find-browser.ts';
import { LOOPBACK_ONLY_ARGS, QUIET_ARGS } from '../../src/access/browser/launch-args.ts';
import { scratchFolder } from './scratch.ts';

/** A Chrome as a user would start it, and a second connection with which the test plays that user. */
export async function withOwnChrome(display, work) {
  const profile = scratchFolder();
  const args = [
    '--remote-debugging-port=0',
    `--user-data-dir=${profile}`,
    '--no-sandbox',
    ...QUIET_ARGS,
    ...LOOPBACK_ONLY_ARGS,
  ];
  const chrome = spawn(findBrowser({ headed: true }), [...args, 'about:blank'], {
    env: { ...process.env, DISPLAY: display },
    stdio: 'ignore',
  });
  try {
    const portFile = join(profile, 'DevToolsActivePort');
    await expect
      .poll(() => existsSync(portFile) && readFileSync(portFile, 'utf8'), { timeout: 60_000 })
      .toMatch(/^\d+\n/);
    const [port] = readFileSync(portFile, 'utf8').split('\n');
    const [context] = (await chromium.connectOverCDP(`http://127.0.0.1:${port}`)).contexts();
    await work(port, context);
  } finally {
    chrome.kill();
    await once(chrome, 'exit');
  }
}
