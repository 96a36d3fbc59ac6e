import type { Decision } from './cluster.ts';

export type DatedDecision = Decision & { madeAt: string };

interface Group {
  members: number[];
  /** Observations that are to be kept out of it. */
  barred: Set<number>;
}

/** Those of the decisions that no later one repeats or contradicts, even by way of others. Of two at one time, the first counts. */
export function standingDecisions<Some extends DatedDecision>(decisions: Some[]): Some[] {
  const groups = new Map<number, Group>();
  const groupOf = (id: number): Group =>
    groups.get(id) ?? (groups.set(id, { members: [id], barred: new Set() }).get(id) as Group);
  const pairs = new Set<string>();
  function stands({ a, b, kind }: Decision): boolean {
    const [small, large] = [groupOf(a), groupOf(b)].sort((x, y) => x.members.length - y.members.length) as [
      Group,
      Group,
    ];
    if (small === large) return kind === 'same';
    if (kind === 'apart') {
      groupOf(a).barred.add(b);
      groupOf(b).barred.add(a);
      return true;
    }
    if (small.members.some((id) => large.barred.has(id))) return false;
    for (const id of small.members) {
      large.members.push(id);
      groups.set(id, large);
    }
    for (const id of small.barred) large.barred.add(id);
    return true;
  }
  return decisions
    .toSorted((x, y) => Date.parse(y.madeAt) - Date.parse(x.madeAt))
    .filter((one) => !pairs.has(`${one.a} ${one.b}`) && pairs.add(`${one.a} ${one.b}`) && stands(one));
}
