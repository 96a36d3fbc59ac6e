import type { Database } from '../../../db/database.ts';
import { countPredictions, idsPredictedAs, listPredictions, type Prediction } from '../../../db/labels/classes.ts';
import { marksOfPapers } from '../../../db/labels/marks.ts';
import { InputError } from '../../errors.ts';
import { say } from '../../words/message.ts';
import { byText } from '../groups.ts';
import type { Validation } from './classifier.ts';
import { labelKey } from './labels.ts';
import { LABELS, lastSorting } from './sort-library.ts';

interface Classed extends Prediction {
  isSet: boolean;
}

interface ClassCounts {
  label: string;
  papers: number;
  examples: number;
  /** How many of the examples came out right in cross-validation; null before there is any. */
  right: number | null;
}

/** The labels that the user set, by ascending id. Each outranks its paper's prediction. */
async function setLabels(db: Database): Promise<Map<number, string>> {
  const marked = [...(await marksOfPapers(db, LABELS))].sort(([a], [b]) => a - b);
  return new Map(marked.flatMap(([id, [mark, other]]) => (mark && !other ? [[id, mark.value] as const] : [])));
}

/** The classes of these papers, or of all that have one, as of the last sorting. */
export async function classedPapers(db: Database, ids?: number[]): Promise<Map<number, Classed>> {
  const classed = new Map((await listPredictions(db, ids)).map((one) => [one.id, { ...one, isSet: false }]));
  for (const [id, label] of await setLabels(db)) {
    if (ids?.includes(id) ?? true) classed.set(id, { id, label, confidence: 1, isSet: true });
  }
  return classed;
}

/** The ids of the papers that have exactly this label, the surest first. */
export async function membersOf(db: Database, label: string): Promise<number[]> {
  const set = await setLabels(db);
  const predicted = (await idsPredictedAs(db, label)).filter((id) => !set.has(id));
  return [...set.keys()].filter((id) => set.get(id) === label).concat(predicted);
}

/** Every class, the largest first. */
export async function classCounts(db: Database, validation: Validation | null): Promise<ClassCounts[]> {
  const [sizes, set] = [await countPredictions(db), await setLabels(db)];
  const add = (label: string, change: number): unknown => sizes.set(label, (sizes.get(label) ?? 0) + change);
  for (const { label } of await listPredictions(db, [...set.keys()])) add(label, -1);
  for (const label of set.values()) add(label, 1);
  const tested = new Map(validation?.classes.map((one) => [one.label, one]));
  return [...new Set([...tested.keys(), ...sizes.keys()])]
    .map((label) => {
      const papers = sizes.get(label) ?? 0;
      const { examples = papers, right = null } = tested.get(label) ?? {};
      return { label, papers, examples, right };
    })
    .sort((a, b) => b.papers - a.papers || byText(a.label, b.label));
}

/** The ids of a class's papers, the surest first, as of the last sorting. A mistyped name is refused. */
export async function idsOfClass(db: Database, name: string): Promise<number[]> {
  const labels = (await classCounts(db, (await lastSorting(db))?.state.validation ?? null)).map(({ label }) => label);
  const label = labels.find((one) => one === name) ?? labels.find((one) => labelKey(one) === labelKey(name));
  if (label === undefined) throw new InputError(say('noSuchClass', { name }));
  return membersOf(db, label);
}
