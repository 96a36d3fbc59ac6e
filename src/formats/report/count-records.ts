import type { GatheredSearch } from './gather-searches.ts';
import type { Report, SourceCounts } from './report.ts';

/** What an import is filed under when neither the user nor the file names one source for it all. */
const NO_SOURCE = 'file';

export function countRecords(searches: GatheredSearch[]): Pick<Report, 'sources' | 'flow' | 'overlap'> {
  const sources = new Map<string, SourceCounts>();
  const countsOf = (source: string): SourceCounts => {
    const counts = sources.get(source) ?? { source, identified: 0, papers: 0, only: 0 };
    sources.set(source, counts);
    return counts;
  };
  const holders = new Map<number, string[]>();
  const flow = { identified: 0, duplicates: 0, duplicatesWithinSources: 0, filtered: 0, unreadable: 0, papers: 0 };
  for (const { search, records } of searches) {
    const lost = search.unreadable;
    if (lost > 0 || (search.state !== 'skipped' && search.source !== NO_SOURCE))
      countsOf(search.source).identified += lost;
    flow.identified += lost + records.length;
    flow.unreadable += search.unreadable;
    for (const record of records) {
      const counts = countsOf(search.source === NO_SOURCE ? record.source : search.source);
      const held = holders.get(record.paperId) ?? [];
      counts.identified++;
      if (held.length === 0) flow.papers++;
      else flow.duplicates++;
      if (held.includes(counts.source)) flow.duplicatesWithinSources++;
      else {
        // A pushed-to array reserves room for many more, which a million papers would pay for.
        holders.set(record.paperId, held.concat(counts.source));
        counts.papers++;
      }
    }
  }
  const order = [...sources.keys()];
  const overlap = new Map<string, Report['overlap'][number]>();
  for (const held of holders.values()) {
    const key = JSON.stringify(held.sort((a, b) => order.indexOf(a) - order.indexOf(b)));
    overlap.set(key, { sources: held, papers: (overlap.get(key)?.papers ?? 0) + 1 });
    if (held.length === 1) countsOf(held[0] as string).only++;
  }
  return { sources: [...sources.values()], flow, overlap: [...overlap.values()].sort((a, b) => b.papers - a.papers) };
}
