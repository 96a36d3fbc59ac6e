import './import-page.css';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { InputError } from '../../../errors.ts';
import type { FileResult } from '../../../formats/import/import-file.ts';
import type { ImportResult } from '../../../formats/import/import-files.ts';
import { say } from '../../../words/message.ts';
import type { Job } from '../../jobs/contract.ts';
import type { ImportProgress } from '../../jobs/kinds.ts';
import { LIMITS } from '../../limits.ts';
import { link, navigate } from '../shell/address.ts';
import { send, useAction } from '../shell/api.ts';
import { isActive, useJobs } from '../shell/jobs.ts';
import { createStore, worded } from '../shell/preferences.ts';
import { Button, Field, LinkButton, PageHeading, Problem } from '../ui/controls.tsx';
import { Icon } from '../ui/icon.tsx';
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

function ImportCard({ job }: { job: Job<ImportProgress, ImportResult> }): JSX.Element {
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

const INPUT_TYPES: Record<string, string> = { date: 'date', total: 'number' };

/** Files dropped on any page wait here for the import page. */
const dropped = createStore<File[]>([]);

addEventListener('dragover', (event) => {
  if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
});
addEventListener('drop', (event) => {
  // A file field takes its own drop: a file of labelled examples must not become papers.
  if (!event.dataTransfer?.files.length || (event.target as Element).matches('input[type=file]')) return;
  event.preventDefault();
  navigate('/import');
  dropped.set([...event.dataTransfer.files]);
});

async function upload(files: File[], options: FormData): Promise<void> {
  if (files.reduce((bytes, { size }) => bytes + size, 0) > LIMITS.uploadBytes) {
    throw new InputError(say('uploadTooLarge', { megabytes: LIMITS.uploadBytes / 2 ** 20 }));
  }
  const body = new FormData();
  for (const file of files) body.append('files', file);
  await send(link('/imports', Object.fromEntries(options) as Record<string, string>), body);
}

export function ImportPage(): JSX.Element {
  const jobs = useJobs<ImportProgress, ImportResult>('import');
  const { act, busy, error } = useAction();
  const options = useRef<HTMLFormElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const waiting = dropped.use();
  useEffect(() => {
    if (waiting.length === 0 || busy) return;
    dropped.set([]);
    act(() => upload(waiting, new FormData(options.current ?? undefined)));
  }, [waiting, busy]);

  return (
    <div class="stack narrow">
      <PageHeading title={t.title} intro={t.intro} />
      <div class="blank drop-zone">
        <Icon name="upload" />
        <h2>{busy ? t.sending : t.drop}</h2>
        <Button kind="primary" label={t.choose} onClick={() => picker.current?.click()} />
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget }) => {
            dropped.set([...(currentTarget.files ?? [])]);
            currentTarget.value = '';
          }}
        />
        <p class="small">{t.formats}</p>
      </div>
      <details>
        <summary class="muted">{t.aboutSearch}</summary>
        <form ref={options} class="fields">
          {Object.entries(t.options).map(([name, label]) => (
            <Field key={name} label={label}>
              <input name={name} type={(INPUT_TYPES[name] ?? 'text') as 'text'} />
            </Field>
          ))}
        </form>
      </details>
      <Problem error={error} />
      <ol class="stack">
        {jobs.map((job) => (
          <ImportCard key={job.id} job={job} />
        ))}
      </ol>
    </div>
  );
}
