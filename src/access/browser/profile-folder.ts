import { mkdtemp, readdir, rm, rmdir } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import pLimit from 'p-limit';
import { processExists } from '../../system.ts';

const TEMP = tmpdir();
const TEMP_VARIABLE = process.platform === 'win32' ? 'TEMP' : 'TMPDIR';
/** Containers may share a temporary folder, and cannot see each other's processes. */
const PREFIX = `siku-browser-${crc32(hostname()).toString(36)}-`;
const oneAtATime = pLimit(1);

const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true }).catch(() => {});

/** Whatever else the process made while a browser was starting is there too, and may still be in use. */
async function removeProfiles(folder: string): Promise<void> {
  for (const name of await readdir(folder).catch(() => []))
    if (name.startsWith('playwright')) await remove(join(folder, name));
  await rmdir(folder).catch(() => {});
}

/**
 * Holds the temporary profiles of a command's browsers. A command that is killed cannot remove them, so the folder is
 * named after its process, and the next command does.
 */
export class ProfileFolder {
  #path: string | undefined;

  /** Playwright takes the place of a profile from the environment alone. `launch` gets that as it was, for the browser. */
  launchInside<Result>(launch: (env: NodeJS.ProcessEnv) => Promise<Result>): Promise<Result> {
    return oneAtATime(async () => {
      this.#path ??= await mkdtemp(join(TEMP, `${PREFIX}${process.pid}-`));
      const env = { ...process.env };
      const before = process.env[TEMP_VARIABLE];
      process.env[TEMP_VARIABLE] = this.#path;
      try {
        return await launch(env);
      } finally {
        if (before === undefined) delete process.env[TEMP_VARIABLE];
        else process.env[TEMP_VARIABLE] = before;
      }
    });
  }

  /** Removes this folder, and those of commands that have gone. */
  async remove(): Promise<void> {
    if (this.#path) await removeProfiles(this.#path);
    for (const name of await readdir(TEMP).catch(() => [])) {
      const pid = name.startsWith(PREFIX) && Number.parseInt(name.slice(PREFIX.length), 10);
      if (pid && !processExists(pid)) await remove(join(TEMP, name));
    }
  }
}
