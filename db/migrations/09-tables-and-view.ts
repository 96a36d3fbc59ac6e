import { type RawBuilder, sql as raw } from 'kysely';
import { countedKey, primaryKey, required } from '../columns.ts';
import type { Database } from '../database.ts';

/** Makes the view of Table 1 in Hou et al. 2021 again, without `x''`: some servers store that as a bare `0x`. */
async function remakePaperTable({ sql, dialect }: Database): Promise<void> {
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

export async function up(db: Database): Promise<void> {
  const { sql, dialect } = db;
  await dialect
    .createTable(sql, 'withdrawals')
    .addColumn('id', dialect.types.id, countedKey)
    .addColumn('observation_id', 'integer', required)
    .addColumn('kind', 'varchar(20)', required)
    .addColumn('subject', dialect.types.text, required)
    .addColumn('made_at', 'varchar(30)', required)
    .execute();
  await dialect.createIndex(sql, 'withdrawals', ['observation_id']);
  await dialect
    .createTable(sql, 'page_lacks')
    .addColumn('page_id', 'integer', primaryKey)
    .addColumn('requests', dialect.types.text, required)
    .execute();
  await dialect
    .createTable(sql, 'first_hits')
    .addColumn('observation_id', dialect.types.id, primaryKey)
    .addColumn('run_id', 'integer', required)
    .execute();
  // Of runs that overlapped, nothing says which came first, so it is taken to be the earlier.
  const earliest = sql
    .selectFrom('hits')
    .innerJoin('listings', 'listings.id', 'hits.listing_id')
    .leftJoin('first_hits as known', 'known.observation_id', 'hits.observation_id')
    .where('known.run_id', 'is', null)
    .select(({ fn }) => ['hits.observation_id', fn.min('listings.run_id').as('run_id')])
    .groupBy('hits.observation_id');
  await sql.insertInto('first_hits').columns(['observation_id', 'run_id']).expression(earliest).execute();
  await remakePaperTable(db);
}
