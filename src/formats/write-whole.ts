import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { lstat, open, realpath, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Writable } from 'node:stream';
import { InputError, messageOf, SetupError } from '../errors.ts';
import { say } from '../words/message.ts';
import { makeFolderFor, replaceFile } from '../write-file.ts';

export interface WriteOptions {
  /** Replace a file that exists. */
  force?: boolean;
  signal?: AbortSignal;
}

interface Drafts {
  /** A stream that becomes `path` once all the drafts are written. The caller ends it. */
  open(path: string): Promise<Writable>;
  /** The same for a writer that wants a file's name: that of an empty file. */
  reserve(path: string): Promise<string>;
}

/** Refuses a path that is taken. With `force`, a file may be replaced, but never a folder or a device. */
export async function checkFree(path: string, force: boolean): Promise<void> {
  if (!(await lstat(path).catch(() => undefined))) return;
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile()) throw new InputError(say(found?.isDirectory() ? 'pathIsFolder' : 'pathIsDevice', { path }));
  if (!force) throw new InputError(say('pathTaken', { path }));
}

/** Runs `work`, whose files take their names only when all of them are whole. Failure or `signal` leaves nothing. */
export async function writeWhole<Result>(
  { force = false, signal }: WriteOptions,
  work: (drafts: Drafts) => Promise<Result>,
): Promise<Result> {
  const drafts: { path: string; draft: string; stream: Writable }[] = [];
  let current = '';
  async function begin(name: string): Promise<{ draft: string; stream: Writable }> {
    current = name;
    signal?.throwIfAborted();
    await checkFree(name, force);
    makeFolderFor(name);
    const [path, replaced] = await Promise.all([realpath(name).catch(() => name), stat(name).catch(() => undefined)]);
    const draft = join(dirname(path), `.siku-${randomUUID()}.part`);
    const stream = (await open(draft, 'wx', replaced?.mode)).createWriteStream();
    signal?.addEventListener('abort', () => stream.destroy(), { once: true });
    drafts.push({ path, draft, stream });
    return { draft, stream };
  }
  try {
    const result = await work({
      open: async (name) => (await begin(name)).stream,
      async reserve(name) {
        const { draft, stream } = await begin(name);
        await once(stream.end(), 'close');
        return draft;
      },
    });
    signal?.throwIfAborted();
    for (const { path } of drafts) await checkFree(path, force);
    for (const { path, draft } of drafts) {
      current = path;
      await replaceFile(draft, path);
    }
    return result;
  } catch (error) {
    signal?.throwIfAborted();
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    const values = { path: current, cause: messageOf(error).replace(/,.*/, '') };
    throw new SetupError(say(error.syscall === 'rename' ? 'cannotReplace' : 'cannotWriteFile', values), {
      cause: error,
    });
  } finally {
    for (const { draft, stream } of drafts) {
      stream.destroy();
      await rm(draft, { force: true });
    }
  }
}
