import { rm } from 'node:fs/promises';
import { messageOf, SetupError } from '../src/errors.ts';
import { sideFilesOf } from '../src/home-folder.ts';
import { type Copy, type CopyOptions, copyLibrary } from './copy-library.ts';
import type { Database } from './database.ts';
import { connect } from './open.ts';
import { countPapers } from './papers.ts';

/** Writes a library, as it is at one moment, into an empty file, which is then a SQLite library. */
export async function backUp(source: Database, path: string, options: CopyOptions = {}): Promise<Copy> {
  try {
    if (!source.dialect.cloneInto) return await copyLibrary(source, path, options);
    await source.dialect.cloneInto(source.sql, path).catch((error: unknown) => {
      // A full disk is told of as the library's, though here it is the backup's.
      const { cause = error } = error as Error;
      throw new SetupError(`Cannot back up ${source.label}: ${messageOf(cause)}.`, { cause });
    });
    const backup = await connect(path, { asFound: true, prepare: async () => {} });
    const papers = await countPapers(backup).finally(() => backup.close());
    return { from: source.label, to: path, papers, leftBehind: [] };
  } catch (error) {
    for (const file of sideFilesOf(path)) await rm(file, { force: true });
    throw error;
  }
}
