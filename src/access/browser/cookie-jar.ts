import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { BrowserContext } from 'playwright';
import { homePath } from '../../home-folder.ts';
import { writePrivate } from '../../write-file.ts';

export type StorageState = Awaited<ReturnType<BrowserContext['storageState']>>;

/** Windows takes even `aux.example.org.json` for a device. */
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i;

interface JarOptions {
  folder?: string;
  /** The names of cookies that last for one run only. */
  leftOut?: readonly string[];
}

/** One source's or site's cookies and local storage, kept between runs. */
export class CookieJar {
  readonly #stem: string;
  readonly #leftOut: readonly string[];

  constructor(name: string, { folder = homePath('cookies'), leftOut = [] }: JarOptions = {}) {
    this.#leftOut = leftOut;
    this.#stem = join(folder, encodeURIComponent(name).replace(WINDOWS_DEVICE, '$&+'));
  }

  /** A jar that is missing or damaged costs one more sign-in, so it reads as empty. */
  async read(): Promise<StorageState | undefined> {
    try {
      const state = JSON.parse(await readFile(`${this.#stem}.json`, 'utf8'));
      return Array.isArray(state.cookies) && Array.isArray(state.origins) ? state : undefined;
    } catch {
      return undefined;
    }
  }

  write(state: StorageState): Promise<void> {
    const cookies = state.cookies.filter(({ name }) => !this.#leftOut.includes(name));
    return writePrivate(`${this.#stem}.json`, JSON.stringify({ ...state, cookies }));
  }

  /** Any visit leaves cookies, so they cannot tell whether the user has ever signed in. */
  get signedIn(): boolean {
    return existsSync(`${this.#stem}.signed-in`);
  }

  noteSignIn(): Promise<void> {
    return writePrivate(`${this.#stem}.signed-in`, '');
  }
}
