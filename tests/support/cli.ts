import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { scratchFolder } from './scratch.ts';

export const MAIN = fileURLToPath(new URL('../../dist/src/cli/main.js', import.meta.url));

// Siku words its messages by the locale, and the tests expect English on any machine.
delete process.env.LC_ALL;
process.env.LC_MESSAGES = 'C';

/** Starts the built command, in a home of its own unless one is given, and with no display. */
export function startSiku(args, { home = scratchFolder(), env = {}, cwd = home } = {}) {
  const child = spawn(process.execPath, [MAIN, ...args], {
    cwd,
    env: { ...process.env, SIKU_HOME: home, SIKU_DB: '', DISPLAY: '', WAYLAND_DISPLAY: '', ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  const ended = new Promise((resolve) => child.on('close', (code) => resolve({ code, ...output, home })));
  return { child, output, ended };
}

/** Runs the built command to its end: `{ code, stdout, stderr, home }`. */
export const siku = (args, options) => startSiku(args, options).ended;
