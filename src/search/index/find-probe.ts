import type { Probe } from '../query/clauses.ts';
import { pairKey } from './build-segment.ts';
import { FIELDS } from './document.ts';
import { type Matches, MatchList } from './matches.ts';
import { blocksFor, decodePositions, lastAtMost } from './postings.ts';
import { readPostings } from './segment.ts';
import type { Snapshot } from './snapshot.ts';
import { CHARACTER_CODES } from './tokenize.ts';

/** BM25's b: how far a long field dilutes a match. */
const DILUTION = 0.75;

/** The keys from `first` to `last`, one of which must stand `offset` after the start of a match. */
interface Step {
  first: number;
  last: number;
  offset: number;
}

type Candidates = Snapshot['parts'][number] & { positions?: Uint32Array };

/** Covers the codes with words and pairs of characters. A character with no neighbour takes every pair that it starts. */
function stepsFor(codes: number[]): Step[] {
  const isCharacter = (at: number): boolean => (codes[at] ?? Infinity) < CHARACTER_CODES;
  const steps: Step[] = [];
  const lone: Step[] = [];
  for (let at = 0; at < codes.length; at++) {
    const code = codes[at] as number;
    if (!isCharacter(at)) {
      steps.push({ first: code, last: code, offset: at });
    } else if (isCharacter(at + 1) || isCharacter(at - 1)) {
      const offset = isCharacter(at + 1) ? at++ : at - 1;
      const key = pairKey(codes[offset] as number, codes[offset + 1] as number);
      steps.push({ first: key, last: key, offset });
    } else {
      const last = pairKey(code, at + 1 < codes.length ? 0 : CHARACTER_CODES - 1);
      lone.push({ first: pairKey(code, 0), last, offset: at });
    }
  }
  // Far ends say least about each other, so checking them first rules out most segments soonest.
  return [...steps.splice(0, 1), ...steps.reverse(), ...lone];
}

/** Those of `starts` that have one of `found` at `distance` from them. It overwrites `starts`. */
function narrowed(starts: Uint32Array, found: Uint32Array, distance: number): Uint32Array {
  let kept = 0;
  for (let at = 0, next = 0; at < starts.length; at++) {
    const wanted = (starts[at] as number) + distance;
    while (next < found.length && (found[next] as number) < wanted) next++;
    if (found[next] === wanted) starts[kept++] = starts[at] as number;
  }
  return starts.subarray(0, kept);
}

/** For each segment that holds the codes, a position within each place where they stand. */
async function findCodes({ db, parts }: Snapshot, codes: number[]): Promise<Required<Candidates>[]> {
  const steps = stepsFor(codes);
  let candidates: Candidates[] = parts;
  for (const { first, last, offset } of steps) {
    const wishes = candidates.map(({ segment }) => ({ segment, blocks: blocksFor(segment.fences, first, last) }));
    const blocks = await readPostings(db, wishes);
    candidates = candidates.flatMap((part, at) => {
      const found = decodePositions(blocks[at] as Uint8Array[], first, last);
      const positions = part.positions ? narrowed(part.positions, found, offset - (steps[0] as Step).offset) : found;
      return positions.length > 0 ? { ...part, positions } : [];
    });
  }
  return candidates as Required<Candidates>[];
}

/** BM25F's frequency: each occurrence counts for its field's weight, diluted by the field's length. */
function frequencies({ ids, meanLengths }: Snapshot, candidates: Required<Candidates>[], { weights }: Probe): Matches {
  const fieldCount = FIELDS.length;
  const fieldWeights = Float64Array.from(FIELDS, (field) => weights[field] ?? 0);
  const dilution = 'whole' in weights ? 0 : DILUTION;
  const slopes = Float64Array.from(meanLengths, (mean) => dilution / mean);
  const matches = new MatchList(
    candidates.reduce((sum, { segment, positions }) => sum + Math.min(segment.size, positions.length), 0),
  );
  for (const { segment, firstSlot, positions } of candidates) {
    const { starts } = segment;
    for (let at = 0, cell = 0; at < positions.length; ) {
      cell = lastAtMost(starts, positions[at] as number, cell);
      const first = at;
      const end = starts[cell + 1] as number;
      while (at < positions.length && (positions[at] as number) < end) at++;
      const document = (cell / fieldCount) | 0;
      const field = cell - document * fieldCount;
      const weight = fieldWeights[field] as number;
      if (weight === 0 || ids[firstSlot + document] === 0) continue;
      const length = end - (starts[cell] as number);
      matches.add(firstSlot + document, ((at - first) * weight) / (1 - dilution + length * (slopes[field] as number)));
    }
  }
  return matches.done();
}

/** The current documents that hold a probe, each scored by how often. */
export async function findProbe(snapshot: Snapshot, probe: Probe): Promise<Matches> {
  return frequencies(snapshot, await findCodes(snapshot, probe.codes), probe);
}
