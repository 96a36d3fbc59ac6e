import { join } from 'node:path';
import { homeFolder } from '../home-folder.ts';

/** A path among Siku's own files: the default library and config, cookies, snapshots. `SIKU_HOME` moves them all. */
export function homePath(...parts: string[]): string {
  return join(homeFolder(), ...parts);
}
