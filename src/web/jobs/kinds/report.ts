import type { PaperScope } from '../../../../db/papers/read.ts';
import { buildReport } from '../../../formats/report/build-report.ts';
import type { Report } from '../../../formats/report/report.ts';
import type { JobTools } from '../contract.ts';

export default function runReport(scope: PaperScope, { db }: Pick<JobTools, 'db'>): Promise<Report> {
  return buildReport(db, scope);
}
