import type { Database } from '../../../db/database.ts';
import type { Config } from '../../config/schema.ts';
import type { CommonArguments } from '../command.ts';
import { tell } from '../output/terminal.ts';

export interface Library {
  db: Database;
  config: Config;
  /** The path or URL that opens it again. It may hold a password: print `db.label` instead. */
  location: string;
}

type LibraryOptions = CommonArguments & { defaultDb?: string };

/** Opens a library, or starts one. It says so, since a mistyped name would otherwise pass for the library that was meant. */
export async function openOrStart(location: string): Promise<Database> {
  const { NoLibraryError } = await import('../../../db/database.ts');
  const { connect, openDatabase } = await import('../../../db/connection/open.ts');
  const { homePath } = await import('../../home-folder.ts');
  try {
    return await connect(location, { creates: false });
  } catch (error) {
    if (!(error instanceof NoLibraryError)) throw error;
    const db = await openDatabase(location);
    const isOwn = ['library.db', 'demo.db'].some((name) => location === homePath(name));
    if (!isOwn) tell(`There was no library at ${db.label}, so a new one is started.`);
    return db;
  }
}

const opening =
  (open: (location: string) => Promise<Database>) =>
  async <Result>(options: LibraryOptions, work: (library: Library) => Promise<Result>): Promise<Result> => {
    const { libraryLocation, loadConfig } = await import('../../config/load.ts');
    const config = await loadConfig(options.config);
    const location = libraryLocation(options.db ?? options.defaultDb, config);
    const db = await open(location);
    try {
      const result = await work({ db, config, location });
      // Last, so that it stays in view, and is not said twice by a command that shows them itself.
      const { untoldOldMerges } = await import('../../../db/papers/old-merges.ts');
      const untold = await untoldOldMerges(db);
      if (untold) await (await import('../output/old-merges.ts')).tellOldMerges(db, untold);
      return result;
    } finally {
      await db.close();
    }
  };

/** Opens the library that `--db` and `--config` name, and closes it after `work`. It makes none. */
export const withLibrary = opening(async (location) => (await import('../../config/load.ts')).openExisting(location));

/** `withLibrary` for a command that must see the library at one moment. `prepare` may change it first. */
export function withMoment<Result>(
  options: LibraryOptions,
  work: (library: Library) => Promise<Result>,
  prepare?: (db: Database) => Promise<unknown>,
): Promise<Result> {
  return withLibrary(options, async (library) => {
    await prepare?.(library.db);
    return library.db.atOneMoment((db) => work({ ...library, db }));
  });
}

/** `withLibrary` for a command that adds to a library, and so may start one. */
export const withLibraryToFill = opening(openOrStart);
