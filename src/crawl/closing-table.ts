import type { RunReport, SourceReport } from '../run/events.ts';
import type { Description } from '../run/kind.ts';
import { type Message, say, type Value } from '../words/message.ts';

const QUERIES_SHOWN = 5;

function outcomeOf({ state, sort }: SourceReport, { kind, limit }: RunReport): Message {
  if (state === 'limit')
    return kind === 'browse' ? say('pagesChosen') : say('stoppedAtLimit', { limit, sort: sort ?? '' });
  return say(state === 'skipped' ? 'skippedNotSearched' : `state.${state}`);
}

function tableOf(report: RunReport): Description['outcome'][number] {
  const { sources } = report;
  const filters = Object.values(sources).some(({ filtered }) => filtered > 0);
  const columns = [
    'source',
    'total',
    'listed',
    ...(filters ? (['filtered'] as const) : []),
    'details',
    'outcome',
  ] as const;
  const rows = Object.entries(sources).map(([name, source]) => {
    const plain = outcomeOf(source, report);
    const outcome = source.inferred ? say('outcomeInferred', { outcome: plain }) : plain;
    const cells = { ...source, source: name, total: source.total ?? '?', outcome };
    return columns.map((column) => cells[column]);
  });
  return { table: [columns.map((column) => say(`column.${column}`)), ...rows] };
}

/** A rate is rounded down, so that 100% means every one. */
function fillTable({ sources }: RunReport): Description['outcome'] {
  const rows = Object.entries(sources).flatMap(([source, { fields = {} }]) =>
    Object.entries(fields).map(([name, { filled, of }]) => [
      source,
      name,
      `${filled}/${of}`,
      `${Math.floor((100 * filled) / of)}%`,
    ]),
  );
  const heads = (['source', 'field', 'filled', 'rate'] as const).map((column) => say(`column.${column}`));
  return rows.length > 0 ? [{ table: [heads, ...rows] }, ''] : [];
}

function remarksOn([source, report]: [string, SourceReport]): Message[] {
  const { said: reason, unchecked: count, searches, total, listed, filtered } = report;
  const remarks = reason ? [say('sourceStopped', { source, reason })] : [];
  if (count > 0) remarks.push(say(count === 1 ? 'oneKeptUnchecked' : 'manyKeptUnchecked', { source, count }));
  if (report.inferred) remarks.push(say('papersInferred', { source, count: report.inferred }));
  if (searches && listed + filtered > 0) {
    const split = say('querySplit', { source, searches });
    remarks.push((total ?? 0) > listed + filtered ? say('querySplitUnread', { split }) : split);
  }
  for (const [field, { untyped, example = '' }] of Object.entries(report.fields ?? {}))
    if (untyped) remarks.push(say('keptAsText', { source, field, count: untyped, example }));
  return remarks;
}

/** The next step at each site that stopped Siku, with the queries on lines of their own. */
function searchesByHand({ run, sources }: RunReport): Value[] {
  return Object.entries(sources).flatMap(([source, { toPaste }]) => {
    if (!toPaste) return [];
    const count = toPaste.length - QUERIES_SHOWN;
    const queries = toPaste.slice(0, QUERIES_SHOWN).map((query) => `  ${query}`);
    return [
      say('searchByHand', { source, run }),
      ...queries,
      ...(count > 0 ? [say('moreToPaste', { count, run })] : []),
    ];
  });
}

function papersTaken({ papers, added, sources }: RunReport): Message {
  const taken = say('papersTaken', { papers, added });
  const found = Object.entries(sources).filter(([, source]) => source.papers > 0);
  const [best] = found.sort(([, a], [, b]) => b.papers - a.papers);
  if (!best || found.length < 2) return taken;
  const [source, { papers: alone }] = best;
  return say('gainOverBest', { taken, percent: Math.round((100 * (papers - alone)) / alone), source, alone });
}

/** What each source said it had, what was taken, and why it stopped. */
export function closingTable(report: RunReport): Description {
  const { state, complete, papers, records, sources } = report;
  const remarks = [...Object.entries(sources).flatMap(remarksOn), ...searchesByHand(report)];
  const outcome = [tableOf(report), '', ...fillTable(report), ...remarks, ...(remarks.length > 0 ? [''] : [])];
  if (papers > 0 || !records) outcome.push(papersTaken(report));
  if (records) outcome.push(records.count > 0 ? say('itemsTaken', records) : say('noItemsTaken'));
  const isCut = state === 'done' && !complete && Object.values(sources).some((source) => source.state === 'limit');
  return { outcome, next: isCut ? say('sitesHoldMore') : undefined };
}
