import { seededRandom } from '../sampling.ts';
import type { SparseVector } from '../tfidf.ts';

export type Dense = Float32Array;

export function dot(a: Dense, b: Dense): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number);
  return sum;
}

export function addTo(sum: Dense, part: Dense, times = 1): void {
  for (let at = 0; at < sum.length; at++) sum[at] = (sum[at] as number) + times * (part[at] as number);
}

/** Scales to length 1, in place. What is no longer than rounding error becomes zero. */
function normalise(vector: Dense, noise = 1e-6): Dense {
  const length = Math.sqrt(dot(vector, vector));
  for (let at = 0; at < vector.length; at++) vector[at] = length > noise ? (vector[at] as number) / length : 0;
  return vector;
}

/** The position of the centre that points most nearly the same way. */
export function nearest(centres: Dense[], point: Dense): number {
  let best = 0;
  let bestLikeness = -Infinity;
  for (let at = 0; at < centres.length; at++) {
    const likeness = dot(centres[at] as Dense, point);
    if (likeness > bestLikeness) {
      best = at;
      bestLikeness = likeness;
    }
  }
  return best;
}

export function centreOf(points: Dense[]): Dense {
  const sum = new Float32Array(points[0]?.length ?? 0);
  for (const point of points) addTo(sum, point);
  return normalise(sum);
}

const ROUNDS = 3;

function project({ terms, weights }: SparseVector, termRows: Dense[], dimensions: number): Dense {
  const point = new Float32Array(dimensions);
  // Four terms to a pass take half the time of one to a pass. Past the end, the weight is 0.
  const row = (at: number): Dense => termRows[terms[at] ?? 0] as Dense;
  for (let at = 0; at < terms.length; at += 4) {
    const [a, b, c, d] = [row(at), row(at + 1), row(at + 2), row(at + 3)];
    const [ofA, ofB, ofC, ofD] = [weights[at] ?? 0, weights[at + 1] ?? 0, weights[at + 2] ?? 0, weights[at + 3] ?? 0];
    for (let axis = 0; axis < dimensions; axis++) {
      const sum =
        ofA * (a[axis] as number) + ofB * (b[axis] as number) + ofC * (c[axis] as number) + ofD * (d[axis] as number);
      point[axis] = (point[axis] as number) + sum;
    }
  }
  return point;
}

function transposed(rows: Dense[], width: number): Dense[] {
  return Array.from({ length: width }, (_, column) => {
    const values = new Float32Array(rows.length);
    for (let row = 0; row < rows.length; row++) values[row] = (rows[row] as Dense)[column] as number;
    return values;
  });
}

/** Gram–Schmidt, on the columns. A column that the earlier ones span becomes zero. */
function orthonormal(rows: Dense[], width: number): Dense[] {
  const columns = transposed(rows, width);
  for (const [at, column] of columns.entries()) {
    normalise(column);
    for (const earlier of columns.slice(0, at)) addTo(column, earlier, -dot(column, earlier));
    normalise(column, 1e-4);
  }
  return transposed(columns, rows.length);
}

/**
 * Latent semantic analysis, by subspace iteration: gives a function that places a vector, at length 1, among the
 * main directions of `vectors`. There, papers that use different words for one subject lie close.
 */
export function latentSpace(
  vectors: SparseVector[],
  termCount: number,
  dimensions: number,
): (vector: SparseVector) => Dense {
  const random = seededRandom();
  const blank = (): Dense[] => Array.from({ length: termCount }, () => new Float32Array(dimensions));
  let termRows: Dense[] = blank().map((row) => row.map(() => random() - 0.5));
  for (let round = 0; round < ROUNDS; round++) {
    const next = blank();
    for (const vector of vectors) {
      const { terms, weights } = vector;
      const point = project(vector, termRows, dimensions);
      for (let at = 0; at < terms.length; at++) addTo(next[terms[at] as number] as Dense, point, weights[at]);
    }
    termRows = orthonormal(next, dimensions);
  }
  return (vector) => normalise(project(vector, termRows, dimensions));
}
