import type { RunReport, SourceReport } from '../../run/events.ts';
import { table } from './terminal.ts';

const count = (number: number, noun: string): string =>
  `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;

function outcome({ state, sort }: SourceReport, limit: RunReport['limit']): string {
  if (state === 'limit') return `stopped at the limit of ${limit}, sorted by ${sort}`;
  if (state === 'pending') return 'still going';
  return state === 'skipped' ? 'skipped (not searched)' : state;
}

function gain({ papers, sources }: RunReport): string {
  const found = Object.entries(sources).filter(([, source]) => source.papers > 0);
  const [best] = found.sort(([, a], [, b]) => b.papers - a.papers);
  if (!best || found.length < 2) return '';
  const [name, { papers: alone }] = best;
  return ` That is ${Math.round((100 * (papers - alone)) / alone)}% more than the best single source (${name}, ${alone.toLocaleString('en')}).`;
}

function taken(report: RunReport): string[] {
  const { papers, added, records } = report;
  const line = (noun: string, all: number, fresh: number): string =>
    `${count(all, noun)}, ${fresh.toLocaleString('en')} new to the library.`;
  return [
    ...(papers > 0 || !records ? [line('distinct paper', papers, added) + gain(report)] : []),
    ...(records
      ? [
          line('record', records.count, records.added) +
            (records.count > 0 ? ' "siku export --pages" writes them out.' : ''),
        ]
      : []),
  ];
}

function nextStep({ state, complete, run, sources }: RunReport): string[] {
  if (state === 'running') return [`Run ${run} is still going.`];
  if (state === 'partial')
    return [`PARTIAL: this is not all that was asked for. "siku resume ${run}" goes on from here.`];
  const isCut = !complete && Object.values(sources).some((source) => source.state === 'limit');
  return isCut ? ['The sites hold more: "--limit all" takes everything.'] : [];
}

/** What each source said it had, what was taken, and why it stopped. */
export function closingTable(report: RunReport): string {
  const sources = Object.entries(report.sources);
  const filters = sources.some(([, { filtered }]) => filtered > 0);
  const rows = sources.map(([name, source]) => [
    name,
    source.total ?? '?',
    source.listed,
    ...(filters ? [source.filtered] : []),
    source.details,
    outcome(source, report.limit),
  ]);
  const reasons = sources.flatMap(([name, { reason }]) => (reason ? [`${name}: ${reason}.`] : []));
  for (const [name, { unchecked }] of sources.filter(([, source]) => source.unchecked > 0))
    reasons.push(
      `${name}: ${count(unchecked, 'paper')} could not be checked against the whole query, for lack of a field, and ${unchecked === 1 ? 'is' : 'are'} kept.`,
    );
  for (const [name, { searches, total, listed, filtered }] of sources) {
    if (!searches || listed + filtered === 0) continue;
    const caveat = (total ?? 0) > listed + filtered ? ' The total may count an unread row more than once.' : '';
    reasons.push(`${name}: split into ${searches} searches; a row that several of them gave is counted once.${caveat}`);
  }
  return [
    table([['source', 'stated total', 'listed', ...(filters ? ['filtered out'] : []), 'details', 'outcome'], ...rows]),
    '',
    ...(reasons.length > 0 ? [...reasons, ''] : []),
    ...taken(report),
    ...nextStep(report),
  ].join('\n');
}
