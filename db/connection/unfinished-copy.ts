import { randomUUID } from 'node:crypto';
import { SikuError } from '../../src/errors.ts';
import type { Database } from '../database.ts';

/** It stands in a library for as long as the library is being copied into, and names the command that does it. */
export const COPY_MARK = 'siku_unfinished_copy';
const marks = ({ sql }: Database) => sql.withTables<{ [COPY_MARK]: { owner: string } }>();

export async function isUnfinishedCopy(db: Database): Promise<boolean> {
  return (await db.dialect.tables(db.sql)).includes(COPY_MARK);
}

/** Marks a library, taking over from any earlier copy. Call it inside a write. Gives the name for `requireOwnCopy`. */
export async function beginCopy(db: Database): Promise<string> {
  const owner = randomUUID();
  await db.dialect
    .createTable(db.sql, COPY_MARK)
    .addColumn('owner', 'char(36)', (column) => column.primaryKey())
    .execute();
  await marks(db).deleteFrom(COPY_MARK).execute();
  await marks(db).insertInto(COPY_MARK).values({ owner }).execute();
  return owner;
}

export async function requireOwnCopy(db: Database, owner: string): Promise<void> {
  const mark = marks(db).selectFrom(COPY_MARK).select('owner').where('owner', '=', owner);
  if (!((await isUnfinishedCopy(db)) && (await mark.executeTakeFirst())))
    throw new SikuError(`Another command has begun to copy into ${db.label}.`);
}

export function finishCopy(db: Database): Promise<void> {
  return db.sql.schema.dropTable(COPY_MARK).execute();
}
