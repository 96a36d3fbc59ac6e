import type { Database } from '../database.ts';

/** Marks a library whose merges were made by the rules of 0.1.0, so that they are checked. */
export async function up({ sql, dialect }: Database): Promise<void> {
  if (!(await sql.selectFrom('links').select('a').where('verdict', '=', 'same').limit(1).executeTakeFirst())) return;
  const state = JSON.stringify({ checkedUpTo: 0, paperIds: [], isTold: false });
  await dialect
    .skipDuplicates(sql.insertInto('followers').values({ name: 'old-merges', revision: 0, state }), 'name')
    .execute();
}
