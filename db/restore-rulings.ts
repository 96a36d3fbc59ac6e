import type { Corrections } from '../src/paper/derive-paper.ts';
import { groupBy } from '../src/paper/group-by.ts';
import { type History, UNDATED } from '../src/paper/history.ts';
import { type DatedDecision, standingDecisions } from '../src/paper/standing-decisions.ts';
import type { Database } from './database.ts';
import { insertAll } from './insert-all.ts';
import { latestMarks, nextStep } from './marks.ts';
import { observationsOf } from './papers.ts';
import { correctPaper, regroup, requirePaper } from './review.ts';
import { selectIn } from './select-in.ts';

// What the user ruled in another library, or earlier in this one, meets what was ruled here. The later always holds.

const withdrawalsOf = (db: Database, observationIds: number[]) =>
  selectIn(observationIds, (some) => db.sql.selectFrom('withdrawals').selectAll().where('observation_id', 'in', some));

/** Merges and splits, each with `a < b`. */
export async function restoreDecisions(db: Database, brought: DatedDecision[]): Promise<void> {
  const ends = brought.flatMap(({ a, b }) => [a, b]);
  const held = new Map<string, DatedDecision>();
  for (const end of ['a', 'b'] as const) {
    const rows = await selectIn(ends, (some) =>
      db.sql.selectFrom('decisions').select(['a', 'b', 'kind', 'made_at as madeAt']).where(end, 'in', some),
    );
    for (const row of rows) held.set(`${row.a} ${row.b}`, row);
  }
  const standing = new Set(standingDecisions([...held.values(), ...brought]));
  const overruled = [...held.values()].filter((one) => !standing.has(one));
  const added = brought.filter((one) => standing.has(one));
  for (const { a, b } of overruled)
    await db.sql.deleteFrom('decisions').where('a', '=', a).where('b', '=', b).execute();
  await insertAll(
    db,
    'decisions',
    added.map(({ madeAt, ...pair }) => ({ ...pair, made_at: madeAt })),
  );
  await regroup(db, [...new Set([...overruled, ...added].flatMap(({ a, b }) => [a, b]))]);
}

/** The corrections of the paper that holds an observation. */
export async function restoreCorrections(
  db: Database,
  observationId: number,
  { corrections, correctedAt }: History,
): Promise<void> {
  if (Object.keys(corrections).length === 0) return;
  const members = (await observationsOf(db, [(await requirePaper(db, observationId)).id])).map(({ id }) => id);
  const held = await selectIn(members, (some) =>
    db.sql.selectFrom('corrections').select(['field as subject', 'made_at']).where('observation_id', 'in', some),
  );
  const said = [...held, ...(await withdrawalsOf(db, members)).filter(({ kind }) => kind === 'correction')];
  for (const [field, value] of Object.entries(corrections)) {
    const madeAt = correctedAt[field] ?? UNDATED;
    if (said.some(({ subject, made_at }) => subject === field && made_at >= madeAt)) continue;
    await correctPaper(db, observationId, { [field]: value } as Corrections, madeAt);
  }
}

/** Labels and screening decisions. */
export async function restoreMarks(
  db: Database,
  brought: (History['marks'][number] & { observationId: number; paperId: number })[],
): Promise<void> {
  if (brought.length === 0) return;
  const ids = brought.map(({ observationId }) => observationId);
  const withdrawn = (await withdrawalsOf(db, ids)).map((row) => ({ ...row, project: row.subject }));
  const said = groupBy([...(await latestMarks(db, ids)), ...withdrawn], (row) => row.observation_id);
  const later = brought
    .filter(
      ({ observationId, kind, project, madeAt }) =>
        !said.get(observationId)?.some((row) => row.kind === kind && row.project === project && row.made_at >= madeAt),
    )
    .sort((x, y) => Date.parse(x.madeAt) - Date.parse(y.madeAt));
  const actions = groupBy(later, ({ paperId, kind, project, madeAt }) =>
    JSON.stringify([paperId, kind, project, madeAt]),
  );
  const firstStep = await nextStep(db);
  const rows = [...actions.values()].flatMap((marks, at) =>
    marks.map(({ observationId, kind, project, value, reason, madeAt }) => ({
      ...{ step: firstStep + at, observation_id: observationId, made_at: madeAt },
      ...{ kind, project, value, reason },
    })),
  );
  await insertAll(db, 'marks', rows);
}
