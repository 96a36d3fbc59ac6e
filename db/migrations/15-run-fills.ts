import type { Database } from '../database.ts';
import { addColumn } from './12-run-outcomes.ts';

export function up(db: Database): Promise<void> {
  return addColumn(db, 'runs', 'fills');
}
