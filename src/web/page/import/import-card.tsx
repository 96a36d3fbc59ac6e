import type { JSX } from 'preact';
import type { FileResult } from '../../../formats/import/import-file.ts';
import type { ImportResult } from '../../../formats/import/import-files.ts';
import type { Job } from '../../jobs/contract.ts';
import type { ImportProgress } from '../../jobs/kinds.ts';
import { send, useAction } from '../shell/api.ts';
import { isActive } from '../shell/jobs.ts';
import { worded } from '../shell/translated.ts';
import { Button, LinkButton } from '../ui/controls.tsx';
import { Problem } from '../ui/problem.tsx';
import { t } from './words.ts';

function Problems({ heading, problems }: { heading: string; problems: FileResult['problems'] }): JSX.Element | null {
  if (problems.length === 0) return null;
  return (
    <details class="notice small">
      <summary>{heading}</summary>
      <ul>
        {problems.map(({ line, said }, at) => (
          <li key={at}>
            {t.line(line)}
            {worded(said)}
          </li>
        ))}
      </ul>
    </details>
  );
}

function Outcome({ files, refused, runId }: ImportResult): JSX.Element {
  return (
    <>
      {files.map(({ file, format, records, unreadable, problems, warnings }, at) => (
        <div key={at} class="stack tight">
          <p class="row">
            {file} <span class="tag">{format}</span> <span class="muted">{t.records(records)}</span>
          </p>
          <Problems heading={t.unreadable(unreadable)} problems={problems} />
          <Problems heading={t.warnings} problems={warnings} />
        </div>
      ))}
      {refused.map(({ said }, at) => (
        <Problem key={at} error={said} />
      ))}
      {runId !== null && (
        <p class="row">
          <LinkButton label={t.see} href={`/?run=${runId}`} />
          <LinkButton kind="quiet" label={t.review} href="/review" />
          <LinkButton kind="quiet" label={t.report} href={`/runs/${runId}`} />
        </p>
      )}
    </>
  );
}

export function ImportCard({ job }: { job: Job<ImportProgress, ImportResult> }): JSX.Element {
  const { id, label, progress, result, said } = job;
  const stopping = useAction();
  return (
    <li class="card stack tight">
      <div class="row" role="status">
        <h2>{result ? t.outcome(result.added, result.merged) : (progress?.file ?? label)}</h2>
        {result?.complete === false && <span class="tag warn">{t.partial}</span>}
      </div>
      {isActive(job) && (
        <p class="row">
          <span class="pulse" />
          {t.reading(progress?.records ?? 0)}
          <Button kind="small" label={t.stop} onClick={() => stopping.act(() => send(`/jobs/${id}/stop`))} />
        </p>
      )}
      {result && <Outcome {...result} />}
      <Problem error={said ?? stopping.error} />
    </li>
  );
}
