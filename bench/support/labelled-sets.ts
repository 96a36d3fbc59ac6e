import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { chunks } from '../../db/chunks.ts';
import type { Database } from '../../db/database.ts';
import { papersOfObservations, storeObservations } from '../../db/papers/store.ts';
import { groupBy } from '../../src/paper/group-by.ts';
import type { Observation, PaperType } from '../../src/paper/record.ts';

/** An observation, and a name that it shares with the others of its paper. */
export type Labelled = Observation & { paper: string | number };

export interface Score {
  truePairs: number;
  foundPairs: number;
  wrongPairs: number;
  /** As BibDedupe counts: the share of records to remove that were, and the share of papers that kept a record. */
  sensitivity: number;
  specificity: number;
}

const TYPES: [RegExp, PaperType][] = [
  [/^(?:journal|article|cjfd|ccjd|capj)/i, 'journal'],
  [/^(?:thesis|cdfd|cmfd)/i, 'thesis'],
  [/^conference/i, 'conference'],
  [/^newspaper/i, 'newspaper'],
  [/^book/i, 'book'],
];

function readObservations(path: string): Observation[] {
  const bytes = path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path);
  return `${bytes}`
    .trim()
    .split('\n')
    .map((line) => {
      const { id, source, type, ...fields } = JSON.parse(line);
      const record = { ...fields, type: TYPES.find(([pattern]) => pattern.test(type))?.[1] };
      for (const field of Object.keys(record)) record[field] ??= undefined;
      return { source: source ?? 'file', id, depth: 'import', record };
    });
}

/** Reads a folder that holds `records.jsonl` or `records.jsonl.gz`, and `clusters.json`. */
export function readLabelledSet(folder: string): Labelled[] {
  const path = join(folder, 'records.jsonl');
  const clusters: string[][] = JSON.parse(readFileSync(join(folder, 'clusters.json'), 'utf8'));
  const papers = new Map(clusters.flatMap((ids, paper) => ids.map((id) => [id, paper])));
  return readObservations(existsSync(path) ? path : `${path}.gz`).map((one) => ({
    ...one,
    paper: papers.get(one.id ?? '') ?? `${one.id}`,
  }));
}

/** Stores the records, and gives the paper that each ended in. */
export async function paperIdsOf(db: Database, observations: Observation[], batchSize = 1000): Promise<number[]> {
  const ids: number[] = [];
  for (const batch of chunks(observations, batchSize)) {
    for (const { observationId } of await storeObservations(db, batch)) ids.push(observationId);
  }
  const papers = await papersOfObservations(db, ids);
  return ids.map((id) => papers.get(id)?.paperId ?? 0);
}

/** `found` gives, for each record, the name of the group that a matcher put it in. */
export function score(records: Pick<Labelled, 'paper'>[], found: unknown[]): Score {
  const sizes = (nameAt: (at: number) => unknown): number[] =>
    [...groupBy(records.keys(), nameAt).values()].map(({ length }) => length);
  const pairs = (groups: number[]): number => groups.reduce((sum, size) => sum + (size * (size - 1)) / 2, 0);
  const truth = sizes((at) => records[at]?.paper);
  const both = sizes((at) => `${records[at]?.paper} ${found[at]}`);
  // A group keeps its first record, so a paper is lost when it is first in none.
  const groups = groupBy(records.keys(), (at) => found[at]);
  const kept = new Set([...groups.values()].map(([first = 0]) => records[first]?.paper));
  return {
    truePairs: pairs(truth),
    foundPairs: pairs(both),
    wrongPairs: pairs(sizes((at) => found[at])) - pairs(both),
    sensitivity: 1 - (groups.size - kept.size) / (records.length - truth.length || 1),
    specificity: kept.size / truth.length,
  };
}
