import { type RawBuilder, sql as raw } from 'kysely';
import type { Database } from '../database.ts';

/** Makes the view of Table 1 in Hou et al. 2021 again, without `x''`: some servers store that as a bare `0x`. */
export async function up({ sql, dialect }: Database): Promise<void> {
  const field = (name: string): RawBuilder<string | null> => dialect.jsonText('paper', `$.${name}`);
  // The databases share no function that joins a JSON array, so its text is rewritten. Escapes are set aside first.
  const rewrites = [
    ['\\\\', '\u0001'],
    ['\\"', '\u0002'],
    ['", "', ';'],
    ['","', ';'],
    ['["', ''],
    ['"]', ''],
    ['\u0002', '"'],
    ['\u0001', '\\'],
  ];
  // In hexadecimal, as only MySQL reads a backslash in a literal as an escape.
  const hex = (text = ''): RawBuilder<unknown> =>
    raw.raw(text ? `cast(x'${Buffer.from(text).toString('hex')}' as char)` : "''");
  const list = (name: string): RawBuilder<unknown> =>
    rewrites.reduce<RawBuilder<unknown>>(
      (text, [from, to]) => raw`replace(${text}, ${hex(from)}, ${hex(to)})`,
      raw`nullif(${field(name)}, '[]')`,
    );
  const columns = sql
    .selectFrom('papers')
    .select([
      'id',
      field('title').as('papername_ch'),
      field('titleEn').as('papername_en'),
      field('abstract').as('abs_ch'),
      list('authors').as('author'),
      list('keywords').as('keyword_ch'),
      list('affiliations').as('author_unit'),
      field('venue').as('journal_ch'),
      list('funds').as('foundation'),
      raw`coalesce(${field('date')}, cast(${field('year')} as char))`.as('data'),
      'added_at as add_time',
    ]);
  await sql.schema.dropView('paper_table').ifExists().execute();
  await sql.schema.createView('paper_table').as(columns).execute();
}
