import { withChapters } from '../../src/paper/with-chapters.ts';
import type { Database } from '../database.ts';

/** A stopped search for books goes on as it began, now that a chapter is a type of its own. */
export async function up({ sql }: Database): Promise<void> {
  const listings = await sql
    .selectFrom('listings')
    .select(['id', 'cursor'])
    .where('source', 'in', ['crossref', 'openalex', 'pubmed'])
    .where('cursor', 'like', '%"text":"book"%')
    .where('cursor', 'not like', '%"text":"chapter"%')
    .execute();
  for (const { id, cursor } of listings) {
    const change = { cursor: JSON.stringify(withChapters(cursor as string)) };
    await sql.updateTable('listings').set(change).where('id', '=', id).execute();
  }
}
