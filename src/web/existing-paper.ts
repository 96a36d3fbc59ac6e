import type { Database } from '../../db/database.ts';
import { getPaper } from '../../db/papers/read.ts';
import type { Paper } from '../paper/record.ts';
import { Refusal } from './refusal.ts';

export async function existingPaper(db: Database, id: number): Promise<Paper> {
  const paper = await getPaper(db, id);
  if (!paper) throw new Refusal(404, `There is no paper ${id} in this library.`);
  return paper;
}
