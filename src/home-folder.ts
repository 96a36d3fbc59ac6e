import { chmodSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import envPaths from 'env-paths';

const STICKY = 0o1000;

const homeFolder = (): string => resolve(process.env.SIKU_HOME || envPaths('siku', { suffix: '' }).data);

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** What SQLite keeps beside a library. */
export const sideFilesOf = (path: string): string[] => ['-wal', '-shm', '-journal'].map((ending) => path + ending);

function closeToOthers(path: string): void {
  try {
    const { mode, uid } = statSync(path);
    // `SIKU_HOME` may name a folder that is not Siku's alone, such as /tmp.
    const isOwn = uid === process.getuid?.() && !(mode & STICKY) && path !== homedir();
    if (isOwn && mode & 0o077) chmodSync(path, mode & 0o700);
  } catch {
    // It is not there, or its disk is read-only or has no modes.
  }
}

/** Takes other users' rights to Siku's home, to its own libraries, and to `library` if that is kept there. */
export function keepHomePrivate(library?: string): void {
  const home = homeFolder();
  const libraries = [
    join(home, 'library.db'),
    join(home, 'demo.db'),
    ...(library && isWithin(home, library) ? [library] : []),
  ];
  for (const path of [home, ...libraries, ...libraries.flatMap(sideFilesOf)]) closeToOthers(path);
}

/** A path among Siku's own files: the default library and config, cookies, snapshots. `SIKU_HOME` moves them all. */
export function homePath(...parts: string[]): string {
  return join(homeFolder(), ...parts);
}
