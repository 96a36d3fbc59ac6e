import type { Database } from '../database.ts';

/** An article with no pages now needs the detail page that may have them, so the next crawl that lists it reads that. */
export async function up({ sql }: Database): Promise<void> {
  const hiding = sql.selectFrom('observations').select('paper_id').where('source', 'in', ['cnki', 'chaoxing']);
  await sql
    .updateTable('papers')
    .set({ needs_detail: 1 })
    .where('paper', 'like', '%"pages":null%')
    .where('paper', 'not like', '%"onlineFirst":true%')
    .where(({ or, eb }) => or(['journal', 'conference'].map((type) => eb('paper', 'like', `%"type":"${type}"%`))))
    .where('id', 'in', hiding)
    .where('id', 'not in', hiding.where('depth', '=', 'detail'))
    .execute();
}
