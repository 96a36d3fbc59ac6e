import type { PaperScope } from '../../../../db/papers/read.ts';
import { pickRuns } from '../../../../db/runs/runs.ts';
import { shortfallsOf } from '../../../formats/report/shortfalls.ts';
import type { Message } from '../../../words/message.ts';
import type { JobTools } from '../contract.ts';

export default async function runShortfalls(scope: PaperScope, { db }: Pick<JobTools, 'db'>): Promise<Message[]> {
  return db.atOneMoment(async (moment) => shortfallsOf(moment, await pickRuns(moment, scope)));
}
