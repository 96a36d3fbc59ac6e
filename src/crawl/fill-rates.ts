import type { Database } from '../../db/database.ts';
import { changeFills, type Fill, type Fills } from '../../db/runs/fills.ts';
import type { Hit, Source } from '../../scrapers/contract.ts';
import type { Depth } from './blank-fields.ts';

const EXAMPLE_LENGTH = 40;

/** Counts what some hits had of the fields that their source names. A value kept from an earlier run does not count. */
export async function countFills(
  db: Database,
  runId: number,
  source: Source,
  depth: Depth,
  hits: Hit[],
): Promise<void> {
  const names = source.fields?.[depth];
  if (!names || hits.length === 0) return;
  await changeFills(db, runId, (fills) => {
    const before = new Map(Object.entries(fills[source.name]?.[depth] ?? {}));
    const counted = names.map((name) => {
      const { filled = 0, of = 0, untyped = 0, example } = before.get(name) ?? {};
      const texts = hits.flatMap((hit) => hit.untyped?.filter(({ field }) => field === name) ?? []);
      const fill: Fill = {
        filled: filled + hits.filter(({ blank }) => !blank?.includes(name)).length,
        of: of + hits.length,
      };
      const first = example ?? texts[0]?.text.slice(0, EXAMPLE_LENGTH);
      return [name, first === undefined ? fill : { ...fill, untyped: untyped + texts.length, example: first }];
    });
    fills[source.name] = { ...fills[source.name], [depth]: Object.fromEntries(counted) };
  });
}

/** A field that both the list and the detail pages have is counted where it was found more often. */
export function fillRates({ list = {}, detail = {} }: Fills[string]): Record<string, Fill> {
  const better = Object.entries(detail).filter(([name, { filled }]) => !(filled < (list[name]?.filled ?? 0)));
  return { ...list, ...Object.fromEntries(better) };
}
