import stringWidth from 'string-width';
import { figure, type Language } from '../../words/template.ts';
import { aligned } from '../align.ts';
import { oneLine } from '../escape.ts';
import { caveatsOf, type Report, type ReportedSearch, searchFacts } from './report.ts';
import { WORDING, type Wording } from './wording.ts';

type Row = (string | number)[];

const text = (value: string): string => oneLine(value).replace(/[\\`*_[\]<>|&~$]/g, '\\$&');

/** A query must be copied exactly, so it goes between more backticks than it holds. */
function code(value: string): string {
  const line = oneLine(value);
  const fence = '`'.repeat((line.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0) + 1);
  return fence.length > 1 ? `${fence} ${line} ${fence}` : fence + line + fence;
}

/** Padded, so that it reads as a table in a terminal too. */
function table(headers: string[], rows: Row[]): string {
  const cells = [headers, ...rows].map((row) => row.map((cell) => (typeof cell === 'number' ? cell : text(cell))));
  const [head = [], ...body] = aligned(cells, 3);
  const isNumeric = (at: number): boolean => rows.some((row) => typeof row[at] === 'number');
  const rule = head.map((cell, at) => (isNumeric(at) ? ':' : '').padStart(stringWidth(cell), '-'));
  return [head, rule, ...body].map((row) => `| ${row.join(' | ')} |`).join('\n');
}

const list = (items: string[]): string => items.map((item) => `- ${item}`).join('\n');

function searchRow(search: ReportedSearch, at: number, language: Language): Row {
  const words = WORDING[language];
  const { source, kind, date, total, taken, state } = search;
  const unknown = kind === 'import' ? words.notStated : '';
  const facts = state === 'skipped' ? ['', '', ''] : [date ?? unknown, total ?? unknown, taken];
  return [at + 1, words.source(source), ...facts, searchFacts(search, language).wasAll];
}

function searchDetails(search: ReportedSearch, at: number, language: Language): string {
  const words = WORDING[language];
  const { query, sent, files, filtered, unchecked, inferred, missingDetails, unreadable, repeated } = search;
  const { field, sort, reason, notes } = searchFacts(search, language);
  const values: Record<keyof Wording['details'], string | null | 0> = {
    query: query ? code(query) : words.notStated,
    sent: sent && code(sent),
    field: text(field),
    sort: text(sort),
    files: files.map(code).join(words.comma),
    filtered: filtered && figure(filtered),
    unchecked: unchecked && figure(unchecked),
    inferred: inferred && figure(inferred),
    missingDetails: missingDetails && figure(missingDetails),
    unreadable: unreadable && figure(unreadable),
    repeated: repeated && figure(repeated),
    reason: text(reason),
    notes: text(notes),
  };
  const items = Object.entries(values).flatMap(([name, value]) =>
    value ? words.details[name as keyof typeof values] + words.colon + value : [],
  );
  return `### ${at + 1}. ${text(words.source(search.source))}\n\n${list([...items, words.runs(search.runIds)])}`;
}

function flowRows({ flow, screening }: Report, words: Wording): Row[] {
  const rows = [
    [words.identified, flow.identified],
    [words.duplicates, flow.duplicates],
    [`· ${words.duplicatesWithin}`, flow.duplicatesWithinSources],
    [`· ${words.duplicatesAcross}`, flow.duplicates - flow.duplicatesWithinSources],
    [words.filtered, flow.filtered],
    [words.unreadable, flow.unreadable],
  ];
  if (!screening) return [...rows, [words.toScreen, flow.papers]];
  return [
    ...rows,
    [words.screened, screening.screened],
    [words.excluded, screening.excluded.reduce((total, { count }) => total + count, 0)],
    ...screening.excluded.map(({ reason, count }) => [`· ${reason || words.noReason}`, count]),
    [words.undecided, screening.undecided],
    [words.included, screening.included],
  ];
}

/** The report as Markdown that also reads well in a terminal. */
export function reportMarkdown(report: Report, { language = 'en' }: { language?: Language } = {}): string {
  const words = WORDING[language];
  const label = words.source;
  const notes = caveatsOf(report, words).map(text);
  if (report.wholeLibrary && report.runIds.length > 1) notes.push(words.notes.wholeLibrary);
  if (report.leftOutRunIds.length > 0) notes.push(words.notes.leftOut(report.leftOutRunIds));
  const overlap = [
    `## ${words.overlap}`,
    table(
      words.sourceColumns,
      report.sources.map(({ source, identified, papers, only }) => [label(source), identified, papers, only]),
    ),
    table(
      words.overlapColumns,
      report.overlap.map(({ sources, papers }) => [sources.map(label).join(' + '), papers]),
    ),
  ];
  const blocks = [
    `# ${words.title}${report.project === null ? '' : words.colon + text(report.project)}`,
    `## ${words.searches}`,
    table(
      words.searchColumns,
      report.searches.map((search, at) => searchRow(search, at, language)),
    ),
    ...report.searches.map((search, at) => searchDetails(search, at, language)),
    `## ${words.records}`,
    table([words.step, words.records], flowRows(report, words)),
    ...(report.sources.length > 1 ? overlap : []),
    ...(notes.length > 0 ? [`## ${words.notes.heading}`, list(notes)] : []),
    `## ${words.method}`,
    words.methodText(report.software),
    words.forTheAuthor,
  ];
  return `${blocks.join('\n\n')}\n`;
}
