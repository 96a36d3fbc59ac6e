import type { Database } from '../../../db/database.ts';
import { streamPapers } from '../../../db/papers/read.ts';
import { screeningProgress } from '../../screening/decisions.ts';
import { featuresOf, textOf } from './features.ts';
import { type Sample, trainLinear } from './train-linear.ts';

/** Gives a score that is the higher, the more a text is like the included ones. Their `target` is 1. */
export function trainRanker(samples: Sample[]): (features: Int32Array) => number {
  const score = trainLinear(samples, 2);
  return (features) => score(features)[1] as number;
}

/** The undecided papers, the likeliest to be included first. It stores nothing: a prediction is no decision. */
export async function rankUndecided(db: Database, project: string | undefined): Promise<number[]> {
  const { ids } = await screeningProgress(db, project);
  const samples: Sample[] = [];
  for (const [target, decided] of [ids.excluded, ids.included].entries()) {
    for await (const papers of streamPapers(db, { ids: decided.toSorted((a, b) => a - b) })) {
      for (const paper of papers) samples.push({ features: featuresOf(textOf(paper)), target });
    }
  }
  const rank = trainRanker(samples);
  const scored: { id: number; score: number }[] = [];
  for await (const papers of streamPapers(db, { ids: ids.undecided })) {
    for (const paper of papers) scored.push({ id: paper.id, score: rank(featuresOf(textOf(paper))) });
  }
  return scored.sort((a, b) => b.score - a.score || a.id - b.id).map(({ id }) => id);
}
