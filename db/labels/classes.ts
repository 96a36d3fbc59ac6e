import { insertAll, selectIn } from '../batches.ts';
import { chunks } from '../chunks.ts';
import type { Database } from '../database.ts';

export interface Prediction {
  id: number;
  label: string;
  confidence: number;
}

export async function keptExamples<Example>(db: Database): Promise<Example[]> {
  const rows = await db.sql.selectFrom('class_examples').select('example').orderBy('id').execute();
  return rows.map(({ example }) => JSON.parse(example));
}

export async function replaceExamples(db: Database, examples: object[]): Promise<void> {
  await db.sql.deleteFrom('class_examples').execute();
  const rows = examples.map((example, at) => ({ id: at + 1, example: JSON.stringify(example) }));
  await insertAll(db, 'class_examples', rows);
}

/** Those of these papers, or of all. */
export function listPredictions(db: Database, ids?: number[]): Promise<Prediction[]> {
  const all = db.sql.selectFrom('class_predictions').select(['paper_id as id', 'label', 'confidence']);
  return ids ? selectIn(ids, (some) => all.where('paper_id', 'in', some)) : all.orderBy('paper_id').execute();
}

/** How many papers each label is predicted for. */
export async function countPredictions(db: Database): Promise<Map<string, number>> {
  const rows = await db.sql
    .selectFrom('class_predictions')
    .select(({ fn }) => ['label', fn.countAll<number>().as('papers')])
    .groupBy('label')
    .execute();
  return new Map(rows.map(({ label, papers }) => [label, papers]));
}

/** The surest first. */
export async function idsPredictedAs(db: Database, label: string): Promise<number[]> {
  const query = db.sql.selectFrom('class_predictions').select('paper_id').where('label', '=', label);
  return (await query.orderBy('confidence', 'desc').orderBy('paper_id').execute()).map(({ paper_id }) => paper_id);
}

/** Papers with no prediction come first, since both databases sort null lowest. */
export async function leastSureIds(db: Database, limit: number): Promise<number[]> {
  const query = db.sql.selectFrom('papers').leftJoin('class_predictions', 'paper_id', 'papers.id').select('papers.id');
  return (await query.orderBy('confidence').orderBy('papers.id').limit(limit).execute()).map(({ id }) => id);
}

/** Drops the predictions of these papers, or of all, and adds the new ones. */
export async function replacePredictions(
  db: Database,
  dropped: number[] | 'all',
  predictions: Prediction[],
): Promise<void> {
  const drop = db.sql.deleteFrom('class_predictions');
  if (dropped === 'all') await drop.execute();
  else for (const some of chunks(dropped)) await drop.where('paper_id', 'in', some).execute();
  const rows = predictions.map(({ id, label, confidence }) => ({ paper_id: id, label, confidence }));
  await insertAll(db, 'class_predictions', rows);
}
