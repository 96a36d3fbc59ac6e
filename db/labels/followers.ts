import type { Database } from '../database.ts';
import type { LabelTables } from '../schema/labels.ts';

type Name = LabelTables['followers']['name'];

/** How far a derived table has followed the library. */
export interface Followed<State> {
  revision: number;
  state: State;
}

export async function getFollowed<State>(db: Database, name: Name): Promise<Followed<State> | undefined> {
  const row = await db.sql.selectFrom('followers').selectAll().where('name', '=', name).executeTakeFirst();
  return row && { revision: row.revision, state: JSON.parse(row.state) };
}

/** Call it in the `db.write` that changes the table. */
export async function setFollowed(db: Database, name: Name, followed: Followed<unknown>): Promise<void> {
  await db.sql.deleteFrom('followers').where('name', '=', name).execute();
  const row = { name, revision: followed.revision, state: JSON.stringify(followed.state) };
  await db.sql.insertInto('followers').values(row).execute();
}
