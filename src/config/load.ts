import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { connect, isAddress, openDatabase } from '../../db/connection/open.ts';
import { Database, IN_MEMORY, NoLibraryError } from '../../db/database.ts';
import { InputError } from '../errors.ts';
import { homePath } from '../home-folder.ts';
import { readToml } from '../read-text.ts';
import { type Config, configSchema } from './schema.ts';

/** The named config file, else `config.toml` in Siku's home if there is one. */
export async function loadConfig(file?: string): Promise<Config> {
  const path = file ?? homePath('config.toml');
  if (file === undefined && !existsSync(path)) return {};
  const config = await readToml(path, configSchema);
  for (const source of Object.values(config.sources ?? {})) source.recipe &&= resolve(dirname(path), source.recipe);
  const isPath = config.db && !isAddress(config.db);
  return isPath ? { ...config, db: resolve(dirname(path), config.db as string) } : config;
}

/** Which library to open: the option, then `SIKU_DB`, then the config, then the default file. */
export function libraryLocation(option: string | undefined, config: Config): string {
  const location = option ?? (process.env.SIKU_DB || config.db || homePath('library.db'));
  if (location === IN_MEMORY)
    throw new InputError('A library in memory would be lost when the command ends; name a file.');
  return location;
}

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
