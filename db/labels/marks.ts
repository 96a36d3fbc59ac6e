import type { Selectable } from 'kysely';
import { squash } from '../../src/paper/fold.ts';
import { groupBy } from '../../src/paper/group-by.ts';
import { insertAll, selectIn } from '../batches.ts';
import type { Database } from '../database.ts';
import { observationsOf } from '../papers/read.ts';
import { requirePaper } from '../papers/review.ts';
import type { LabelTables } from '../schema/labels.ts';

/** Marks of different scopes have nothing to do with each other. With no project, the whole library's. */
export interface MarkScope {
  kind: LabelTables['marks']['kind'];
  project?: string;
}

export interface Mark {
  value: string;
  reason: string | null;
  step: number;
  madeAt: string;
}

function inScope(db: Database, { kind, project = '' }: MarkScope) {
  return db.sql
    .selectFrom('marks')
    .innerJoin('observations', 'observations.id', 'marks.observation_id')
    .where('kind', '=', kind)
    .where('project', '=', project);
}

/** For each marked paper, the latest mark of each value that its observations bear. More than one is a conflict. */
export async function marksOfPapers(db: Database, scope: MarkScope): Promise<Map<number, Mark[]>> {
  const rows = await inScope(db, scope)
    .select(['observation_id', 'paper_id', 'value', 'reason', 'step', 'made_at'])
    .orderBy('step')
    .execute();
  const latest = [...new Map(rows.map((row) => [row.observation_id, row])).values()].sort((a, b) => a.step - b.step);
  const standing = latest.filter((row): row is typeof row & { value: string } => row.value !== null);
  const marks = new Map<number, Mark[]>();
  for (const [paperId, group] of groupBy(standing, (row) => row.paper_id)) {
    const byValue = new Map(
      group.map(({ value, reason, step, made_at }) => [value, { value, reason, step, madeAt: made_at }]),
    );
    marks.set(paperId, [...byValue.values()]);
  }
  return marks;
}

/** Each observation's last mark in each scope. One whose value is `null` withdrew the mark before. */
export async function latestMarks(db: Database, observationIds: number[]): Promise<Selectable<LabelTables['marks']>[]> {
  const rows = await selectIn(observationIds, (some) =>
    db.sql.selectFrom('marks').selectAll().where('observation_id', 'in', some).orderBy('step'),
  );
  return [...new Map(rows.map((row) => [`${row.observation_id} ${row.kind} ${row.project}`, row])).values()];
}

export async function nextStep(db: Database): Promise<number> {
  const last = await db.sql.selectFrom('marks').select('step').orderBy('step', 'desc').limit(1).executeTakeFirst();
  return (last?.step ?? 0) + 1;
}

/**
 * Marks a paper, or with `null` clears it, in place of whatever it bore. The mark goes on the observations that have the
 * title that the user saw, so another paper that was wrongly merged into this one is unmarked when it is split off.
 */
export function markPaper(
  database: Database,
  scope: MarkScope,
  id: number,
  { value, reason = null }: { value: string | null; reason?: string | null },
): Promise<void> {
  return database.write(async (db) => {
    const paper = await requirePaper(db, id);
    const observations = await observationsOf(db, [paper.id]);
    const seen = observations.filter(({ record }) => squash(record.title) === squash(paper.title));
    const anchors = new Set((seen.length > 0 ? seen : observations).map((one) => one.id));
    const before = await inScope(db, scope).select('observation_id').where('paper_id', '=', paper.id).execute();
    const step = await nextStep(db);
    const common = { step, kind: scope.kind, project: scope.project ?? '', made_at: new Date().toISOString() };
    const rows = [...new Set([...anchors, ...before.map((row) => row.observation_id)])].map((observation_id) => ({
      ...common,
      observation_id,
      ...(anchors.has(observation_id) ? { value, reason } : { value: null, reason: null }),
    }));
    await insertAll(db, 'marks', rows);
  });
}

/** The projects in which a run's records were screened, but under which no run is filed, so that nothing shows them. */
export async function unfiledProjects(db: Database, runId: number): Promise<string[]> {
  const taken = db.sql
    .selectFrom('hits')
    .innerJoin('listings', 'listings.id', 'listing_id')
    .where('run_id', '=', runId);
  const filed = await db.sql.selectFrom('runs').select('project').distinct().execute();
  const rows = await db.sql
    .selectFrom('marks')
    .select('project')
    .distinct()
    .where('observation_id', 'in', taken.select('hits.observation_id'))
    .where('kind', '=', 'screening')
    .where('project', '!=', '')
    .execute();
  return rows
    .map(({ project }) => project)
    .filter((name) => !filed.some(({ project }) => project === name))
    .sort();
}

/** The scope's last action. */
export async function lastStep(db: Database, scope: MarkScope): Promise<{ step: number; paperId: number } | undefined> {
  return inScope(db, scope).select(['step', 'paper_id as paperId']).orderBy('step', 'desc').limit(1).executeTakeFirst();
}

/** Takes an action back, so that the marks before it hold again. */
export function undoStep(database: Database, { kind, project = '' }: MarkScope, step: number): Promise<void> {
  return database.write(async (db) => {
    const undone = await inScope(db, { kind, project }).select('observation_id').where('step', '=', step).execute();
    const made_at = new Date().toISOString();
    await insertAll(
      db,
      'withdrawals',
      undone.map((row) => ({ ...row, kind, subject: project, made_at })),
    );
    await db.sql
      .deleteFrom('marks')
      .where('step', '=', step)
      .where('kind', '=', kind)
      .where('project', '=', project)
      .execute();
  });
}
