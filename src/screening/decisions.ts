import type { Database } from '../../db/database.ts';
import { lastStep, type MarkScope, markPaper, marksOfPapers, undoStep } from '../../db/labels/marks.ts';
import { type PaperScope, paperIds } from '../../db/papers/read.ts';
import { requirePaper } from '../../db/papers/review.ts';
import { pickRuns } from '../../db/runs/runs.ts';
import { cleanText } from '../../scrapers/kit/text/clean-text.ts';
import { InputError } from '../errors.ts';
import { groupBy } from '../paper/group-by.ts';
import { say } from '../words/message.ts';
import { type Decision, type Standing, standingOf, type Verdict } from './standing.ts';

/** With no project, the whole library is screened. */
const screeningScope = (project: string | undefined): MarkScope => ({ kind: 'screening', project });

/**
 * Whose decisions some runs stand under: those of the one project that they are all filed under, or else the whole
 * library's. So a library with a single project need not name it, unless it was screened as a whole.
 */
export async function screenedProject(db: Database, scope: PaperScope): Promise<string | undefined> {
  if (scope.project !== undefined) return scope.project;
  if (!scope.runIds && (await lastStep(db, screeningScope(undefined)))) return undefined;
  const [project, other] = new Set((await pickRuns(db, scope)).map((run) => run.project));
  const isScreened = project && other === undefined && (await lastStep(db, screeningScope(project)));
  return isScreened ? project : undefined;
}

/** What was decided of each paper, in this project. */
export async function decisionsOf(db: Database, project: string | undefined): Promise<Map<number, Decision[]>> {
  const marks = await marksOfPapers(db, screeningScope(project));
  return new Map(
    [...marks].map(([id, held]) => [
      id,
      held.map(({ value, reason, madeAt }) => ({ verdict: value as Verdict, reason, madeAt })),
    ]),
  );
}

export interface Progress {
  decisions: Map<number, Decision[]>;
  /** Every paper of the project is in one list. Decided ones come latest first, the others by id. */
  ids: Record<Standing, number[]>;
}

/** How a screening stands. A mistyped project is refused. */
export async function screeningProgress(db: Database, project: string | undefined): Promise<Progress> {
  if (project !== undefined) await pickRuns(db, { project });
  const decisions = await decisionsOf(db, project);
  const groups = groupBy(await paperIds(db, { project }), (id) => standingOf(decisions.get(id)));
  const timeOf = (id: number): number => Date.parse(decisions.get(id)?.[0]?.madeAt ?? '');
  const latestFirst = (verdict: Verdict): number[] => (groups.get(verdict) ?? []).sort((a, b) => timeOf(b) - timeOf(a));
  const [undecided = [], conflict = []] = [groups.get('undecided'), groups.get('conflict')];
  return {
    decisions,
    ids: { included: latestFirst('included'), excluded: latestFirst('excluded'), undecided, conflict },
  };
}

/** The reasons for which these papers were excluded, the commonest first. An empty one was not given. */
export function exclusionReasons(
  ids: number[],
  decisions: Map<number, Decision[]>,
): { reason: string; count: number }[] {
  const excluded = ids.filter((id) => standingOf(decisions.get(id)) === 'excluded');
  return [...groupBy(excluded, (id) => decisions.get(id)?.[0]?.reason ?? '')]
    .map(([reason, papers]) => ({ reason, count: papers.length }))
    .sort((a, b) => Number(!a.reason) - Number(!b.reason) || b.count - a.count || (a.reason < b.reason ? -1 : 1));
}

/** Records the user's decision in place of any before it. A `null` verdict makes the paper undecided again. */
export function decide(
  database: Database,
  { project, id, verdict, reason }: { project?: string; id: number; verdict: Verdict | null; reason?: string },
): Promise<void> {
  return database.write(async (db) => {
    const paper = await requirePaper(db, id);
    if (project !== undefined && !(await paperIds(db, { project })).includes(paper.id)) {
      throw new InputError(say('paperNotInProject', { id, project }));
    }
    return markPaper(db, screeningScope(project), paper.id, { value: verdict, reason: cleanText(reason) || null });
  });
}

/** Takes back the last decision, so that any before it holds again. Gives its paper's id, or nothing if there was none. */
export function undoDecision(database: Database, project: string | undefined): Promise<number | undefined> {
  return database.write(async (db) => {
    const last = await lastStep(db, screeningScope(project));
    if (last) await undoStep(db, screeningScope(project), last.step);
    return last?.paperId;
  });
}
