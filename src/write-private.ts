import { randomUUID } from 'node:crypto';
import { rm, writeFile } from 'node:fs/promises';
import { messageOf, SetupError } from './errors.ts';
import { keepHomePrivate } from './home-folder.ts';
import { makeFolderFor } from './make-folder-for.ts';
import { replaceFile } from './replace-file.ts';

/** Writes a file that only its owner can read, whole or not at all. */
export async function writePrivate(path: string, data: string | Uint8Array): Promise<void> {
  const draft = `${path}.${randomUUID()}.tmp`;
  try {
    makeFolderFor(path, 0o700);
    keepHomePrivate();
    await writeFile(draft, data, { mode: 0o600 });
    await replaceFile(draft, path);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw new SetupError(`Cannot write ${path}: ${messageOf(error).split(',')[0]}.`, { cause: error });
  }
}
