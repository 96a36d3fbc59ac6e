import { rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { sep } from 'node:path';
import { NoLibraryError } from '../../db/database.ts';
import { countPapers } from '../../db/papers/read.ts';
import { Browsers } from '../access/browser/browsers.ts';
import { type BrowserControls, hasDisplay } from '../access/browser/controls.ts';
import { findBrowser } from '../access/browser/find-browser.ts';
import { Session } from '../access/browser/session.ts';
import { libraryLocation, loadConfig, openExisting } from '../config/load.ts';
import type { Config } from '../config/schema.ts';
import { messageOf } from '../errors.ts';
import { homePath } from '../home-folder.ts';
import { createSegmenter } from '../search/segmenter.ts';
import { word } from '../words/message.ts';
import { writePrivate } from '../write-file.ts';

const PAGE_MS = 30_000;

export interface Check {
  name: string;
  /** A `warning` leaves most crawls possible. */
  state: 'ok' | 'warning' | 'failed';
  detail: string;
}

/** The checks end up in fault reports, and a home folder bears its owner's name. */
const withoutAccount = (text: string): string =>
  homedir() === sep ? text : text.replaceAll(homedir() + sep, `~${sep}`);

async function check(
  name: string,
  attempt: () => Promise<string>,
  otherwise: Check['state'] = 'failed',
): Promise<Check> {
  try {
    return { name, state: 'ok', detail: withoutAccount(await attempt()) };
  } catch (error) {
    // The first crawl starts a library.
    return {
      name,
      state: error instanceof NoLibraryError ? 'warning' : otherwise,
      detail: withoutAccount(messageOf(error)),
    };
  }
}

/** Starts the browser and has it run a script, since a file that exists may still not work. */
async function tryBrowser({ browser }: Config, { headed = false, connect }: BrowserControls): Promise<string> {
  const notices: string[] = [];
  const browsers = new Browsers({
    path: browser?.path,
    connect,
    loopbackOnly: true,
    onNotice: (said) => notices.push(word(said)),
  });
  const session = new Session(browsers, { headed, timeoutMs: PAGE_MS });
  try {
    await (await session.takeTab()).evaluate('1');
    const place = connect === undefined ? findBrowser({ headed, path: browser?.path }) : 'your own Chrome';
    return [`${place}, version ${(await browsers.get(headed)).version()}`, ...notices].join('. ');
  } finally {
    await session.close();
    await browsers.close();
  }
}

async function tryLibrary(location: string): Promise<string> {
  const db = await openExisting(location);
  try {
    return `${db.label}, with ${(await db.write(countPapers)).toLocaleString('en')} papers`;
  } finally {
    await db.close();
  }
}

async function trySegmenter(): Promise<string> {
  return `cuts 中文分词 into ${createSegmenter().words('中文分词').join(', ')}`;
}

async function tryHome(): Promise<string> {
  const probe = homePath(`probe-${process.pid}`);
  await writePrivate(probe, '');
  await rm(probe);
  return homePath();
}

/** Tries each thing that a crawl needs of this machine. It asks no site for anything. */
export async function checkMachine(options: { db?: string; config?: string; connect?: string }): Promise<Check[]> {
  let config: Config = {};
  const readConfig = async (): Promise<string> => {
    config = await loadConfig(options.config);
    return options.config ?? (Object.keys(config).length > 0 ? homePath('config.toml') : 'none, so the defaults apply');
  };
  const noDisplay = 'none, so a challenge or login cannot be shown; use a desktop or "ssh -X"';
  return [
    { name: 'node', state: 'ok', detail: `${process.version} on ${process.platform}, ${process.arch}` },
    await check('config', readConfig),
    await check('home', tryHome),
    await check('database', () => tryLibrary(libraryLocation(options.db, config))),
    await check('segmenter', trySegmenter),
    await check('browser', () => tryBrowser(config, { connect: options.connect })),
    hasDisplay()
      ? await check('display', async () => `a window opens in ${await tryBrowser(config, { headed: true })}`, 'warning')
      : { name: 'display', state: 'warning', detail: noDisplay },
  ];
}
