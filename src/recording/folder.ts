import { readdir, rm, rmdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { finished } from 'node:stream/promises';
import { InputError, messageOf } from '../errors.ts';
import { writeWhole } from '../formats/write-whole.ts';
import { homePath, isWithin } from '../home-folder.ts';
import { makeFolderFor } from '../write-file.ts';
import { RECORDS_FILE } from './extracts.ts';

/** Takes a new or empty folder for one recording, or refuses. Gives the way to leave it as it was. */
export async function claimFolder(folder: string): Promise<() => Promise<void>> {
  if (isWithin(folder, homePath()))
    throw new InputError(`${folder} would hold Siku's own files, cookies among them; record into another folder.`);
  const notEmpty = new InputError(`${folder} is not empty; record into a new folder, or delete that one first.`);
  const refuse = (error: NodeJS.ErrnoException): never => {
    if (error.code === 'EEXIST') throw notEmpty;
    throw new InputError(
      `Cannot record into ${folder}: ${error.code === 'ENOTDIR' ? 'it is a file' : messageOf(error)}.`,
    );
  };
  const files = await readdir(folder).catch((error) => (error.code === 'ENOENT' ? undefined : refuse(error)));
  if (files?.length) throw notEmpty;
  const claim = join(folder, RECORDS_FILE);
  try {
    makeFolderFor(claim);
    // Of two commands that both found it empty, only one can make this file.
    await writeFile(claim, '', { flag: 'wx' });
  } catch (error) {
    refuse(error as NodeJS.ErrnoException);
  }
  return async () => {
    await rm(claim);
    if (!files) await rmdir(folder);
  };
}

/** Writes files by path, none of which takes its name until all are whole. */
export function writeTexts(texts: Iterable<[path: string, text: string]>, { force = true } = {}): Promise<void> {
  return writeWhole({ force }, async (drafts) => {
    for (const [path, text] of texts) await finished((await drafts.open(path)).end(text));
  });
}
