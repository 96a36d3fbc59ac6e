import { insertAll, selectIn } from '../batches.ts';
import type { Database } from '../database.ts';
import type { LabelTables } from '../schema/labels.ts';

export type PairRow = LabelTables['glossary_pairs'];
export type PairKeys = Pick<PairRow, 'english_key' | 'chinese_key'>;
/** One spelling of a pair, and how many papers give it. */
export type PairUse = Omit<PairRow, 'paper_id'> & { papers: number };

const KEYS = ['english_key', 'chinese_key'] as const;
const SPELLING = [...KEYS, 'chinese', 'english', 'abbreviation', 'origin'] as const;

/** The uses of the pairs that have one of these keys on that side, but for those of papers changed after `upToRevision`. */
export function storedUses(
  db: Database,
  side: keyof PairKeys,
  keys: string[],
  upToRevision?: number,
): Promise<PairUse[]> {
  let uses = db.sql
    .selectFrom('glossary_pairs')
    .select(SPELLING)
    .select(({ fn }) => fn.countAll<number>().as('papers'))
    .groupBy(SPELLING);
  if (upToRevision !== undefined) {
    for (const table of ['papers', 'removed_papers'] as const) {
      uses = uses.where(
        'paper_id',
        'not in',
        db.sql.selectFrom(table).select('id').where('revision', '>', upToRevision),
      );
    }
  }
  return selectIn(keys, (some) => uses.where(side, 'in', some));
}

interface PairChoice {
  /** Pairs that have one of these in a key, or as their abbreviation. With none, all. */
  holding: string[];
  leastCount: number;
  limit: number;
  offset: number;
}

/** Some of the distinct pairs, the commonest first, and how many there are. */
export async function commonestPairs(
  db: Database,
  { holding, leastCount, limit, offset }: PairChoice,
): Promise<{ total: number; keys: PairKeys[] }> {
  const all = db.sql.selectFrom('glossary_pairs').select(KEYS);
  const abbreviated = all.where(
    ({ fn, val }) =>
      fn('lower', [fn('replace', [fn('replace', ['abbreviation', val('-'), val('')]), val(' '), val('')])]),
    'in',
    holding,
  );
  const pairs = all
    .$if(holding.length > 0, (query) =>
      query.where(({ eb, fn, val, refTuple }) =>
        eb.or([
          ...KEYS.flatMap((key) => holding.map((text) => eb(fn('instr', [key, val(text)]), '>', 0))),
          eb(refTuple(...KEYS), 'in', abbreviated.where('abbreviation', 'is not', null).$asTuple(...KEYS)),
        ]),
      ),
    )
    .groupBy(KEYS)
    .having(({ fn }) => fn.countAll(), '>=', leastCount);
  const counted = db.sql.selectFrom(pairs.as('pairs')).select(({ fn }) => fn.countAll<number>().as('total'));
  const ordered = pairs
    .orderBy(({ fn }) => fn.countAll(), 'desc')
    .orderBy('english_key')
    .orderBy('chinese_key');
  const { total } = await counted.executeTakeFirstOrThrow();
  return { total, keys: offset < total ? await ordered.limit(Math.min(limit, total)).offset(offset).execute() : [] };
}

/** Drops the rows of these papers, and adds the new ones. */
export async function replacePairs(db: Database, paperIds: number[], rows: PairRow[]): Promise<void> {
  await selectIn(paperIds, (some) => db.sql.deleteFrom('glossary_pairs').where('paper_id', 'in', some));
  await insertAll(db, 'glossary_pairs', rows);
}
