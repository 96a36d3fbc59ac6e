import { connect, openDatabase } from '../../db/connection/open.ts';
import { Database, IN_MEMORY, NoLibraryError } from '../../db/database.ts';
import { homePath } from './home.ts';

/** Opens a library, and makes none: a mistyped name is refused. A new user's default library reads as an empty one. */
export async function openExisting(location: string): Promise<Database> {
  try {
    return await connect(location, { creates: false });
  } catch (error) {
    if (!(error instanceof NoLibraryError) || location !== homePath('library.db')) throw error;
    const { sql, dialect } = await openDatabase(IN_MEMORY);
    return new Database(sql, dialect, location);
  }
}
