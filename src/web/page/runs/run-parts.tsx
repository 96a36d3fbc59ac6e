import type { JSX } from 'preact';
import { listedOf } from '../../../run/progress.ts';
import type { RunSummary } from '../../api/runs.ts';
import { link } from '../shell/address.ts';
import { dateAndTime, worded } from '../shell/translated.ts';
import { SourceName } from '../ui/inline-text.tsx';
import { SourceState } from './states.tsx';
import { t } from './words.ts';

export function RunByline({ run }: { run: RunSummary }): JSX.Element {
  return (
    <p class="row muted small">
      <span>{t.run(run.run)}</span>
      <span>{worded(run.kindLabel)}</span>
      <time dateTime={run.startedAt}>{dateAndTime(run.startedAt)}</time>
      {(!run.outcome || run.papers > 0) && <span>{t.added(run.added)}</span>}
      {run.project !== null && <a href={link('/report', { project: run.project })}>{t.project(run.project)}</a>}
    </p>
  );
}

/** What each source gave, and what held it back. */
export function RunSources({ run }: { run: RunSummary }): JSX.Element {
  return (
    <ul class="row run-sources small">
      {Object.entries(run.sources).map(([source, { state, listed, total, missingDetails }]) => (
        <li key={source} class="row">
          <SourceName source={source} />
          {state !== 'skipped' && <span class="muted">{worded(listedOf({ listed, total }))}</span>}
          {state !== 'complete' && <SourceState state={state} />}
          {missingDetails > 0 && <span class="tag warn">{t.missingDetails(missingDetails)}</span>}
        </li>
      ))}
    </ul>
  );
}

/** How a run that has no search report stands, in the words of its closing table. */
export function RunOutcome({ run }: { run: RunSummary }): JSX.Element[] {
  const lines = run.outcome?.flatMap((line) =>
    typeof line === 'object' && 'table' in line ? line.table.map((row) => row.map(worded).join(' ')) : worded(line),
  );
  return (lines ?? []).map((line) => <p key={line}>{line}</p>);
}
