import { existsSync } from 'node:fs';
import { chmod, rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import { backUp, type Copy, type CopyOptions, copyLibrary } from '../../../../db/connection/copy-library.ts';
import { connect, isAddress } from '../../../../db/connection/open.ts';
import type { Database } from '../../../../db/database.ts';
import { libraryLocation, loadConfig } from '../../../config/load.ts';
import { InputError, SetupError } from '../../../errors.ts';
import { writeWhole } from '../../../formats/write-whole.ts';
import { sideFilesOf } from '../../../home-folder.ts';
import { figure } from '../../../words/template.ts';
import { type CommonArguments, EXIT } from '../../command.ts';
import { writeOptionsFor } from '../../options/write.ts';
import { print, printJson, tell, tellingProgress } from '../../output/terminal.ts';

function tellingRows(): CopyOptions['onProgress'] {
  const tellProgress = tellingProgress();
  return ({ table, rows }) => tellProgress(`${table}: ${figure(rows)} rows so far`);
}

/** A mistyped source must not become an empty library, and a backup before an upgrade must keep the old format. */
async function fromSource(
  options: CommonArguments,
  work: (db: Database, location: string) => Promise<Copy>,
): Promise<void> {
  const location = libraryLocation(options.db, await loadConfig(options.config));
  const db = await connect(location, { asFound: true, prepare: async () => {} });
  const copied = await work(db, location).finally(() => db.close());
  if (options.json) printJson(copied);
  else print(`Copied ${copied.from} to ${copied.to}. Papers: ${figure(copied.papers)}.`);
  if (copied.leftBehind.length === 0) return;
  tell(`These tables are not Siku's, and were not copied: ${copied.leftBehind.join(', ')}.`);
  process.exitCode = EXIT.partial;
}

export function backup({
  file,
  force,
  ...options
}: CommonArguments & { file: string; force?: boolean }): Promise<void> {
  if (isAddress(file)) throw new InputError('A backup is a file; "siku db copy" copies to a server.');
  if (/-(wal|shm|journal)$/.test(file)) throw new InputError(`SQLite keeps such names as ${file} for itself.`);
  return fromSource(options, async (db, location) => {
    const writeOptions = await writeOptionsFor([file], { force, location });
    // SQLite would play that log into the backup.
    if (existsSync(`${file}-wal`)) {
      throw new InputError(`${file} is in use, or was left open (${file}-wal is there); choose another name.`);
    }
    return writeWhole(writeOptions, async (drafts) => {
      const draft = await drafts.reserve(file);
      await chmod(draft, 0o600);
      const copied = await backUp(db, draft, { signal: writeOptions.signal, onProgress: tellingRows() });
      return { ...copied, to: resolve(file) };
    });
  });
}

export function copy({ libraries, ...options }: CommonArguments & { libraries: string[] }): Promise<void> {
  const [to = '', from, ...more] = libraries.toReversed();
  if (more.length > 0 || (from !== undefined && options.db !== undefined)) {
    throw new InputError('Name two libraries at most: "siku db copy FROM TO", or "siku db copy TO --db FROM".');
  }
  const target = libraryLocation(to, {});
  const isNewFile = !isAddress(target) && !existsSync(target);
  return fromSource({ ...options, db: from ?? options.db }, async (db) => {
    try {
      return await copyLibrary(db, target, { onProgress: tellingRows() });
    } catch (error) {
      // Any other error may mean that the file is now another command's.
      if (isNewFile && error instanceof SetupError) {
        for (const file of [target, ...sideFilesOf(target)]) await rm(file, { force: true }).catch(() => {});
      }
      throw error;
    }
  });
}
