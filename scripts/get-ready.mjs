import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { binOf, ROOT, runNode } from './run.mjs';

const changedMs = (path) => statSync(join(ROOT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

function checkNode() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)) return;
  console.error(`Siku needs Node 20.19, 22.12 or later, and this is ${process.version}; see https://nodejs.org.`);
  process.exit(1);
}

export const hasBuildTools = () => existsSync(join(ROOT, 'node_modules/typescript'));

function installPackages() {
  if (hasBuildTools() && changedMs('node_modules/.package-lock.json') >= changedMs('package-lock.json')) return;
  if (!process.env.npm_execpath) {
    console.error('Run "npm install" first.');
    process.exit(1);
  }
  console.error('Installing packages…');
  runNode([process.env.npm_execpath, 'ci', '--include=dev', '--ignore-scripts', '--global=false']);
}

function build() {
  const builtMs = changedMs('dist/built');
  const sources = ['src', 'scrapers', 'db'].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((file) => join(folder, file)),
  );
  if ([...sources, 'package-lock.json'].every((file) => changedMs(file) <= builtMs)) return;
  console.error('Building…');
  runNode(['scripts/build.mjs']);
}

/** Installs and builds whatever is missing or out of date. */
export function getReady() {
  checkNode();
  installPackages();
  build();
}

/** Downloads Chromium if the machine has no browser of its own. */
export async function getBrowser() {
  const { findBrowser } = await import(pathToFileURL(join(ROOT, 'dist/src/access/browser/find-browser.js')).href);
  try {
    findBrowser({ headed: false });
  } catch (error) {
    if (error.name !== 'SetupError') return;
    console.error('No Chrome, Edge or Chromium was found, so Chromium is being downloaded…');
    const install = [binOf('playwright'), 'install', '--no-shell', 'chromium'];
    // Where the download is blocked, the command itself then says what to install.
    spawnSync(process.execPath, install, { stdio: ['ignore', 2, 2] });
  }
}
