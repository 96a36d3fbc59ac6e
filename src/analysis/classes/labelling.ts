import type { Database } from '../../../db/database.ts';
import { leastSureIds } from '../../../db/labels/classes.ts';
import { markPaper, marksOfPapers } from '../../../db/labels/marks.ts';
import { countPapers } from '../../../db/papers/read.ts';
import { membersOf } from './classed-papers.ts';
import { cleanLabel, labelKey } from './labels.ts';
import { LABELS, lastSorting } from './sort-library.ts';

/** Sets a paper's class, spelt as that class is already, or clears it if `typed` is empty. Gives the label as stored. */
export async function setLabel(db: Database, id: number, typed: string): Promise<string | null> {
  const cleaned = cleanLabel(typed);
  const learnt = (await lastSorting(db))?.state.validation?.classes.map(({ label }) => label) ?? [];
  const others = [...(await marksOfPapers(db, LABELS))].flatMap(([paperId, marks]) => (paperId === id ? [] : marks));
  const known = learnt.concat(others.map(({ value }) => value));
  const value = known.find((label) => labelKey(label) === labelKey(cleaned)) ?? (cleaned || null);
  await markPaper(db, LABELS, id, { value });
  return value;
}

/** The merged papers whose parts bear different labels. */
export async function conflictingLabels(db: Database): Promise<Map<number, string[]>> {
  const torn = [...(await marksOfPapers(db, LABELS))].filter(([, marks]) => marks.length > 1);
  return new Map(torn.map(([id, marks]) => [id, marks.map(({ value }) => value)]));
}

interface Choice {
  label?: string;
  /** Only these. Without a `label`, in this order. */
  among?: number[];
  limit: number;
  offset: number;
}

/** A page of a class's papers, or else of all: conflicts first, then the least sure, whose labels would teach the most. */
export async function papersToLabel(
  db: Database,
  { label, among, limit, offset }: Choice,
): Promise<{ total: number; ids: number[] }> {
  const pageOf = (ids: number[], total = ids.length) => ({ total, ids: ids.slice(offset, offset + limit) });
  if (label !== undefined) {
    const allowed = among && new Set(among);
    return pageOf((await membersOf(db, label)).filter((id) => !allowed || allowed.has(id)));
  }
  if (among) return pageOf(among);
  const marks = await marksOfPapers(db, LABELS);
  const marked = [...marks.keys()].sort((a, b) => a - b);
  const isTorn = (id: number): boolean => marks.get(id)?.length !== 1;
  const unmarked = (await leastSureIds(db, offset + limit + marks.size)).filter((id) => !marks.has(id));
  return pageOf([...marked.filter(isTorn), ...unmarked, ...marked.filter((id) => !isTorn(id))], await countPapers(db));
}
