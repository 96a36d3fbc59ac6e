import type { JSX } from 'preact';
import { type Report, type ReportedSearch, searchFacts } from '../../../formats/report/report.ts';
import { WORDING, type Wording } from '../../../formats/report/wording.ts';
import { figure } from '../../../words/template.ts';
import { link, type Parameters } from '../shell/address.ts';
import { useApi } from '../shell/api.ts';
import { language } from '../shell/preferences.ts';
import { FactList, LinkButton, Problem, TableHead } from '../ui/controls.tsx';
import { SourceName } from '../ui/inline-text.tsx';
import { t } from './words.ts';

function Search({ search, words }: { search: ReportedSearch; words: Wording }): JSX.Element {
  const { source, query, sent, files, date, total, taken, state } = search;
  const [, , dateName, totalName, takenName, allName] = words.searchColumns;
  const { wasAll, field, sort, reason, notes } = searchFacts(search, language.get());
  const { details } = words;
  const facts = [
    [details.query, query !== sent && query],
    [details.sent, sent && <code key="sent">{sent}</code>],
    [details.field, field],
    [details.sort, sort],
    [details.files, files.join(words.comma)],
    [dateName, date],
    [totalName, total !== null && figure(total)],
    [takenName, state !== 'skipped' && figure(taken)],
    [details.filtered, search.filtered],
    [details.unchecked, search.unchecked],
    [details.inferred, search.inferred],
    [details.missingDetails, search.missingDetails],
    [details.unreadable, search.unreadable],
    [allName, wasAll],
    [details.reason, reason],
    [details.notes, notes],
  ] as const;
  return (
    <li class="card stack tight">
      <h3>
        <SourceName source={source} />
      </h3>
      <FactList rows={facts.map(([name, value]) => [name, value ? [value] : []])} />
    </li>
  );
}

function Overlap({ sources, words }: Pick<Report, 'sources'> & { words: Wording }): JSX.Element {
  return (
    <table class="table">
      <caption class="visually-hidden">{words.overlap}</caption>
      <TableHead names={words.sourceColumns} numbersFrom={1} />
      <tbody>
        {sources.map(({ source, identified, papers, only }) => (
          <tr key={source}>
            <th scope="row">
              <SourceName source={source} />
            </th>
            {[identified, papers, only].map((count, at) => (
              <td key={at} class="number">
                {figure(count)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The report of the runs or the project that `scope` names, in the words of `siku report`. */
export function SearchReport({ scope }: { scope: Parameters }): JSX.Element {
  const lang = language.get();
  const words = WORDING[lang];
  const { data: report, error } = useApi<Report & { caveats: string[] }>(link('/report', { ...scope, lang }));
  if (error) return <Problem error={error} />;
  if (!report)
    return (
      <p class="blank" role="status">
        {t.counting}
      </p>
    );
  const { identified, duplicates, papers } = report.flow;
  const { screening } = report;
  const file = (format: string): string => link('/api/report', { ...scope, lang, format });
  const counts = [
    words.count(words.identified, identified),
    words.count(words.duplicates, duplicates),
    ...(screening
      ? [
          words.count(words.screened, papers),
          words.count(words.undecided, screening.undecided),
          words.count(words.included, screening.included),
        ]
      : [words.count(words.toScreen, papers)]),
  ];
  return (
    <div class="report">
      <section class="stack tight">
        <h2>{words.searches}</h2>
        <ol class="stack tight">
          {report.searches.map((search, at) => (
            <Search key={at} search={search} words={words} />
          ))}
        </ol>
      </section>
      <section class="stack tight">
        <h2>{words.records}</h2>
        {report.caveats.length > 0 && (
          <ul class="notice small">
            {report.caveats.map((caveat, at) => (
              <li key={at}>{caveat}</li>
            ))}
          </ul>
        )}
        <Overlap sources={report.sources} words={words} />
        <img
          src={`${file('svg')}&shows=${[identified, papers, screening?.undecided, screening?.included].join('-')}`}
          alt={`${t.diagram}${words.colon}${counts.join(words.comma)}`}
        />
        <div class="row">
          <LinkButton icon="download" label={t.download} href={file('markdown')} download="siku-report.md" />
          <LinkButton icon="download" label={t.downloadDiagram} href={file('svg')} download="siku-prisma.svg" />
        </div>
      </section>
    </div>
  );
}
