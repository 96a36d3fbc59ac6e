import type { Query } from '../../../src/paper/query.ts';
import { flattened, type Leaf } from './conditions.ts';

/** What a site's search can be asked. Its NOT is taken to need something on its left: `a NOT b`, never `NOT b`. */
export interface Abilities {
  /** `negated`: under an odd number of NOTs, where a site that matches more loosely than asked would lose papers. */
  leaf(leaf: Leaf, negated: boolean): boolean;
  or: boolean;
  not: boolean;
}

export interface Widened {
  /** What to ask the site: it matches everything that the conditions do. Absent when nothing is left to ask. */
  query?: Query;
  /** The conditions that `query` leaves out or loosens. Filtering its results by them gives exactly what was wanted. */
  unexpressed: Query[];
}

/** A query that the site can be asked, or `undefined` for everything (when widening) or nothing (when narrowing). */
interface Bound {
  query: Query | undefined;
  exact: boolean;
}

const GIVEN_UP: Bound = { query: undefined, exact: false };

function joined(kind: 'and' | 'or', bounds: Bound[]): Bound {
  const parts = bounds.flatMap(({ query }) => (query ? [query] : []));
  const anchored = parts.some((part) => part.kind !== 'not');
  return anchored ? { query: flattened({ kind, parts }), exact: bounds.every(({ exact }) => exact) } : GIVEN_UP;
}

/** One part of an AND, the only place where a NOT can stand. To widen a NOT, what it excludes is narrowed. */
function conjunctBound(query: Query, can: Abilities, narrow: boolean): Bound {
  if (query.kind !== 'not') return bound(query, can, narrow);
  if (!can.not) return GIVEN_UP;
  const excluded = bound(query.part, can, !narrow);
  return excluded.query ? { query: { kind: 'not', part: excluded.query }, exact: excluded.exact } : GIVEN_UP;
}

function bound(query: Query, can: Abilities, narrow: boolean): Bound {
  if (query.kind === 'term' || query.kind === 'years') {
    return can.leaf(query, narrow) ? { query, exact: true } : GIVEN_UP;
  }
  if (query.kind === 'not' || (query.kind === 'or' && !can.or)) return GIVEN_UP;
  const bounds = query.parts.map((part) => (query.kind === 'and' ? conjunctBound : bound)(part, can, narrow));
  // Leaving a part out widens an AND and narrows an OR. The other way round, the whole group has to go.
  const mayLoseParts = (query.kind === 'and') !== narrow;
  return mayLoseParts || bounds.every((part) => part.query) ? joined(query.kind, bounds) : GIVEN_UP;
}

/**
 * Fits conditions that must all hold to what a site can express, only ever by matching more.
 *
 * @example
 * // On a site with no fund field, `a AND (b OR fund:c)` asks for `a`, and lists `b OR fund:c` as unexpressed.
 * widen(conditionsOf(search), { leaf: (leaf) => leaf.kind === 'term' && leaf.field !== 'fund', or: true, not: true });
 */
export function widen(conditions: Query[], can: Abilities): Widened {
  const bounds = conditions.map((condition) => conjunctBound(flattened(condition), can, false));
  const { query } = joined('and', bounds);
  return query ? { query, unexpressed: conditions.filter((_, at) => !bounds[at]?.exact) } : { unexpressed: conditions };
}
