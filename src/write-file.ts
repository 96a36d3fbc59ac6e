import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import fs from 'stubborn-fs';
import { messageOf, SetupError } from './errors.ts';
import { keepHomePrivate } from './home-folder.ts';

const PATIENCE_MS = 3_000;

/** Makes the folder that a file is to go in. On Windows, even a recursive `mkdir` fails on the root of a drive. */
export function makeFolderFor(path: string, mode?: number): void {
  if (!existsSync(dirname(path))) mkdirSync(dirname(path), { recursive: true, mode });
}

/** Renames a draft over a file. Windows refuses that while anything has either open, as a virus scanner briefly does. */
export function replaceFile(draft: string, path: string): Promise<void> {
  return fs.retry.rename({ timeout: PATIENCE_MS })(draft, path);
}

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
